"""Find the cells whose lines are gone, as under a thumb or glare."""

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Mask, Pixels
from ocr_sudoku.detection.cells import CELL_SIZE, CROP_MARGIN, close_up
from ocr_sudoku.detection.edges import Ink, Survey, has_light_lines, survey

# A strip of cells that fewer of its lines run through may be covered.
MIN_RULED_STRIP = 0.3
# A side of a crop is blank with less than this share of the usual side's contrast.
BLANK_SIDE = 0.15
# With more blank sides than this, it is the grid's lines that are broken or missing.
MAX_BLANK_SIDES = 0.12


def unlined_cells(*surveys: Survey) -> Mask:
    """The cells, by row, that have lost most of their lines in every survey of one lattice."""
    there = np.any(
        [np.stack([s.upright.strength, s.level.strength]) > s.threshold() for s in surveys], axis=0
    )
    if there.all():
        return np.zeros((there.shape[1],) * 2, bool)
    gone = ~there
    gone[..., [0, -1]] &= gone[..., [1, -2]]  # a border is optional
    sides = gone[..., :-1].astype(int) + gone[..., 1:]
    sides += there.mean(axis=2, keepdims=True) < MIN_RULED_STRIP
    lost = sides[0] + sides[1].T
    # What covers one cell may cover half of the next.
    beside = cv2.dilate((lost >= 3).astype(np.uint8), np.ones((3, 3), np.uint8))
    return np.asarray(lost + beside >= 3)


def unlined_crops(crops: Pixels) -> Mask:
    """The BGR crops that show no line on three sides.

    The rim of a small cover is near enough to pass for its cell's lines in a survey.
    """
    reach, half = 2 * CROP_MARGIN, CELL_SIZE // 4
    middle = slice(CROP_MARGIN + half, -CROP_MARGIN - half)
    contrasts = []
    for turned in (crops, crops.swapaxes(1, 2)):
        for side in (turned[:, middle, :reach], turned[:, middle, -reach:]):
            halves = side.reshape(len(crops), 2, half, reach, -1).sum(axis=2, dtype=np.uint16)
            contrasts.append(np.ptp(halves, axis=2).max(axis=2).min(axis=1))
    blank = np.array(contrasts) < BLANK_SIDE * np.median(contrasts)
    return np.asarray((blank.sum(axis=0) >= 3) & (blank.mean() <= MAX_BLANK_SIDES))


def unlined_in_colour(pixels: Pixels, mesh: Floats) -> Mask:
    """As `unlined_cells`, in each colour: a highlight can be just as light as a line in grey."""
    near, mesh = close_up(pixels, mesh, CELL_SIZE)
    return unlined_cells(
        *(survey(channel, mesh, Ink(has_light_lines(channel, mesh))) for channel in cv2.split(near))
    )
