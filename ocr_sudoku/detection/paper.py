"""Tell a picture of nothing but squared paper from one with something on or beside the paper."""

import cv2
import numpy as np

from ocr_sudoku.arrays import Pixels
from ocr_sudoku.detection.blocks import marked_cells
from ocr_sudoku.detection.cells import flatten
from ocr_sudoku.detection.edges import Survey
from ocr_sudoku.detection.lattice import cell_size, strips_of
from ocr_sudoku.detection.tiling import ruled_cells

# Nothing legible is fewer squares across: on the usual paper, these make 15 mm.
MIN_ROOM = 3
# Samples across one square: enough to meet any digit.
SAMPLES = 12
# Pixels a square, in the plan of the picture.
PLAN_SAMPLES = 4


def is_bare_all_over(pixels: Pixels, paper: Survey) -> bool:
    """Whether empty squares leave no room in the picture for a printed or displayed grid."""
    (rows, columns), half = strips_of(paper.mesh), SAMPLES // 2
    flat = flatten(pixels, paper.mesh, SAMPLES)[half:-half, half:-half]
    squares = flat.reshape(rows, SAMPLES, columns, SAMPLES).swapaxes(1, 2)
    bare = ruled_cells(paper) & ~marked_cells(squares)

    scale = PLAN_SAMPLES / cell_size(paper.mesh)
    middles = (paper.mesh[:-1, :-1] + paper.mesh[1:, 1:])[bare] * (scale / 2)
    free = np.ones(np.ceil(np.array(pixels.shape) * scale).astype(int), np.uint8)
    x, y = middles[((middles >= 0) & (middles < free.shape[::-1])).all(axis=1)].astype(int).T
    free[y, x] = 0
    room = np.ones((MIN_ROOM * PLAN_SAMPLES + 1,) * 2, np.uint8)
    return not cv2.erode(free, room, borderValue=(0,)).any()
