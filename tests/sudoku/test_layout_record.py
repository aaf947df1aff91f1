import pytest

from ocr_sudoku.sudoku.layout import Cage, Layout
from ocr_sudoku.sudoku.layout_record import layout_from_record, layout_to_record


@pytest.mark.parametrize(
    ("layout", "record"),
    [
        (Layout((2, 2)), {"size": 4}),
        (Layout((3, 2)), {"size": 6, "box": [3, 2]}),
        (Layout((3, 3), diagonals=True), {"size": 9, "diagonals": True}),
        (Layout((2, 2), tuple(b"bbbabaaacccdcddd")), {"size": 4, "regions": "1112122233343444"}),
        (
            Layout((3, 3), cages=(Cage((0, 1), 12), Cage((80,), None))),
            {"size": 9, "cages": [{"cells": ["r1c1", "r1c2"], "sum": 12}, {"cells": ["r9c9"]}]},
        ),
    ],
)
def test_the_record_both_ways(layout, record):
    assert layout_to_record(layout) == record
    assert layout_from_record(record) == layout


def test_even_a_region_for_each_cell_survives():
    shattered = Layout((3, 3), tuple(range(81)))
    assert layout_from_record(layout_to_record(shattered)) == shattered


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("killer", "must be an object"),
        ({}, "layout.size must be 4, 6 or 9"),
        ({"size": 16}, "not 16"),
        ({"size": [9]}, "layout.size"),
        ({"size": 9, "diagonal": True}, "no field 'diagonal'"),
        ({"size": 9, "diagonals": "no"}, "true or false"),
        ({"size": 6, "box": [1, 6]}, r"\[2, 3\] or \[3, 2\]"),
        ({"size": 4, "regions": "1122"}, "16 characters"),
        ({"size": 4, "cages": {}}, "must be a list"),
        ({"size": 4, "cages": [{"cells": []}]}, "cage 1: its cells"),
        ({"size": 4, "cages": [{"cells": ["r5c1"]}]}, "cage 1: 'r5c1' is not a cell"),
        ({"size": 4, "cages": [{"cells": ["r1c1"], "sum": 0}]}, "from 1 to 45"),
        ({"size": 4, "cages": [{"cells": ["r1c1"], "sum": True}]}, "whole number"),
        ({"size": 4, "cages": [{"cells": ["r1c1"]}, {"cells": ["r1c1"]}]}, "r1c1 2 times"),
    ],
)
def test_nonsense_is_refused_by_name(record, message):
    with pytest.raises(ValueError, match=message):
        layout_from_record(record)
