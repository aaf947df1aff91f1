"""How the mark in each cell lies on the paper, whatever its shape.

One pen leaves marks of one depth, in light or shade. Show-through and erased pencil are shallower.
"""

from typing import NamedTuple

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection.cells import CROP_SIZE
from ocr_sudoku.recognition.builtin.network_io import levels

# The middle of a crop, clear of the grid lines.
_MIDDLE = np.s_[:, 9:-8, 9:-8]
# The few most extreme pixels may be a speck.
OUTLIERS = 5


class Marks(NamedTuple):
    """Logarithms, one for each cell."""

    depth: Floats  # the share of the paper's light that the ink takes
    sharpness: Floats
    spread: Floats  # how much of that depth the darker third of the cell has


def measure_marks(crops: Pixels) -> Marks:
    """Measure the crops of one grid."""
    _, gains = levels(crops)
    stacked = (crops if gains[0] > 0 else ~crops).reshape(-1, CROP_SIZE).astype(np.float32)
    tones = _ranked(cv2.blur(stacked, (2, 2)))
    bends = _ranked(np.abs(cv2.Laplacian(stacked, cv2.CV_32F)))
    count = tones.shape[1]
    paper = tones[:, count * 7 // 10]
    ink = paper - tones[:, OUTLIERS] + 1
    return Marks(
        depth=np.log(ink / (paper + 5)),
        sharpness=np.log((bends[:, -1 - OUTLIERS] + 1) / ink),
        spread=np.log((paper - tones[:, count // 3] + 1) / ink),
    )


def _ranked(stacked: Floats) -> Floats:
    middles = stacked.reshape(-1, CROP_SIZE, CROP_SIZE)[_MIDDLE]
    return np.sort(middles.reshape(len(middles), -1), axis=1)
