"""Propose places where a grid may be: patches of like cells side by side, and large frames."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Integers, Pixels
from ocr_sudoku.detection.lattice import mesh_from_corners, project
from ocr_sudoku.medians import median

# The smallest inside of a cell, in pixels, whose shape can still be told.
MIN_CELL_SIDE = 6
# A digit that touches a line bites into the cell, but not this much of it.
MIN_SOLIDITY = 0.6
# How far, as a share of the perimeter, a bent or rounded cell strays from four straight sides.
CORNER_TOLERANCE = 0.055
# Perspective and bends squeeze a cell, but not beyond this ratio of its sides.
MAX_SQUEEZE = 3.0
# The step to the next cell, in cell insides: thick lines and gaps make it more than 1.
MIN_STEP, MAX_STEP = 0.9, 1.7
# A step this much longer than a cell's shortest crosses the gap to the next puzzle.
MAX_STEP_RATIO = 1.3
# How far off the line of its row a neighbour may be, in cells.
MAX_SIDESTEP = 0.25
# Neighbours differ in area by less than this ratio.
MAX_AREA_RATIO = 1.6
# Fewer cells side by side happen by chance in text.
MIN_PATCH_CELLS = 3
# These bound the work on a page full of texture or graph paper.
MAX_QUADS = 1500
MAX_FRAMES = 6


@dataclass(frozen=True)
class Seed:
    """A mesh that may be all or part of a grid."""

    mesh: Floats
    cells: int  # closed cells seen in it; 0 for a frame that is only supposed to hold cells


def find_seeds(lines: Pixels) -> Iterator[Seed]:
    """Seeds in a mask of line pixels, the best supported first."""
    holes, outlines = _find_quads(lines)
    yield from _patches(holes[:MAX_QUADS])
    frames = np.concatenate([outlines[:MAX_FRAMES], holes[:MAX_FRAMES]])
    for frame in frames:
        sides = np.hypot(*(frame - np.roll(frame, 1, axis=0)).T)
        if sides.min() > max(9 * MIN_CELL_SIDE, sides.max() / MAX_SQUEEZE):
            yield Seed(mesh_from_corners(frame), 0)


def _find_quads(lines: Pixels) -> tuple[Floats, Floats]:
    """Four-sided holes and outlines, each (n, 4, 2), clockwise, largest first."""
    contours, _ = cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    holes, outlines = [], []
    for contour in contours:
        area = cv2.contourArea(contour, True)  # positive for a hole
        if area < MIN_CELL_SIDE**2 and -area < (9 * MIN_CELL_SIDE) ** 2:
            continue
        hull = cv2.convexHull(contour)
        hull_area = cv2.contourArea(hull)
        if abs(area) < MIN_SOLIDITY * hull_area:
            continue
        quad = cv2.approxPolyDP(hull, CORNER_TOLERANCE * cv2.arcLength(hull, True), True)
        if len(quad) == 4 and cv2.contourArea(quad) > 0.75 * hull_area:
            if area > 0:
                holes.append((hull_area, quad))
            else:
                outlines.append((hull_area, quad))
    return _largest_first(holes), _largest_first(outlines)


def _largest_first(quads: list[tuple[float, Integers]]) -> Floats:
    quads.sort(key=lambda entry: -entry[0])
    return np.array([quad for _, quad in quads], np.float32).reshape(-1, 4, 2)


def _patches(quads: Floats) -> Iterator[Seed]:
    centres, axes = _cell_frames(quads)
    links, step = _link_neighbours(centres, axes)
    patches = sorted(_walk(links), key=len, reverse=True)
    for patch in patches:
        if len(patch) < MIN_PATCH_CELLS:
            break
        members = list(patch)
        places = np.array(list(patch.values()))
        pitch = float(median(step[members]))
        mesh = _fit_mesh(places - places.min(axis=0), centres[members], axes[members] * pitch)
        if mesh is not None:
            yield Seed(mesh, len(patch))


def _cell_frames(quads: Floats) -> tuple[Floats, Floats]:
    """Centres (n, 2) and axes (n, 2, 2): the side most to the right, then the one below it."""
    first = (quads[:, 1] - quads[:, 0] + quads[:, 2] - quads[:, 3]) / 2
    second = (quads[:, 3] - quads[:, 0] + quads[:, 2] - quads[:, 1]) / 2
    ratio = np.hypot(*first.T) / np.hypot(*second.T)
    sides = np.stack([first, second, -first, -second], axis=1)
    # Measured from a little off the horizontal, so that a grid at 45 degrees does not tie.
    turn = (sides @ [1, 0.13] / np.hypot(sides[..., 0], sides[..., 1])).argmax(axis=1)
    every = np.arange(len(quads))
    axes = np.stack([sides[every, turn], sides[every, (turn + 1) % 4]], axis=1)
    keep = (ratio < MAX_SQUEEZE) & (ratio > 1 / MAX_SQUEEZE)
    return quads.mean(axis=1)[keep], axes[keep]


def _link_neighbours(centres: Floats, axes: Floats) -> tuple[list[tuple[int, int, int]], Floats]:
    """Links (cell, next cell, 0 for right or 1 for below), and each cell's step in insides."""
    x, y = centres.T
    area = axes[:, 0, 0] * axes[:, 1, 1] - axes[:, 0, 1] * axes[:, 1, 0]
    near = np.square(x - x[:, None]) + np.square(y - y[:, None]) < 4 * area[:, None]
    cell, other = np.nonzero(near)
    inverse = np.linalg.inv(axes)
    shift = centres[other] - centres[cell]
    seen = np.einsum("ni,nij->nj", shift, inverse[cell])
    seen_back = np.einsum("ni,nij->nj", shift, inverse[other])
    alike = np.abs(np.log(area[cell] / area[other])) < np.log(MAX_AREA_RATIO)
    masks = []
    step = np.full(len(centres), MAX_STEP)
    for axis in (0, 1):
        linked = alike.copy()
        for view in (seen, seen_back):
            linked &= (view[:, axis] > MIN_STEP) & (view[:, axis] < MAX_STEP)
            linked &= np.abs(view[:, 1 - axis]) < MAX_SIDESTEP
        for end in (cell, other):
            np.minimum.at(step, end[linked], seen[linked, axis])
        masks.append(linked)
    links = []
    for axis, linked in enumerate(masks):
        linked &= seen[:, axis] < MAX_STEP_RATIO * np.maximum(step[cell], step[other])
        pairs = zip(cell[linked].tolist(), other[linked].tolist(), strict=True)
        links += [(a, b, axis) for a, b in pairs]
    return links, step


