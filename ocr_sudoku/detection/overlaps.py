"""Refuse grids that share boxes: together they are one puzzle, such as a Samurai."""

from collections.abc import Sequence

import cv2
import numpy as np

from ocr_sudoku.detection.kinds import Kind
from ocr_sudoku.detection.lattice import (
    Lattice,
    Rejection,
    cell_size,
    mesh_from_corners,
    outline_of,
    shared_area,
)

# The grids of such a puzzle share from one to four of their nine boxes.
MIN_SHARED, MAX_SHARED = 0.08, 0.55
# A Samurai has five, of which one may have been missed.
SAMURAI_GRIDS = (4, 5)


def separate_overlaps(grids: Sequence[Lattice]) -> tuple[list[Lattice], list[Rejection]]:
    """The grids that share no box with another, and a refusal for each group of the rest."""
    outlines = {grid: outline_of(grid.crossings) for grid in grids}
    groups: list[list[Lattice]] = []
    for grid, outline in outlines.items():
        joined = [
            group
            for group in groups
            if any(shared_area(outline, outlines[other]) > MIN_SHARED for other in group)
        ]
        groups = [group for group in groups if group not in joined]
        groups.append([grid, *(other for group in joined for other in group)])
    alone = [group[0] for group in groups if len(group) == 1]
    return alone, [_refuse(group) for group in groups if len(group) > 1]


def _refuse(group: Sequence[Lattice]) -> Rejection:
    corners = np.concatenate([outline_of(grid.crossings) for grid in group])
    around = cv2.minAreaRect(corners)
    cell = float(np.mean([cell_size(grid.crossings) for grid in group]))
    strips = 3 * round(sum(around[1]) / 6 / cell)
    kind = Kind.SAMURAI if len(group) in SAMURAI_GRIDS else Kind.OVERLAPPING
    return Rejection.of(mesh_from_corners(cv2.boxPoints(around), strips), kind)
