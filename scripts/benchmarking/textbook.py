"""The baseline of the tutorials: largest contour, warp, one Tesseract call per inked cell."""

import cv2
import numpy as np
import pytesseract

from ocr_sudoku.arrays import Pixels

CELL = 50  # pixels, after the warp
BORDER = 6  # pixels dropped from each side of a cell, to lose the lines
MIN_INK_SHARE = 0.04
TESSERACT_OPTIONS = "--psm 10 -c tessedit_char_whitelist=123456789"
TESSERACT_SECONDS = 30


def read_by_textbook(path: str) -> str | None:
    """The board, or None if the largest contour is no quadrilateral."""
    grey = cv2.cvtColor(cv2.imread(path), cv2.COLOR_BGR2GRAY)
    grid = _warp_largest_contour(grey)
    if grid is None:
        return None
    ink = _ink(grid, block=CELL // 2, offset=12)
    cells = ink.reshape(9, CELL, 9, CELL).swapaxes(1, 2).reshape(81, CELL, CELL)
    return "".join(_read_cell(cell[BORDER:-BORDER, BORDER:-BORDER]) for cell in cells)


def _ink(grey: Pixels, block: int, offset: int) -> Pixels:
    smooth = cv2.GaussianBlur(grey, (5, 5), 0)
    method = cv2.ADAPTIVE_THRESH_MEAN_C
    return cv2.adaptiveThreshold(smooth, 255, method, cv2.THRESH_BINARY_INV, block | 1, offset)


def _warp_largest_contour(grey: Pixels) -> Pixels | None:
    ink = _ink(grey, block=max(11, min(grey.shape) // 40), offset=3)
    contours, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return None
    largest = max(contours, key=cv2.contourArea)
    points = cv2.approxPolyDP(largest, 0.02 * cv2.arcLength(largest, True), True).reshape(-1, 2)
    if len(points) != 4:
        return None
    sums, differences = points.sum(axis=1), points[:, 1] - points[:, 0]
    corners = points[[sums.argmin(), differences.argmin(), sums.argmax(), differences.argmax()]]
    side = 9 * CELL
    square = np.array([[0, 0], [side, 0], [side, side], [0, side]], np.float32)
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), square)
    return cv2.warpPerspective(grey, warp, (side, side))


def _read_cell(ink: Pixels) -> str:
    middle = ink[BORDER:-BORDER, BORDER:-BORDER]
    if np.count_nonzero(middle) < MIN_INK_SHARE * middle.size:
        return "."
    padded = np.pad(255 - ink, BORDER, constant_values=255)
    text = pytesseract.image_to_string(padded, config=TESSERACT_OPTIONS, timeout=TESSERACT_SECONDS)
    return text.strip()[:1] or "."
