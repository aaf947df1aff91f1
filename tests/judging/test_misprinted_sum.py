import pytest

from ocr_sudoku.judging.verdict import judge
from ocr_sudoku.results import Cell
from ocr_sudoku.sudoku.layout import Cage, Layout
from ocr_sudoku.sudoku.layout_doubt import LayoutDoubt

BOARD = "1234341221434321"
# The first sum should be 3.
SUMS = (4, 7, 7, 3, 3, 7, 7, 3)
LAYOUT = Layout((2, 2), cages=tuple(Cage((2 * n, 2 * n + 1), s) for n, s in enumerate(SUMS)))


@pytest.mark.parametrize(
    ("board", "doubted", "verdict"),
    [
        (BOARD, (), "illegal"),
        (BOARD, ("r2c1",), "illegal"),
        (BOARD, ("r1c1",), "uncertain"),
        (".." + BOARD[2:], (), "uncertain"),
    ],
)
def test_only_a_clear_sum_that_the_digits_break_explains_a_wrong_total(board, doubted, verdict):
    doubts = [LayoutDoubt("sum", (name,), 0.3) for name in doubted]
    cells = [Cell(value) for value in board]
    assert judge(cells, layout=LAYOUT, layout_doubts=doubts).verdict == verdict
