from dataclasses import replace

import pytest

from known_variants import JIGSAW, SMALL_KILLER
from ocr_sudoku import UsageError
from ocr_sudoku.options import parse_fix
from ocr_sudoku.sudoku.layout import Cage, Layout
from ocr_sudoku.sudoku.layout_doubt import LayoutDoubt
from ocr_sudoku.sudoku.layout_fixes import answers_to, fix_layout, fix_name


def fixed(layout, *fixes, doubts=()):
    outcome = fix_layout(layout, doubts, map(parse_fix, fixes))
    assert outcome[0] == fix_layout(layout, doubts, map(parse_fix, reversed(fixes)))[0]
    return outcome


def test_a_fix_has_one_spelling():
    assert parse_fix(" Cage: R1C2 - r1c1 = Open") == ("cage:r1c1-r1c2", "open")


@pytest.mark.parametrize(
    "fix", ["sum:r1c1=46", "sum=3", "cage:r1c1-r2c2=open", "region:r1c9-r2c1=open", "diagonals=1"]
)
def test_nonsense_is_refused_by_name(fix):
    with pytest.raises(UsageError, match=f"the fix '{fix}' should"):
        parse_fix(fix)


def test_a_sum_is_set_through_any_cell_of_its_cage():
    doubts = [LayoutDoubt("sum", ("r1c1",), 0.3)]
    layout, left = fixed(SMALL_KILLER, "sum:r1c2=4", doubts=doubts)
    assert (layout.cages, left) == ((Cage((0, 1), 4), *SMALL_KILLER.cages[1:]), ())


def test_a_new_border_leaves_the_sum_where_it_is_printed_and_asks_for_the_other():
    layout, doubts = fixed(SMALL_KILLER, "cage:r1c1-r1c2=border")
    assert layout.cages[:2] == (Cage((0,), 3), Cage((1,), None))
    assert doubts == (LayoutDoubt("sum", ("r1c2",), 1.0),)
    assert fixed(layout, "cage:r1c1-r1c2=open", doubts=())[0] == SMALL_KILLER
    assert not fixed(SMALL_KILLER, "cage:r1c1-r1c2=border", "sum:r1c2=2")[1]


def test_a_border_that_divides_nothing_is_a_doubt_until_it_does():
    layout, doubts = fixed(JIGSAW, "region:r1c1-r1c2=border")
    assert (layout, [each.cells for each in doubts]) == (JIGSAW, [("r1c1", "r1c2")])
    layout, doubts = fixed(JIGSAW, "region:r1c1-r1c2=border", "region:r1c1-r2c1=border")
    assert not doubts and "has 1 cell" in layout.flaws[0]


def test_a_cell_moves_to_another_region():
    misread = replace(JIGSAW, regions=(1, 1, 1, 2, *JIGSAW.regions[4:]))
    moves = "r1c3-r1c4=open", "r1c4-r1c5=border", "r1c4-r2c4=border"
    assert fixed(misread, *(f"region:{move}" for move in moves)) == (JIGSAW, ())


def test_regions_that_become_boxes_are_no_jigsaw():
    boxes = Layout((3, 2))
    merged = replace(boxes, regions=tuple(max(2, number) for number in boxes.areas))
    borders = [f"region:r{row}c2-r{row}c3=border" for row in "123"]
    assert fixed(merged, *borders) == (boxes, ())


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        ("sum", ("r1c1",)),
        ("cage_border", ("r1c2", "r1c1")),
        ("cage_border", ("r1c2", "r1c3")),
        ("region_border", ("r1c2", "r1c3")),
        ("region_border", ("r1c3", "r1c4")),
        ("diagonals", ()),
        ("box", ()),
    ],
)
def test_the_first_answer_confirms_what_was_read_and_the_second_changes_it(kind, cells):
    layout = Layout((2, 3), cages=(Cage((0, 1), 5),))
    doubt = LayoutDoubt(kind, cells, 0.2, (6,))
    same, other = (f"{fix_name(doubt)}={value}" for value in answers_to(doubt, layout))
    assert fixed(layout, same, doubts=[doubt]) == (layout, ())
    assert fixed(layout, other, doubts=[doubt]) != (layout, ())
