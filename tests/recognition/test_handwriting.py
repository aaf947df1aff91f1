"""The digits of one hand are read in each other's light, and never by the rules."""

import numpy as np
import pytest

from grids import assert_reads, photo, plain, read, write_digits
from make_samples import LEGAL
from ocr_sudoku.recognition.builtin.network_io import EVIDENCE, TURNED
from ocr_sudoku.recognition.builtin.networks import run_network, softmax
from ocr_sudoku.solving.search import search
from synth.boards import random_solution
from synth.lookalikes import ruled
from synth.pen import Pen
from synth.strokes import InventedHand

ONE, SEVEN = 1, 7
STYLES = np.eye(EVIDENCE[2])


def evidence(odds, look, depth=-0.6):
    """What is known of a clear handwritten cell, with these log-odds for its likely readings."""
    scores = np.full(TURNED, -12.0)
    scores[list(odds)] = list(odds.values())
    style = STYLES[look] + 0.6 * STYLES[-1]
    mark, grid = [6, 0.6, 0.6, depth, 0, -2], [0.002, 0, -3.5, -3, -0.4, 0.55]
    return [*scores, *scores[1:], *style / np.linalg.norm(style), *mark, *grid]


def chances(cells):
    return softmax(run_network("context", np.array(cells, np.float32)).scores)


def sure_digits():
    return [evidence({digit: 0}, look=digit) for digit in range(1, 10)] * 3


@pytest.mark.parametrize("look", [ONE, SEVEN])
def test_a_digit_between_two_readings_follows_those_that_look_like_it(look):
    assert chances([evidence({ONE: 0, SEVEN: 0}, look), *sure_digits()])[0, look] > 0.9


def test_a_doubtful_digit_with_no_fellows_stays_doubtful():
    assert chances([evidence({ONE: 0, SEVEN: 0}, ONE)]).max() < 0.6


def test_a_plain_digit_stands_however_unlike_its_fellows_it_is():
    assert chances([evidence({ONE: 0}, look=20), *sure_digits()])[0, ONE] > 0.95


def test_a_mark_between_digit_and_blank_is_judged_by_the_depth_of_the_pen():
    deep, shallow = (evidence({0: 0, ONE: 0}, ONE, depth) for depth in (-0.6, -2.2))
    assert chances([deep, *sure_digits()])[0, ONE] > 0.5
    assert chances([shallow, *sure_digits()])[0, 0] > 0.5


def test_the_order_of_the_cells_has_no_say():
    cells = np.array([evidence({ONE: 0, SEVEN: -1}, SEVEN), *sure_digits()])
    order = np.random.default_rng(0).permutation(len(cells))
    assert chances(cells[order]) == pytest.approx(chances(cells)[order], abs=1e-4)


def written_in(board, canvas, seed):
    """The canvas of `LEGAL`, with the board's other digits in pen."""
    rng = np.random.default_rng(seed)
    pen = Pen(rng, InventedHand(rng, wobble=0.2), distortion=0.3)
    for index, value in enumerate(board):
        if LEGAL[index] == "." != value:
            pen.write(canvas, index % 9 + 0.5, index // 9 + 0.5, value)
    return canvas


@pytest.mark.parametrize("kind", ["all one digit", "another puzzle's"])
def test_entries_that_break_every_rule_are_read_as_written(kind):
    entries = "4" * 81 if kind == "all one digit" else random_solution(np.random.default_rng(0))
    board = "".join(e if given == "." else given for given, e in zip(LEGAL, entries, strict=True))
    puzzle = read(photo(written_in(board, plain(), seed=0)))
    assert (puzzle.board, puzzle.verdict) == (board, "illegal")


@pytest.mark.parametrize("seed", range(3))
def test_a_single_entry_is_read_and_its_repeat_found(seed):
    board = "533" + LEGAL[3:]
    puzzle = read(photo(written_in(board, plain(), seed)))
    assert (puzzle.board, puzzle.verdict) == (board, "illegal")
    assert puzzle.cells[2].ink != "printed"


def test_small_type_among_large_handwriting_is_not_taken_for_notes():
    board = search(LEGAL).solution
    canvas = write_digits(ruled(9, (3, 3)), height=0.3)
    assert_reads(photo(written_in(board, canvas, seed=0)), board)
