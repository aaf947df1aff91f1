"""What cannot be read is doubted."""

import numpy as np
import pytest

import ocr_sudoku
from grids import assert_hangs_on, photo, plain, read
from stress import stress_page
from synth.glyphs import Typeface
from synth.strokes import InventedHand, scribble


@pytest.mark.parametrize("mark", ["A", "K", "#", "?", "12"])
def test_a_letter_or_symbol_is_doubtful(mark):
    canvas = plain()
    canvas.stamp(Typeface().glyph(None, mark), (2.5, 0.5), 0.55, 0.1)
    assert_hangs_on(read(photo(canvas)), "r1c3")


@pytest.mark.parametrize("seed", range(4))
def test_a_scribbled_out_digit_is_doubtful(seed):
    rng, canvas = np.random.default_rng(seed), plain()
    for glyph in (InventedHand(rng).glyph(rng, "4"), scribble(rng)):
        canvas.stamp(glyph, (2.5, 0.5), 0.7, 0.15)
    puzzle = read(photo(canvas))
    assert_hangs_on(puzzle, "r1c3")
    assert "r1c3" in puzzle.reason


def test_an_overwritten_digit_is_doubtful():
    rng, canvas = np.random.default_rng(0), plain()
    for digit in "45":
        canvas.stamp(InventedHand(rng).glyph(rng, digit), (2.5, 0.5), 0.7, 0.15)
    assert_hangs_on(read(photo(canvas)), "r1c3")


@pytest.mark.parametrize("conditions", [{"blur": 0.1}, {"cell": 9}, {"noise": 70}], ids=str)
def test_ruined_pictures_get_no_wrong_verdict(conditions):
    verdicts = []
    for number in range(6):
        canvas, _ = stress_page(0, number)
        (result,) = ocr_sudoku.check(photo(canvas, **conditions))
        verdicts.append(result.puzzles[0].verdict if result.puzzles else "no_grid")
        assert verdicts[-1] != ("legal" if number % 2 else "illegal")
    assert {"uncertain", "no_grid"} & set(verdicts)
