"""Tell the regions of a jigsaw Sudoku from 3x3 boxes."""

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Integers, Mask, Pixels
from ocr_sudoku.detection.edges import Survey
from ocr_sudoku.detection.medians import median

# The lines between regions are at least this much heavier than those between cells.
MIN_REGION_CONTRAST = 1.5
# Regions are shaded apart by at least this share of their tone, in even and in uneven light.
SHADE_STEPS = (0.015, 0.025, 0.04, 0.07)
# A Killer's cages may make two regions of nine across its boxes by chance, but not this many.
MIN_REGIONS_IN_BOXES = 5
# With this many edges on the wrong side of the box lines, regions need not close to raise doubt.
MIN_STRAY_EDGES = 8
# The walls of regions join up, unlike those of highlights: under this many ends for each edge.
MAX_LOOSE_ENDS = 0.15


def jigsaw_chance(found: Survey, there: Mask, boxed: bool) -> float:
    """1 when heavy lines enclose irregular regions, 0.5 when they only stray from the boxes."""
    weights = np.stack([edges.weight for edges in found.directions])[..., 1:-1]
    # Perspective thickens the lines of one direction, so each has its own scale.
    weights = weights / (np.sort(weights.reshape(2, -1))[:, 18, None, None] + 1)
    ranked = np.sort(weights, axis=None)
    thin, heavy = ranked[len(ranked) // 4], ranked[-len(ranked) // 8]
    if heavy < MIN_REGION_CONTRAST * thin + 1e-3:
        return 0.0
    heaviness = (weights - thin) / (heavy - thin)
    on_box = np.arange(1, 9) % 3 == 0
    stray = (heaviness > 0.5)[..., ~on_box].sum()
    missing = ((heaviness < 0.25) & there[..., 1:-1])[..., on_box].sum()
    if min(stray, missing) == 0:
        return 0.0
    # Light and shade change weights, so no one level need suit the whole grid.
    for level in (0.25, 0.4, 0.55):
        sizes, spans = _regions(heaviness > level)
        whole = sizes == 9
        if (whole & (spans > 9)).sum() >= 2 and whole.sum() >= MIN_REGIONS_IN_BOXES * boxed:
            return 1.0
    walls = heaviness > 0.4
    joined_up = _loose_ends(walls) < MAX_LOOSE_ENDS * walls.sum()
    # Highlighted cells are walled in too, but one or two at a time.
    roomy = (_regions(walls)[0] <= 2).sum() <= 1
    return 0.5 if joined_up and roomy and min(stray, missing) >= MIN_STRAY_EDGES else 0.0


def is_shaded_jigsaw(cells: Pixels) -> bool:
    """Whether the tones of the crops, (9, 9, side, side), form irregular regions."""
    steps = np.stack([_tone_steps(cells), _tone_steps(cells.transpose(1, 0, 3, 2))])
    # Highlights and shaded givens can make a region of nine by chance, but not three.
    return any(_irregular_regions(steps > step) >= 3 for step in SHADE_STEPS)


def _tone_steps(cells: Pixels) -> Floats:
    """The change of tone across each upright inner edge, taken close to it to discount shadows."""
    before = median(cells[:, :-1, 8:-8, -11:-8], 2)
    after = median(cells[:, 1:, 8:-8, 8:11], 2)
    return np.asarray(np.abs(before - after) / (np.maximum(before, after) + 16))


def _loose_ends(walls: Mask) -> int:
    """At how many inner crossings exactly one of the inner edges, (2, 9, 8), is a wall."""
    meeting = walls[:, 1:].astype(int) + walls[:, :-1]
    return int((meeting[0] + meeting[1].T == 1).sum())


def _irregular_regions(walls: Mask) -> int:
    """How many regions have nine cells and are no rectangle."""
    sizes, spans = _regions(walls)
    return int(((sizes == 9) & (spans > 9)).sum())


def _regions(walls: Mask) -> tuple[Integers, Integers]:
    """The cells in each region that inner edges, (2, 9, 8), enclose, and in its bounding box."""
    plan = np.zeros((17, 17), np.uint8)
    plan[::2, ::2] = 1
    plan[::2, 1::2] = ~walls[0]
    plan[1::2, ::2] = ~walls[1].T
    count, labels, extents, _ = cv2.connectedComponentsWithStats(plan, connectivity=4)
    sizes = np.bincount(labels[::2, ::2].ravel(), minlength=count)
    spans = (extents[:, cv2.CC_STAT_WIDTH] + 1) * (extents[:, cv2.CC_STAT_HEIGHT] + 1) // 4
    return sizes[1:], spans[1:]
