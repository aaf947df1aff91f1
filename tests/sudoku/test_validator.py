from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drawing import (
    EMPTY,
    ILLEGAL_BOX,
    ILLEGAL_COLUMN,
    ILLEGAL_ROW,
    LEGAL,
    SOLUTION,
    UNSOLVABLE,
    rows_of,
)
from ocr_sudoku import Conflict, find_conflicts, is_valid_sudoku


def brute_force_conflicts(rows):
    """Compare every pair of cells, with none of the package's tables."""
    found = {}
    places = [(r, c) for r in range(9) for c in range(9) if rows[r][c] != "."]
    for (r, c), (other_r, other_c) in combinations(places, 2):
        if rows[r][c] != rows[other_r][other_c]:
            continue
        for unit, shared, index in (
            ("row", r == other_r, r + 1),
            ("column", c == other_c, c + 1),
            ("box", (r // 3, c // 3) == (other_r // 3, other_c // 3), r - r % 3 + c // 3 + 1),
        ):
            if shared:
                names = {f"r{r + 1}c{c + 1}", f"r{other_r + 1}c{other_c + 1}"}
                found.setdefault((unit, index, rows[r][c]), set()).update(names)
    return found


@st.composite
def boards(draw):
    """Part of a legal board with a few cells changed, so that both answers are common."""
    shown = draw(st.integers(0, 2**81 - 1))
    cells = [digit if shown >> index & 1 else "." for index, digit in enumerate(SOLUTION)]
    changes = st.lists(st.tuples(st.integers(0, 80), st.sampled_from(".123456789")), max_size=5)
    for index, value in draw(changes):
        cells[index] = value
    return rows_of(cells)


@settings(max_examples=300)
@given(boards())
def test_agrees_with_brute_force(rows):
    expected = brute_force_conflicts(rows)
    conflicts = find_conflicts(rows)
    assert is_valid_sudoku(rows) == (not expected)
    assert {(c.unit, c.index, c.digit): set(c.cells) for c in conflicts} == expected
    assert len(conflicts) == len(expected)


def test_every_pair_of_cells():
    for first, second in combinations(range(81), 2):
        rows = rows_of(["7" if cell in (first, second) else "." for cell in range(81)])
        assert is_valid_sudoku(rows) == (not brute_force_conflicts(rows))


@pytest.mark.parametrize("board", [EMPTY, LEGAL, SOLUTION, UNSOLVABLE])
def test_legal_boards_need_not_be_full_or_solvable(board):
    assert is_valid_sudoku(rows_of(board)) is is_valid_sudoku(board) is True


@pytest.mark.parametrize(
    ("board", "conflict"),
    [
        (ILLEGAL_ROW, Conflict("row", 1, "3", ("r1c2", "r1c7"))),
        (ILLEGAL_COLUMN, Conflict("column", 1, "5", ("r1c1", "r9c1"))),
        (ILLEGAL_BOX, Conflict("box", 1, "3", ("r1c2", "r2c3"))),
    ],
)
def test_a_conflict_names_its_unit_digit_and_cells(board, conflict):
    assert is_valid_sudoku(rows_of(board)) is False
    assert find_conflicts(rows_of(board)) == find_conflicts(board) == [conflict]


def test_accepts_an_array_of_characters():
    assert not is_valid_sudoku(np.array(list(ILLEGAL_BOX)).reshape(9, 9))


@pytest.mark.parametrize("function", [is_valid_sudoku, find_conflicts])
@pytest.mark.parametrize(
    ("board", "place"),
    [
        (None, "the board is None"),
        (LEGAL[:80], "80 characters, not 81"),
        (list(LEGAL), "81 rows"),
        (rows_of(LEGAL)[:8], "8 rows"),
        ([*rows_of(LEGAL)[:8], "12345678"], "row 9 has 8 cells"),
        ([*rows_of(LEGAL)[:8], 5], "row 9 is 5"),
    ],
)
def test_a_wrong_shape_names_the_place(function, board, place):
    with pytest.raises(ValueError, match=place):
        function(board)


@pytest.mark.parametrize("value", ["0", "x", "", "12", " ", "\u0663", 5, None, ["1"]])
def test_a_wrong_character_names_its_cell_even_after_a_repeat(value):
    rows = rows_of(list(ILLEGAL_ROW))
    rows[6][3] = value
    with pytest.raises(ValueError, match="r7c4"):
        is_valid_sudoku(rows)
