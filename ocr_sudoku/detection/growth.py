"""Grow a seed along the printed lines until they end."""

from collections import Counter

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ocr_sudoku.arrays import Floats, Mask, Pixels
from ocr_sudoku.detection.boxes import boxed_places
from ocr_sudoku.detection.clarity import LOOSELY_CLEAR, stands_clear
from ocr_sudoku.detection.edges import MAX_STRAY, SETTLED, WIDE, Edges, Ink, Survey, snap, survey
from ocr_sudoku.detection.evenness import roughness
from ocr_sudoku.detection.lattice import cell_size, extend, strips_of

# A strip of cells belongs to the grid when this share of the lines runs through it.
MIN_STRIP_SUPPORT = 0.6
# A mesh rougher than this has lost the lines, and will not find them again.
HOPELESS_ROUGHNESS = 0.9
# Some meshes never settle.
MAX_VISITS = 3
# Enough to cross two grids side by side from a seed at one end.
MAX_ROUNDS = 18
# More cells than a 16x16 puzzle has. Without boxes, that is graph paper and not worth following.
MAX_CELLS = 300
# With boxes it is a page of grids that touch, whose seeds in a finer view need only this many more.
MAX_LARGE_ROUNDS = 3
# In a wide mesh, a strip also belongs when one grid's worth of lines side by side run through it.
LINES_OF_ONE_GRID = 8


def grow(pixels: Pixels, mesh: Floats, ink: Ink) -> Survey | None:
    """The whole ruled rectangle that the mesh is part of, or None if it has no lines.

    The survey's mesh is on the lines. Its edges were measured just before the last move.
    """
    visits: Counter[tuple[int, int, int, int]] = Counter()
    top = left = large_rounds = 0
    grown = None
    for _ in range(MAX_ROUNDS):
        rows, columns = strips_of(mesh)
        if not 3 < cell_size(mesh) < max(pixels.shape):
            break
        visits[top, left, rows, columns] += 1
        found = survey(pixels, extend(mesh), ink)
        threshold = found.window(1, 1, rows, columns).threshold()
        first_row, end_row = _longest_run(_ruled_strips(found.upright, threshold))
        first_column, end_column = _longest_run(_ruled_strips(found.level, threshold))
        rows, columns = end_row - first_row, end_column - first_column
        if min(rows, columns) < 2:
            return None
        kept = found.window(first_row, first_column, rows, columns)
        if ink.broken and not stands_clear(kept, LOOSELY_CLEAR):
            return None  # Any text has pieces of lines.
        mesh = snap(kept, threshold)
        grown, large = kept._replace(mesh=mesh), rows * columns > MAX_CELLS
        large_rounds += large
        if large and (large_rounds > MAX_LARGE_ROUNDS or len(boxed_places(kept)) < 2):
            break
        if not large and roughness(mesh) > HOPELESS_ROUGHNESS:
            return None
        top, left = top + first_row - 1, left + first_column - 1
        settled = large or np.abs(mesh - kept.mesh).max() < SETTLED * cell_size(mesh)
        if visits[top, left, rows, columns] >= (1 if settled else MAX_VISITS):
            break
    return grown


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
    ruled = continuing.sum(axis=1) >= MIN_STRIP_SUPPORT * lines
    if continuing.shape[1] > WIDE:
        side_by_side = sliding_window_view(continuing, LINES_OF_ONE_GRID, axis=1).sum(axis=2)
        ruled |= side_by_side.max(axis=1) == LINES_OF_ONE_GRID
    return np.asarray(ruled)


def _longest_run(flags: Mask) -> tuple[int, int]:
    best, start = (0, 0), 0
    for index, flag in enumerate(flags.tolist()):
        if not flag:
            start = index + 1
        elif index + 1 - start > best[1] - best[0]:
            best = (start, index + 1)
    return best
