"""Cut out the corner of each cell, where a cage's sum stands."""

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection.cells import CROP_SIZE, close_up
from ocr_sudoku.inputs.page import as_colour

# In cells from the top left crossing. Two digits fit, whether on the cage's outline or inside it.
LEFT, RIGHT, TOP, BOTTOM = -0.06, 0.58, -0.05, 0.48
# A picture with more pixels a cell adds nothing to a crop.
CORNER_DETAIL = round(CROP_SIZE / (RIGHT - LEFT))


def cut_corners(pixels: Pixels, crossings: Floats) -> Pixels:
    """(n, CROP_SIZE, CROP_SIZE, 3), BGR, row by row, from the crossings of an upright grid."""
    pixels, mesh = close_up(pixels, crossings, CORNER_DETAIL)
    steps = (np.arange(CROP_SIZE, dtype=np.float32) + 0.5) / CROP_SIZE
    x, y = np.meshgrid(LEFT + steps * (RIGHT - LEFT), TOP + steps * (BOTTOM - TOP))
    shares = np.stack([(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y], axis=2).reshape(-1, 4)
    cells = np.stack([mesh[:-1, :-1], mesh[:-1, 1:], mesh[1:, :-1], mesh[1:, 1:]], axis=2)
    positions = (shares @ cells.astype(np.float32)).reshape(-1, CROP_SIZE, 2)
    strip = cv2.remap(pixels, positions, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return as_colour(strip).reshape(-1, CROP_SIZE, CROP_SIZE, 3)