def _walk(links: list[tuple[int, int, int]]) -> Iterator[dict[int, tuple[int, int]]]:
    """Each connected patch, as the (column, row) of its cells."""
    neighbours: dict[int, list[tuple[int, int, int]]] = {}
    for cell, other, axis in links:
        neighbours.setdefault(cell, []).append((other, 1 - axis, axis))
        neighbours.setdefault(other, []).append((cell, axis - 1, -axis))
    while neighbours:
        queue = [next(iter(neighbours))]
        patch = {queue[0]: (0, 0)}
        for cell in queue:
            column, row = patch[cell]
            for other, right, down in neighbours.pop(cell):
                if other not in patch:
                    patch[other] = (column + right, row + down)
                    queue.append(other)
        yield patch


def _fit_mesh(places: Integers, centres: Floats, axes: Floats) -> Floats | None:
    """The mesh round a patch: a plane in perspective, bent to pass through the cells."""
    columns, rows = places.max(axis=0) + 1
    offsets = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
    at = (places[:, None] + offsets).reshape(-1, 2)
    corners = (centres[:, None] + (offsets - 0.5) @ axes).reshape(-1, 2)
    homography, _ = cv2.findHomography(at.astype(np.float32), corners.astype(np.float32))
    if homography is None:
        return None
    mesh = project(homography, rows, columns)
    pull = np.zeros((rows + 1, columns + 1, 3), np.float32)
    misses = corners - mesh[at[:, 1], at[:, 0]]
    np.add.at(pull, (at[:, 1], at[:, 0]), np.column_stack([misses, np.ones(len(at))]))
    spread = cv2.GaussianBlur(pull, (7, 7), 0.7, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(mesh + spread[..., :2] / (spread[..., 2:] + 1e-3), np.float32)
