"""Isolate a cell's digit as Tesseract likes it: black on white, alone, of a standard height."""

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection.cells import CELL_SIZE, CROP_MARGIN

# Crops are enlarged first, so that thresholding leaves smooth outlines.
ZOOM = 3
# This much of each side of a cell, in cells, belongs to the grid lines.
LINE_ZONE = 0.09
# Every part of a digit reaches this close, in cells, to the middle. Line remnants do not.
DIGIT_ZONE = 0.24
# A piece smaller than this share of the largest is dirt.
MIN_PIECE = 0.12


def isolate_digit(crop: Floats, level: float, sharpen: float, height: int) -> Pixels | None:
    """The digit of a crop with dark ink, cut at `level` between paper (0) and ink (1)."""
    big = cv2.resize(crop, None, fx=ZOOM, fy=ZOOM, interpolation=cv2.INTER_CUBIC)
    big = big + sharpen * (big - cv2.GaussianBlur(big, (0, 0), 2 * ZOOM))
    trim = round(ZOOM * (CROP_MARGIN + LINE_ZONE * CELL_SIZE))
    cell = big[trim:-trim, trim:-trim]
    inset = len(cell) // 2 - round(ZOOM * DIGIT_ZONE * CELL_SIZE)
    middle = np.s_[inset:-inset, inset:-inset]
    paper, ink = np.percentile(cell, 65), np.percentile(cell[middle], 3)
    if paper - ink < 1e-3:
        return None
    darkness = np.clip((paper - cell) / (paper - ink), 0, 1)

    count, pieces = cv2.connectedComponents((darkness > level).astype(np.uint8))
    areas = np.bincount(pieces[middle].ravel(), minlength=count)
    areas[0] = 0
    if areas.max() == 0:
        return None
    digit = (areas > MIN_PIECE * areas.max())[pieces].astype(np.uint8)
    left, top, width, rows = cv2.boundingRect(digit)
    glyph = 255 - 255 * digit[top : top + rows, left : left + width]
    size = (max(1, round(width * height / rows)), height)
    glyph = cv2.resize(glyph, size, interpolation=cv2.INTER_AREA)
    return np.pad(glyph, height // 2, constant_values=255)
