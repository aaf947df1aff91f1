"""Find the heavier lines that make boxes."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ocr_sudoku.arrays import Floats, Mask
from ocr_sudoku.detection.edges import Edges, Survey
from ocr_sudoku.detection.filters import quantile
from ocr_sudoku.detection.lattice import strips_of
from ocr_sudoku.detection.medians import median

BOX_LINES = [3, 6]
THIN_LINES = [1, 2, 4, 5, 7, 8]
# Box lines are this much heavier than the others, where they can be told apart at all.
MIN_BOX_CONTRAST = 1.25
# The dashes of a Killer's cages add weight to its thin lines, but leave box lines this much darker.
MIN_BOX_DARKNESS = 1.5
# Three strips with less than this share of the whole grid's contrast lie beside the grid.
MIN_BAND_CONTRAST = 0.3
# A box with fewer of its inner edges on lines is bare paper.
MIN_RULED_BOX = 0.5
# Box lines end at the border. Ruling and a neighbour's lines have under this share of their ink.
MAX_INK_BEYOND = 0.7


def _box_contrast(edges: Edges, measure: Floats) -> float:
    """How much more of a measure the box lines among ten have than the thin ones."""
    weights = np.sort(measure, axis=0)[3:-2].mean(axis=0).tolist()
    shown = (edges.visible.sum(axis=0) > 4).tolist()
    heavy = [weights[line] for line in BOX_LINES if shown[line]]
    thin = sorted(weights[line] for line in THIN_LINES if shown[line])
    return min(heavy) / (thin[len(thin) // 2] + 1e-3) if heavy and thin else 0.0


def has_boxes(found: Survey) -> bool:
    """Whether every third line of a 9x9 mesh is heavier, or at least darker."""
    return all(_box_contrast(e, e.weight) > MIN_BOX_CONTRAST for e in found.directions) or all(
        _box_contrast(e, e.strength) > MIN_BOX_DARKNESS for e in found.directions
    )


def runs_on(edges: Edges) -> bool:
    """Whether both box lines go on beyond a side, as they do in part of something larger.

    The edges are those of a 9x9 mesh with a ring of cells round it.
    """
    lines = edges.window(np.s_[:], np.s_[4:8:3])
    # Each line against itself: in part of a Sudoku, one of the two may be a true box line.
    beyond = (lines.weight * lines.visible)[[0, -1]] > MAX_INK_BEYOND * median(lines.weight[1:-1].T)
    return bool(beyond.all(axis=1).any())


def boxed_places(found: Survey) -> list[tuple[int, int]]:
    """Each (top, left) in a mesh from which nine strips each way make nine whole boxes."""
    if min(strips_of(found.mesh)) < 9:
        return []
    boxed = _boxed_one_way(found.upright) & _boxed_one_way(found.level).T
    threshold = found.threshold()
    upright, level = (_ruled_boxes(edges, threshold) for edges in found.directions)
    ruled = sliding_window_view(upright + level.T >= 2 * MIN_RULED_BOX, (7, 7))[..., ::3, ::3]
    return [(top, left) for top, left in np.argwhere(boxed & ruled.all(axis=(2, 3))).tolist()]


def _boxed_one_way(edges: Edges) -> Mask:
    """For each place of a grid, whether its box lines of this direction are heavy all along."""
    by_band = median(sliding_window_view(edges.weight, 3, axis=0))
    weights = sliding_window_view(by_band, (7, 10))[:, :, ::3]
    contrast = weights[..., BOX_LINES] / (median(weights[..., THIN_LINES])[..., None] + 1e-3)
    whole = median(contrast.swapaxes(2, 3)).min(axis=2)
    weakest_band = contrast.mean(axis=3).min(axis=2)
    in_every_band = weakest_band - 1 > MIN_BAND_CONTRAST * (np.minimum(whole, 2) - 1)
    return np.asarray((whole > MIN_BOX_CONTRAST) & in_every_band)


def _ruled_boxes(edges: Edges, threshold: float) -> Floats:
    """For each place of a box, the share of its inner edges of this direction that are there."""
    there = (edges.strength > threshold) | ~edges.visible
    return np.asarray(sliding_window_view(there[:, 1:-1], (3, 2)).mean(axis=(2, 3)))


def box_sides(edges: Edges) -> set[int]:
    """Each number of strips after which the inner lines are always heavier, or darker."""
    number = np.arange(1, edges.weight.shape[1] - 1)
    return {
        side
        for lines in (median(measure.T)[1:-1] for measure in (edges.weight, edges.strength))
        for side in range(2, (len(lines) + 1) // 2 + 1)
        if lines[number % side == 0].min()
        > MIN_BOX_CONTRAST * quantile(lines[number % side > 0], 0.75) + 1e-3
    }
