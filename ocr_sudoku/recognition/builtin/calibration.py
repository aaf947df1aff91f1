"""Turn the networks' scores into chances that hold, by how clear the whole picture is.

A network sees one cell. It cannot know that a smudge in a crisp picture is only a smudge, or that
a blank in a ruined one may have been a digit. `scripts/calibrate.py` gives the figures.
"""

import numpy as np

from ocr_sudoku.arrays import Floats
from ocr_sudoku.recognition.builtin.networks import confidence_of

# The scores of print and blanks are divided by a temperature, which follows the grid's murk.
MURK = (0.004, 0.012, 0.03, 0.08)
TEMPERATURE_AT_MURK = (0.55, 0.7, 1.0, 1.5)


def murk_of(scores: Floats) -> float:
    """The mean doubt of a grid's cells, but for the worst few, which may just be scribbled on."""
    return float(np.sort(1 - confidence_of(scores))[:-2].mean())


def temperature_of(scores: Floats) -> float:
    """What the scores of one grid are divided by."""
    return float(np.interp(murk_of(scores), MURK, TEMPERATURE_AT_MURK))
