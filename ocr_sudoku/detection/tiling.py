"""Divide a large mesh among the Sudokus in it: those that touch, or one drawn on squared paper.

Boxes repeat every three strips, so a grid also seems to lie across any two that touch. The true
ones are those that leave no box over, or that share only corners, as in a Samurai.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Mask
from ocr_sudoku.detection.boxes import boxed_places
from ocr_sudoku.detection.edges import Survey
from ocr_sudoku.detection.lattice import extend

Place = tuple[int, int]  # the top row and left column of a grid

# A thing beside the grids with fewer rows or columns is a keypad or a caption.
MIN_REMAINDER = 3
# A grid's place is ruled all over when this share of its cells in the picture is.
MIN_RULED_TILE = 0.9
# With more of the next strip in the picture than this, its lines would have been seen.
NEAR_FRAME = 0.9


def tile(found: Survey, picture: tuple[int, ...]) -> tuple[list[Floats], list[Floats]]:
    """The 9x9 meshes of the grids, and the meshes of whatever else is ruled.

    The survey takes in a ring of cells round the mesh. `picture` is the shape of its pixels.
    """
    places = boxed_places(found)
    if not places:
        return [], []
    ruled = ruled_cells(found)
    chosen = [
        at for group in _overlapping_groups(places) for at in _choose(found, group, ruled, picture)
    ]
    if not chosen:
        return [], []
    taken = _cover(chosen, ruled.shape)
    # Two borders side by side share one line of the mesh, so each grid's inside places its own.
    insides = (
        found.mesh[top + 1 : top + 9, left + 1 : left + 9] for top, left in sorted(set(chosen))
    )
    grids = [extend(inside) for inside in insides]
    return grids, list(_remainders(found.mesh, ruled & ~taken, taken))


def _overlapping_groups(places: Sequence[Place]) -> Iterator[list[Place]]:
    corners = np.array(places)
    overlap = (np.abs(corners - corners[:, None]) < 9).all(axis=2)
    waiting = np.ones(len(places), bool)
    while waiting.any():
        group = overlap[waiting.argmax()]
        while (wider := overlap[group].any(axis=0)).sum() > group.sum():
            group = wider
        waiting &= ~group
        yield [places[index] for index in np.flatnonzero(group).tolist()]


def _choose(
    found: Survey, group: list[Place], ruled: Mask, picture: tuple[int, ...]
) -> list[Place]:
    """The places that lie side by side and account for all the boxes. Empty if none do."""
    steps = ((abs(a - c), abs(b - d)) for (a, b), (c, d) in combinations(group, 2))
    if all(min(step) > 0 or max(step) >= 12 for step in steps):
        return group
    phases = defaultdict(list)
    for top, left in group:
        phases[top % 9, left % 9].append((top, left))
    boxed = _cover(group, ruled.shape)
    if len(group) > 2:  # Where the ruling goes on, so may the grids.
        boxed |= _in_runs(_beside(boxed) & ~boxed & ruled & _visible_cells(found))
    for chosen in sorted(phases.values(), key=lambda places: -_support(found, places)):
        top, left = chosen[0]
        over = np.argwhere(boxed & ~_cover(chosen, ruled.shape)) - (top, left)
        tiles = {(top + row * 9, left + column * 9) for row, column in (over // 9).tolist()}
        # One grid among many may have lost its box lines, and any may be cut off by the picture.
        whole = [at for at in tiles if _is_whole(at, ruled)] if len(chosen) > 2 else []
        if all(at in whole or _is_cut_off(found.mesh, at, ruled, picture) for at in tiles):
            return chosen + whole
    return []


def _support(found: Survey, places: list[Place]) -> float:
    """How many of the edges of these grids lie on lines."""
    threshold = found.threshold()
    windows = (found.window(top, left, 9, 9) for top, left in places)
    return sum(float(e.on_line(threshold).sum()) for window in windows for e in window.directions)


def _is_whole(place: Place, ruled: Mask) -> bool:
    cells = ruled[_cells_at(place)]
    return cells.size == 81 and bool(cells.mean() >= MIN_RULED_TILE)


def _is_cut_off(mesh: Floats, place: Place, ruled: Mask, picture: tuple[int, ...]) -> bool:
    """Whether the grid at this place is ruled as far as it goes, and then leaves the picture."""
    top, left = place
    part = mesh[max(0, top) : top + 10, max(0, left) : left + 10]
    return touches_frame(part, picture) and bool(ruled[_cells_at(place)].mean() >= MIN_RULED_TILE)


def touches_frame(mesh: Floats, picture: tuple[int, ...]) -> bool:
    """Whether the picture ends just beyond a side across which the mesh is short of nine."""
    wider = extend(mesh, NEAR_FRAME)
    outside = np.asarray(((wider < 0) | (wider >= np.array(picture[::-1]))).any(axis=2))
    return any(
        len(lines) - 3 < 9 and max(lines[0].mean(), lines[-1].mean()) > 0.4
        for lines in (outside, outside.T)
    )


def ruled_cells(found: Survey) -> Mask:
    """The cells with a line on at least three sides."""
    threshold = found.threshold()
    upright, level = ((e.on_line(threshold) | ~e.visible).astype(int) for e in found.directions)
    return np.asarray(upright[:, 1:] + upright[:, :-1] + (level[:, 1:] + level[:, :-1]).T >= 3)


def _visible_cells(found: Survey) -> Mask:
    return np.asarray(found.upright.visible[:, 1:] & found.upright.visible[:, :-1])


def _beside(cells: Mask) -> Mask:
    return np.asarray(cv2.dilate(cells.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0)


def _in_runs(cells: Mask) -> Mask:
    """Those of the cells that are among a whole grid's length of them in a row or a column."""
    runs = (np.ones(shape, np.uint8) for shape in ((1, 9), (9, 1)))
    opened = [
        cv2.morphologyEx(cells.astype(np.uint8), cv2.MORPH_OPEN, run, borderValue=(0,))
        for run in runs
    ]
    return np.asarray(opened[0] + opened[1] > 0)


def _remainders(mesh: Floats, left_over: Mask, taken: Mask) -> Iterator[Floats]:
    """The ruled parts beside the grids. The squared paper round a grid is not one."""
    square = np.ones((MIN_REMAINDER, MIN_REMAINDER), np.uint8)
    filled = cv2.morphologyEx(left_over.astype(np.uint8), cv2.MORPH_CLOSE, square) & ~taken
    solid = cv2.morphologyEx(filled, cv2.MORPH_OPEN, square, borderValue=(0,))
    _, _, extents, _ = cv2.connectedComponentsWithStats(solid, connectivity=4)
    for left, top, columns, rows, _ in extents[1:].tolist():
        if not taken[top : top + rows, left : left + columns].any():
            yield mesh[top : top + rows + 1, left : left + columns + 1]


def _cells_at(place: Place) -> tuple[slice, slice]:
    top, left = place
    return np.s_[max(0, top) : top + 9, max(0, left) : left + 9]


def _cover(places: Sequence[Place], shape: tuple[int, ...]) -> Mask:
    cover = np.zeros(shape, bool)
    for place in places:
        cover[_cells_at(place)] = True
    return cover
