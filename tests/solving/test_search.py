import random
import re
import shutil
import subprocess

import pytest

from drawing import EMPTY, ILLEGAL_BOX, LEGAL, SOLUTION, UNSOLVABLE, rows_of
from ocr_sudoku import is_valid_sudoku
from ocr_sudoku.solving.search import Search, search

# Arto Inkala's puzzle of 2012, and two boards from Peter Norvig's essay that stall simple searches.
HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
SPARSE_NONE = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
SPARSE_MANY = ".....6....59.....82....8....45........3........6..3.54...325..6.................."


def completes(solution, board):
    keeps_givens = all(given in (".", digit) for given, digit in zip(board, solution, strict=True))
    return keeps_givens and "." not in solution and is_valid_sudoku(rows_of(solution))


@pytest.mark.parametrize("board", [LEGAL, SOLUTION])
def test_finds_the_one_solution(board):
    assert search(board) == Search("unique", SOLUTION)


@pytest.mark.parametrize(
    "board", [UNSOLVABLE, ILLEGAL_BOX, SPARSE_NONE, "11" + EMPTY[2:], "1" * 81]
)
def test_finds_none(board):
    assert search(board) == Search("none")


@pytest.mark.parametrize(
    ("board", "solutions"), [(HARD, "unique"), (EMPTY, "multiple"), (SPARSE_MANY, "multiple")]
)
def test_searches_where_deduction_stops(board, solutions):
    found = search(board)
    assert found.solutions == solutions
    assert completes(found.solution, board)


def test_gives_up_at_the_limit():
    assert search(HARD, max_positions=5).solutions == "unknown"


@pytest.mark.skipif(not shutil.which("qqwing"), reason="qqwing is not installed")
def test_agrees_with_qqwing():
    rng = random.Random(1)
    boards = []
    while len(boards) < 150:
        share = rng.uniform(0.38, 0.65)
        cells = [digit if rng.random() < share else "." for digit in SOLUTION]
        if len(boards) % 3 == 0:
            cells[rng.randrange(81)] = rng.choice("123456789")
        if is_valid_sudoku(rows_of(cells)):
            boards.append("".join(cells))
    boards.append(HARD)
    command = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    output = subprocess.run(command, input="\n".join(boards), capture_output=True, text=True).stdout
    answers = re.findall(r"(\d{81})\n.*is unique|(\d+) solutions|no solutions|not possible", output)
    seen = set()
    for board, (solution, count) in zip(boards, answers, strict=True):
        found = search(board)
        seen.add(found.solutions)
        if count:
            assert found.solutions == "multiple"
            assert completes(found.solution, board)
        else:
            assert found == (Search("unique", solution) if solution else Search("none"))
    assert seen == {"none", "unique", "multiple"}
