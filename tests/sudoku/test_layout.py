import pytest

from ocr_sudoku.render.board_text import draw_board
from ocr_sudoku.solving.search import search
from ocr_sudoku.sudoku.layout import CLASSIC, Cage, Layout
from ocr_sudoku.sudoku.validator import Conflict, conflicts_in

SIX = Layout(box=(2, 3))
JIGSAW = (7, 7, 7, 2, 7, 2, 2, 2, 5, 5, 5, 1, 5, 1, 1, 1)


@pytest.mark.parametrize(("layout", "peers"), [(CLASSIC, 20), (SIX, 12), (Layout((2, 2)), 7)])
def test_units_and_peers_make_a_grid_that_can_be_filled(layout, peers):
    assert {len(each) for each in layout.peers} == {peers}
    solution = search("." * layout.cell_count, layout).solution
    assert len(layout.units) == 3 * layout.size
    for unit in layout.units:
        assert {solution[cell] for cell in unit.cells} == set(layout.values[1:])


def test_conflicts_and_drawing_follow_the_boxes():
    board = "1......." + "1" + "." * 27
    assert list(conflicts_in(board, SIX)) == [Conflict("box", 1, "1", ("r1c1", "r2c3"))]
    assert draw_board(board, SIX, {"r2c3": "conflict"}, lambda text, _: text)[:4] == [
        "+---------+---------+",
        "| 1  .  . | .  .  . |",
        "| .  . [1]| .  .  . |",
        "+---------+---------+",
    ]


def test_a_jigsaw_has_regions_in_place_of_boxes_and_every_extra_rule_is_a_unit():
    layout = Layout((2, 2), JIGSAW, True, (Cage((5, 4), 7), Cage((0, 1), None)))
    assert layout.name == "4x4 diagonal jigsaw Killer"
    assert layout.units[8:] == (
        ("region", 1, (0, 1, 2, 4), None),
        ("region", 2, (3, 5, 6, 7), None),
        ("region", 3, (8, 9, 10, 12), None),
        ("region", 4, (11, 13, 14, 15), None),
        ("diagonal", 1, (0, 5, 10, 15), None),
        ("diagonal", 2, (3, 6, 9, 12), None),
        ("cage", 1, (0, 1), None),
        ("cage", 2, (4, 5), 7),
    )
    assert layout.flaws == ()


def test_layouts_that_mean_the_same_are_equal():
    rows = tuple(cell // 6 for cell in range(36))
    assert Layout((3, 2), rows) == Layout((2, 3), tuple(9 - row for row in rows))


def rows_as_cages(*totals):
    return tuple(Cage(tuple(range(4 * row, 4 * row + 4)), n) for row, n in enumerate(totals))


@pytest.mark.parametrize(
    ("layout", "flaws"),
    [
        (Layout((2, 2), cages=rows_as_cages(10, 10, 10, 10)), ()),
        (Layout((2, 2), cages=rows_as_cages(10, 10, 10, None)), ()),
        (
            Layout((2, 2), cages=rows_as_cages(10, 16, 10, 10)),
            (
                "The cage at r2c1 cannot add up to 16 in 4 cells.",
                "The cages' sums total 46, but the grid's digits total 40.",
            ),
        ),
        (
            Layout((2, 2), (*JIGSAW[:3], JIGSAW[0], *JIGSAW[4:])),
            (
                "The region at r1c1 has 5 cells for 4 digits.",
                "The region at r2c2 has 3 cells for 4 digits.",
            ),
        ),
    ],
)
def test_an_impossible_layout_is_kept_and_says_why(layout, flaws):
    assert layout.flaws == flaws
