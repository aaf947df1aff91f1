"""Refuse a 9x9 grid whose cells are not those of a Sudoku."""

from collections.abc import Sequence

import cv2
import numpy as np

from ocr_sudoku.arrays import Mask, Pixels
from ocr_sudoku.medians import median
from ocr_sudoku.results import Cell

# A block has less than this share of the tone beside it, and is this many grey levels darker.
BLOCK_TONE, BLOCK_CONTRAST = 0.6, 60
# More blocks than a selected cell or a few blots explain.
MIN_BLOCKS = 6
# With fewer light cells than this the theme is dark, and they are its highlights.
MIN_LIGHT_CELLS = 36
# More illegible cells than corrections or a thumb explain, without and with 3x3 boxes.
MIN_FOREIGN, MIN_FOREIGN_IN_BOXES = 14, 40


def why_not_sudoku(
    crops: Pixels, cells: Sequence[Cell], illegible: Mask, has_boxes: bool
) -> str | None:
    """What the grid is instead, or None if it may be a Sudoku."""
    if not has_boxes:
        # Some puzzles print their givens in white on black.
        no_digit = np.array([cell.value == "." or cell.confidence < 0.5 for cell in cells])
        if (_dark_cells(crops) & no_digit).sum() >= MIN_BLOCKS:
            return "a 9x9 grid with black squares, like a crossword or kakuro"
    if illegible.sum() >= (MIN_FOREIGN_IN_BOXES if has_boxes else MIN_FOREIGN):
        return "a 9x9 grid whose cells hold something other than the digits 1 to 9"
    return None


def _dark_cells(crops: Pixels) -> Mask:
    """The cells that are much darker than a neighbour, in a grid that is mostly light."""
    tones = median(crops[:, 8:-8:2, 8:-8:2], 2).reshape(9, 9)
    if (tones > BLOCK_TONE * tones.max()).sum() < MIN_LIGHT_CELLS:
        return np.zeros(81, bool)
    # A closing fills in blocks, which are small, and leaves a wide shadow as it is.
    beside = cv2.morphologyEx(tones, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    return np.asarray((tones < np.minimum(BLOCK_TONE * beside, beside - BLOCK_CONTRAST)).ravel())
