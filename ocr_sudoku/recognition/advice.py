"""Say what would make a better picture."""

import cv2
import numpy as np

from ocr_sudoku.arrays import Mask, Pixels

# With fewer pixels a cell, the strokes of a digit run together.
SMALL_CELL = 22
# Paper that is darker than this grey level was short of light.
DIM_PAPER = 90
# A sharp edge makes this share of its contrast in a single pixel.
SHARP_EDGE = 0.3


def advise(crops: Pixels, cell_pixels: float, hidden: Mask, illegible: Mask) -> str | None:
    """One sentence, for the likeliest cause of doubt. None when no cause stands out."""
    if hidden.any():
        return "A picture of the whole grid, with nothing over it and no glare, would help."
    if cell_pixels < SMALL_CELL:
        return "The grid is small in the picture: a closer one would help."
    steps = cv2.absdiff(*(crops[..., part].reshape(len(crops), -1) for part in np.s_[1:, :-1]))
    if steps.max(axis=1).sum() < SHARP_EDGE * np.ptp(crops, axis=(1, 2)).sum():
        return "The picture is blurred: a sharper one would help."
    if crops.max() < DIM_PAPER:
        return "The picture is dark: more light would help."
    if illegible.any():
        return "Writing the digit again clearly, or saying what the cell holds, would help."
    return None
