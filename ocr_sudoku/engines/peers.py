"""Settle cells by how the other digits of their grid look. The rules play no part."""

import numpy as np

from ocr_sudoku.arrays import Floats

# A digit is a candidate note when it is below both this height, in cells...
MAX_NOTE_HEIGHT = 0.33
# ...and this share of the height of the grid's other digits.
MAX_NOTE_RATIO = 0.68
# Fewer digits than this give no measure of what is usual.
MIN_DIGITS = 5


def demote_notes(chances: Floats, heights: Floats, handwritten: Floats) -> Floats:
    """Empty the cells whose lone, centred digit is too small for this grid to be an entry."""
    is_digit = chances[:, 0] < 0.5
    if is_digit.sum() < MIN_DIGITS:
        return chances
    usual = np.sort(heights[is_digit])[is_digit.sum() // 2]
    # People vary their size, so a handwritten digit has to be smaller still.
    room = np.minimum(MAX_NOTE_HEIGHT, MAX_NOTE_RATIO * usual) - 0.05 * handwritten - heights
    is_note = is_digit / (1 + np.exp(-np.clip(room / 0.01, -30, 30)))
    demoted = chances * (1 - is_note[:, None])
    demoted[:, 0] += is_note
    return np.asarray(demoted)
