"""Tell lines with bare paper between them from text, texture and finer ruling."""

import numpy as np

from ocr_sudoku.arrays import Pixels
from ocr_sudoku.detection.edges import BESIDE_LINE, MIN_STRENGTH, SAMPLES, Edges, Survey, survey
from ocr_sudoku.detection.filters import quantile
from ocr_sudoku.detection.lattice import cell_size
from ocr_sudoku.detection.medians import median

# Beside a line there is less than this share of its ink. Text and texture have as much everywhere.
MAX_INK_BESIDE = 0.25
# The words of a table, or lines that a mesh is not yet on, may bring that to this share.
LOOSELY_CLEAR = 0.55
# Finer lines run through more than this share of the cells, both ways.
MIN_SUBDIVIDED = 0.7
# In a cell of fewer pixels, a blurred digit is all that could look like one.
MIN_DIVISIBLE_CELL = 14
# Where the mesh lies on box lines, those of the cells have at least this share of their strength.
MIN_FINER_STRENGTH = 0.14
# A mesh skips lines when this share of its cells has one of this strength, even one way only.
MIN_SKIPPING, SKIPPED_STRENGTH = 0.4, 0.5


def stands_clear(found: Survey, most_beside: float = MAX_INK_BESIDE) -> bool:
    """Whether the lines have bare paper beside them."""
    middle, beside = SAMPLES // 2, round(BESIDE_LINE * SAMPLES)
    for edges in found.directions:
        usual = median(edges.profiles[:, 1:-1].transpose(2, 0, 1), 2)
        flanks = usual[[middle - 1 - beside, middle + beside]]
        if flanks.max() >= most_beside * usual[middle - 1 : middle + 1].max():
            return False
    return True


def finer_lines(pixels: Pixels, found: Survey) -> float:
    """The strength of lines that run through the cells, as a share of the mesh's own. 0 if none.

    They run on from each cell to the next, as no digit does.
    """
    if cell_size(found.mesh) < MIN_DIVISIBLE_CELL:
        return 0.0
    own = max(found.thin_strength(), 1e-3)
    faint, strong = (
        max(2 * MIN_STRENGTH, MIN_FINER_STRENGTH * own),
        max(2 * MIN_STRENGTH, SKIPPED_STRENGTH * own),
    )
    if found.ink.broken or max(_split_share(e, faint) for e in found.directions) <= MIN_SKIPPING:
        return 0.0
    both_ways = all(_split_share(edges, faint) > MIN_SUBDIVIDED for edges in found.directions)
    one_way = any(_split_share(edges, strong) > MIN_SKIPPING for edges in found.directions)
    if not (both_ways or one_way):
        return 0.0
    between = survey(pixels, (found.mesh[:-1, :-1] + found.mesh[1:, 1:]) / 2, found.ink)
    most, many = (
        np.array([quantile(edges.strength, 1 - share) for edges in between.directions])
        for share in (MIN_SUBDIVIDED, MIN_SKIPPING)
    )
    return float(many.max() if many.max() > strong else most.min() * (most.min() > faint)) / own


def _split_share(edges: Edges, threshold: float) -> float:
    """The share of the cells with a stroke through their middle third."""
    sixth = SAMPLES // 6 + 1
    middles = np.maximum(edges.profiles[:, :-1, -sixth:], edges.profiles[:, 1:, :sixth])
    return np.count_nonzero(middles.max(axis=2) > threshold) / middles[..., 0].size
