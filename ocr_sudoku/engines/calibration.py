"""Turn the networks' scores into chances that hold, by how clear the whole picture is.

A network sees one cell. It cannot know that a smudge in a crisp picture is only a smudge, or that
a blank in a ruined one may have been a digit. `scripts/calibrate.py` gives the figures.
"""

import numpy as np

from ocr_sudoku.arrays import Floats, Mask
from ocr_sudoku.engines.network_io import HANDWRITTEN, TURNED, ink_amounts
from ocr_sudoku.engines.networks import softmax

# Scores are divided by a temperature. For print and blanks it follows the grid's murk.
MURK = (0.004, 0.012, 0.03, 0.08)
TEMPERATURE_AT_MURK = (0.55, 0.7, 1.0, 1.5)
# A stranger's hand is ambiguous however clear the picture.
HANDWRITING_TEMPERATURE = 1.1
# From this many handwritten digits on, someone has been writing in the grid.
MIN_HANDWRITTEN = 3
# The standardised contrast of a real mark, which grain and show-through seldom reach.
MIN_MARK = 0.55


def murk_of(scores: Floats) -> float:
    """The mean doubt of a grid's cells, but for the worst few, which may just be scribbled on."""
    doubts = 1 - softmax(scores[:, :TURNED]).max(axis=1)
    return float(np.sort(doubts)[:-2].mean())


def is_handwriting(scores: Floats) -> Mask:
    """Which cells are read as something written by hand."""
    return np.asarray((scores[:, HANDWRITTEN] > 0) & (scores[:, :TURNED].argmax(axis=1) > 0))


def calibrated(scores: Floats, inputs: Floats) -> Floats:
    """The log-odds of one grid's cells being empty, 1 to 9 or illegible."""
    printed = np.interp(murk_of(scores), MURK, TEMPERATURE_AT_MURK)
    by_hand = is_handwriting(scores)
    if by_hand.sum() >= MIN_HANDWRITTEN:
        # A mark read as a note may be a small entry, so it keeps the doubt of handwriting.
        marked = ink_amounts(inputs[:, 0]) > MIN_MARK
        by_hand = by_hand | (marked & (scores[:, :TURNED].argmax(axis=1) == 0))
    temperatures = np.where(by_hand, max(printed, HANDWRITING_TEMPERATURE), printed)
    return np.asarray(scores[:, :TURNED] / temperatures[:, None], np.float64)
