"""Refuse a 9x9 grid whose cells are not those of a Sudoku."""

import numpy as np

from ocr_sudoku.arrays import Mask, Pixels

# A block is this much darker than the paper, and varies by less than this share of the paper.
BLOCK_TONE, BLOCK_VARIATION = 0.5, 0.06
# More blocks than a selected cell or a few blots explain.
MIN_BLOCKS = 6
# More illegible cells than corrections or a thumb explain, without and with 3x3 boxes.
MIN_FOREIGN, MIN_FOREIGN_IN_BOXES = 14, 40


def why_not_sudoku(crops: Pixels, illegible: Mask, has_boxes: bool) -> str | None:
    """What the grid is instead, or None if it may be a Sudoku."""
    if not has_boxes and _count_blocks(crops) >= MIN_BLOCKS:
        return "a 9x9 grid with black squares, like a crossword or kakuro"
    if illegible.sum() >= (MIN_FOREIGN_IN_BOXES if has_boxes else MIN_FOREIGN):
        return "a 9x9 grid whose cells hold something other than the digits 1 to 9"
    return None


def _count_blocks(crops: Pixels) -> int:
    middles = crops[:, 10:-10, 10:-10].reshape(len(crops), -1)
    darkest, tone, lightest = np.sort(middles)[:, [40, 200, -40]].T.astype(float)
    # Against the lightest neighbour, so that a shadow over half of the page is no block.
    padded = np.pad(tone.reshape(9, 9), 1)
    paper = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).max(axis=(2, 3)).ravel()
    plain = lightest - darkest < BLOCK_VARIATION * 255
    # On a dark screen the ground itself is dark, and a few lit cells are highlights.
    if np.median(tone) < BLOCK_TONE * tone.max() and (tone > BLOCK_TONE * tone.max()).sum() < 30:
        return 0
    return int(((tone < BLOCK_TONE * paper) & plain).sum())
