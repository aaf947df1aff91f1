"""Refuse a grid whose cells are not those of a Sudoku."""

from collections.abc import Sequence
from math import isqrt

import numpy as np

from ocr_sudoku.arrays import Integers, Mask, Pixels
from ocr_sudoku.detection import blocks
from ocr_sudoku.detection.cells import CROP_MARGIN
from ocr_sudoku.detection.kinds import Kind
from ocr_sudoku.results import Cell

# More black blocks than a selected cell or a few blots explain.
MIN_BLOCKS = 6
# Fewer or paler blocks make a crossword when they mirror each other through the middle...
MIN_MIRRORED_BLOCKS = 4
# ...or when there are fewer digits than this, which is half of what any Sudoku needs.
FEW_DIGITS = 9
# More illegible cells than corrections or a thumb explain, without and with 3x3 boxes.
MIN_FOREIGN, MIN_FOREIGN_IN_BOXES = 14, 40
# With more of its digits too large for it, a small grid is part of a larger one.
MAX_TOO_LARGE = 0.15


def why_not_sudoku(
    crops: Pixels, cells: Sequence[Cell], illegible: Mask, has_boxes: bool
) -> Kind | None:
    """What the grid is instead, or None if it may be a Sudoku. The crops are grey."""
    digits = np.array([cell.value != "." and cell.confidence >= 0.5 for cell in cells]).reshape(
        9, 9
    )
    inside = crops[:, CROP_MARGIN:-CROP_MARGIN, CROP_MARGIN:-CROP_MARGIN]
    inside = inside.reshape(9, 9, *inside.shape[1:])
    # Rows of clue cells can pass for box lines.
    if (not has_boxes or digits.sum() < FEW_DIGITS) and blocks.has_clue_cells(inside):
        return Kind.KAKURO
    if has_boxes:
        # Some letters pass for digits, but a cover leaves more digits than that.
        enough = np.clip(2 * digits.sum(), MIN_FOREIGN, MIN_FOREIGN_IN_BOXES)
        return Kind.NOT_DIGITS if illegible.sum() >= enough else None
    tones = blocks.tones_of(inside)
    if blocks.is_chequered(tones) and digits.sum() < FEW_DIGITS:
        return Kind.CHESSBOARD
    if _is_crossword(tones, digits):
        return Kind.CROSSWORD
    if illegible.sum() >= MIN_FOREIGN:
        return Kind.NOT_DIGITS
    if not digits.any():
        return Kind.NOT_DIGITS if illegible.any() else Kind.EMPTY
    return None


def why_not_small_sudoku(digits: Integers, illegible: Mask) -> Kind | None:
    """As `why_not_sudoku`, for a 4x4 or 6x6 grid. `digits` are from 1 to 9, or 0 for empty."""
    if illegible.mean() >= MIN_FOREIGN_IN_BOXES / 81:
        return Kind.NOT_DIGITS
    legible = digits[(digits > 0) & ~illegible]
    too_large = (legible > isqrt(len(digits))).sum()
    if not len(legible) or too_large > max(1, MAX_TOO_LARGE * len(legible)):
        return Kind.FRAGMENT
    return None


def _is_crossword(tones: Pixels, digits: Mask) -> bool:
    # Some puzzles print their givens in white on black, or on grey.
    if (blocks.find_blocks(tones, blocks.BLACK) & ~digits).sum() >= MIN_BLOCKS:
        return True
    shaded = blocks.find_blocks(tones, blocks.GREY)
    # A shadow may reach the outer cells, and shaded digits are givens or highlights.
    if not shaded[1:-1, 1:-1].any() or (shaded & digits).sum() > shaded.sum() / 10:
        return False
    mirrored = (shaded & shaded[::-1, ::-1]).sum()
    return bool(
        digits.sum() < FEW_DIGITS or mirrored >= max(MIN_MIRRORED_BLOCKS, 0.8 * shaded.sum())
    )
