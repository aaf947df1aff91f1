"""A mark on the crops of cells that may hide a digit, so that saved crops keep their doubt."""

import numpy as np

from ocr_sudoku.arrays import Mask, Pixels
from ocr_sudoku.detection.cells import CROP_MARGIN

# A small chequer in the corner of the margin, where no part of the cell lies.
_CORNER = np.s_[:CROP_MARGIN, :CROP_MARGIN]
_MARK = (np.indices((CROP_MARGIN, CROP_MARGIN)).sum(axis=0) % 2 * 253 + 1).astype(np.uint8)


def mark_hidden(crops: Pixels, hidden: Mask) -> Pixels:
    """The crops, with the mark on the hidden ones."""
    marked = crops.copy()
    marked[(hidden, *_CORNER)] = _MARK
    return marked


def is_marked(crops: Pixels) -> Mask:
    """Which crops carry the mark."""
    return np.asarray((crops[(slice(None), *_CORNER)] == _MARK).all(axis=(1, 2)))
