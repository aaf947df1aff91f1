"""Tell crosswords, kakuros and chessboards by their cells, (rows, columns, side, side)."""

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Mask, Pixels

# A black block has less than this share of the tone beside it, and a grey one less than this.
BLACK, GREY = 0.6, 0.88
# A block is at least this many grey levels darker, for each unit of the share that it lacks.
BLOCK_CONTRAST = 130
# With fewer light cells than this share the theme is dark, and they are its highlights.
MIN_LIGHT_SHARE = 0.35
# Likewise with more blocks than this share.
MAX_BLOCK_SHARE = 0.56
# On a chessboard, this share of neighbours differ as its squares do, by this many grey levels.
MIN_CHEQUERED, CHEQUER_CONTRAST = 0.8, 8
# A kakuro's diagonal stands out by this many grey levels, in at least this share of its cells.
DIAGONAL_CONTRAST, MIN_CLUE_SHARE = 10, 0.12
# A mark stands out from its cell by this many grey levels.
MARK_CONTRAST = 35


def tones_of(cells: Pixels) -> Floats:
    """The tone of each cell's paper."""
    inset = cells.shape[2] // 7
    samples = cells[..., inset:-inset:2, inset:-inset:2].reshape(*cells.shape[:2], -1)
    # Neither a large number nor the tip of a shadow darkens nearly all of a cell.
    return np.sort(samples, kind="stable")[..., 3 * samples.shape[2] // 4].astype(np.float32)


def find_blocks(tones: Floats, shade: float) -> Mask:
    """The cells with under this share of the tone round them, in a grid that is mostly light."""
    # A closing fills in blocks, which are small, and leaves a wide shadow as it is.
    beside = cv2.morphologyEx(tones, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    blocks = tones < np.minimum(shade * beside, beside - (1 - shade) * BLOCK_CONTRAST)
    is_light = (tones > BLACK * tones.max()).mean() >= MIN_LIGHT_SHARE
    return np.asarray(blocks & (is_light and blocks.mean() <= MAX_BLOCK_SHARE))


def is_chequered(tones: Floats) -> bool:
    signs = 1 - 2 * (np.indices(tones.shape).sum(axis=0) % 2)
    down, across = np.diff(tones, axis=0) * signs[1:], np.diff(tones, axis=1) * signs[:, 1:]
    steps = np.concatenate([down.ravel(), across.ravel()])
    return any((way * steps > CHEQUER_CONTRAST).mean() >= MIN_CHEQUERED for way in (1, -1))


def has_clue_cells(cells: Pixels) -> bool:
    """Whether many cells are split from corner to corner, as a kakuro's are."""
    side = cells.shape[2]
    along = np.arange(side // 5, side - side // 5)[:, None]
    reach = side // 7
    for turned in (cells, cells[..., ::-1]):
        across = turned[:, :, along, along + np.arange(-reach, reach + 1)].astype(np.int16)
        flanks, middle = across[..., [0, -1]], across[..., 1:-1]
        dark, light = (
            flanks.min(axis=3, keepdims=True) - middle,
            middle - flanks.max(axis=3, keepdims=True),
        )
        # The clue's digits may touch the diagonal here and there.
        split = np.sort(np.concatenate([dark, light], axis=3), axis=2)[:, :, len(along) // 5].max(
            axis=2
        )
        clues = split > DIAGONAL_CONTRAST
        # A diagonal Sudoku has such cells too, but only one in each row.
        if clues.mean() >= MIN_CLUE_SHARE and clues.sum() > 1.3 * max(clues.shape):
            return True
    return False


def marked_cells(cells: Pixels) -> Mask:
    """The cells that hold something."""
    inset = cells.shape[2] // 4
    return np.asarray(np.ptp(cells[..., inset:-inset, inset:-inset], axis=(2, 3)) > MARK_CONTRAST)
