import random
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from drawing import LEGAL, SOLUTION, with_cell
from ocr_sudoku.solving import repair
from ocr_sudoku.solving.repair import fewest_removals, without
from ocr_sudoku.solving.search import search
from ocr_sudoku.sudoku.layout import CLASSIC, Layout

SMALL = Layout((2, 2))


def filled(board):
    return [cell for cell, value in enumerate(board) if value != "."]


def by_trying_every_set(board):
    for size in range(len(board) + 1):
        sets = combinations(filled(board), size)
        if found := [each for each in sets if search(without(board, each), SMALL).solution]:
            return frozenset(found[0]) if len(found) == 1 else None


@given(st.integers(0))
def test_it_agrees_with_trying_every_set(seed):
    rng = random.Random(seed)
    board = "".join(
        rng.choice([right] * 5 + ["."] * 4 + ["1", "3"]) for right in "1234341221434321"
    )
    assert fewest_removals(board, filled(board), SMALL) == by_trying_every_set(board)


def test_slips_in_a_full_board_are_found():
    board = with_cell(with_cell(with_cell(SOLUTION, "r1c1", "9"), "r5c5", "1"), "r9c2", "2")
    assert fewest_removals(board, range(81), CLASSIC) == {0, 40, 73}


def test_only_removable_cells_go():
    twins = "11" + "." * 79
    assert fewest_removals(twins, [0, 1], CLASSIC) is None
    assert fewest_removals(twins, [1], CLASSIC) == {1}
    assert fewest_removals(twins, [], CLASSIC) is None


def test_it_gives_up_at_its_limit(monkeypatch):
    board = with_cell(LEGAL, "r1c3", "1")
    assert fewest_removals(board, filled(board), CLASSIC) == {2}
    monkeypatch.setattr(repair, "MAX_SEARCHES", 5)
    assert fewest_removals(board, filled(board), CLASSIC) is None
