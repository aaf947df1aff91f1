"""Tell the pixels of lines from the rest."""

from dataclasses import dataclass

import cv2
import numpy as np

from ocr_sudoku.arrays import Pixels
from ocr_sudoku.medians import median


@dataclass(frozen=True)
class LineStyle:
    """One way of looking for lines."""

    light: bool | None  # whether they are lighter than the cells; None if it finds both kinds
    operation: int  # the morphological filter that brings them out
    width: int  # of that filter, in searched pixels
    contrast: int  # grey levels by which a line stands out, beyond the picture's grain
    blur: bool  # first smooth away grain and halftone, at the cost of hairlines


LINE_STYLES = (
    # Dark lines. Unlike a local mean, this does not lose a faint line where it meets a heavy one.
    LineStyle(False, cv2.MORPH_BLACKHAT, width=9, contrast=3, blur=True),
    # Any change of tone: hairlines, and the rims of tiles.
    LineStyle(None, cv2.MORPH_GRADIENT, width=2, contrast=2, blur=False),
    # Light lines.
    LineStyle(True, cv2.MORPH_TOPHAT, width=9, contrast=3, blur=True),
)
# Grain seldom stands out by more than this many times its median.
GRAIN_FACTOR = 1.5


def line_mask(pixels: Pixels, style: LineStyle) -> Pixels:
    """255 where a pixel may belong to a line."""
    if style.blur:
        pixels = cv2.GaussianBlur(pixels, (3, 3), 0)
    lines = cv2.morphologyEx(pixels, style.operation, np.ones((style.width,) * 2, np.uint8))
    grain = float(median(lines[::11, ::11], 2))
    return cv2.threshold(lines, GRAIN_FACTOR * grain + style.contrast, 255, cv2.THRESH_BINARY)[1]
