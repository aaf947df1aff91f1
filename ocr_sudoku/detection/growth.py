"""Grow a seed along the printed lines until they end."""

from collections import Counter

import numpy as np

from ocr_sudoku.arrays import Floats, Mask, Pixels
from ocr_sudoku.detection.edges import MAX_STRAY, Edges, snap, survey
from ocr_sudoku.detection.evenness import roughness
from ocr_sudoku.detection.lattice import cell_size, extend

# A strip of cells belongs to the grid when this share of the lines runs through it.
MIN_STRIP_SUPPORT = 0.6
# A mesh rougher than this has lost the lines, and will not find them again.
HOPELESS_ROUGHNESS = 0.9
# A mesh whose crossings moved less than this, in cells, has settled. Some never do.
SETTLED, MAX_VISITS = 0.15, 3
# Enough to cross two grids side by side from a seed at one end.
MAX_ROUNDS = 18
# More cells than a 16x16 puzzle or three grids side by side have: graph paper, not worth following.
MAX_CELLS = 300


def grow(pixels: Pixels, mesh: Floats, light_lines: bool) -> Floats | None:
    """The whole ruled rectangle that the mesh is part of, or None if it has no lines."""
    visits: Counter[tuple[int, int, int, int]] = Counter()
    top = left = 0
    for _ in range(MAX_ROUNDS):
        rows, columns = mesh.shape[0] - 1, mesh.shape[1] - 1
        if rows * columns > MAX_CELLS or not 3 < cell_size(mesh) < max(pixels.shape):
            break
        visits[top, left, rows, columns] += 1
        found = survey(pixels, extend(mesh), light_lines)
        threshold = found.window(1, 1, rows, columns).threshold()
        first_row, end_row = _longest_run(_ruled_strips(found.upright, threshold))
        first_column, end_column = _longest_run(_ruled_strips(found.level, threshold))
        rows, columns = end_row - first_row, end_column - first_column
        if min(rows, columns) < 2:
            return None
        kept = found.window(first_row, first_column, rows, columns)
        mesh = snap(kept, threshold)
        if roughness(mesh) > HOPELESS_ROUGHNESS:
            return None
        top, left = top + first_row - 1, left + first_column - 1
        settled = np.abs(mesh - kept.mesh).max() < SETTLED * cell_size(mesh)
        if visits[top, left, rows, columns] >= (1 if settled else MAX_VISITS):
            break
    return mesh


def _ruled_strips(edges: Edges, threshold: float) -> Mask:
    """The strips that the lines of the mesh run through."""
    offset, visible = edges.offset[:, 1:-1], edges.visible[:, 1:-1]
    there = edges.strength[:, 1:-1] > threshold
    # A line counts only where it joins the same line in a neighbouring strip.
    joined = (np.abs(offset[1:] - offset[:-1]) < MAX_STRAY) & there[1:] & there[:-1]
    continuing = np.zeros_like(there)
    continuing[1:] |= joined
    continuing[:-1] |= joined
    lines = np.maximum(visible.sum(axis=1), visible.shape[1] / 2)
    return np.asarray(continuing.sum(axis=1) >= MIN_STRIP_SUPPORT * lines)


def _longest_run(flags: Mask) -> tuple[int, int]:
    best, start = (0, 0), 0
    for index, flag in enumerate(flags.tolist()):
        if not flag:
            start = index + 1
        elif index + 1 - start > best[1] - best[0]:
            best = (start, index + 1)
    return best
