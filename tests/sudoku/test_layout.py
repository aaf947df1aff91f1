import pytest

from ocr_sudoku.render.board_text import draw_board
from ocr_sudoku.solving.search import search
from ocr_sudoku.sudoku.layout import CLASSIC, Layout
from ocr_sudoku.sudoku.validator import Conflict, conflicts_in

SIX = Layout(box=(2, 3))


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
