"""Place a grid from four corners that the user gives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ocr_sudoku.arrays import Floats
from ocr_sudoku.detection.cells import CELL_SIZE, close_up
from ocr_sudoku.detection.edges import Ink, snap, survey
from ocr_sudoku.detection.finder import find_grids
from ocr_sudoku.detection.findings import GOOD_FIT
from ocr_sudoku.detection.lattice import (
    Lattice,
    Rejection,
    cell_size,
    mesh_from_corners,
    outline_of,
)
from ocr_sudoku.detection.pyramid import reading_view
from ocr_sudoku.detection.skeleton import verify_by_boxes
from ocr_sudoku.detection.structure import verify
from ocr_sudoku.inputs.page import ArrayPage, Page
from ocr_sudoku.results import GridDoubt

# Each round can move a crossing by a third of a cell: enough for a fingertip and a bowed page.
SNAP_ROUNDS = 4
# A grid with a corner further than this from the given one, in cells, is not the one meant.
MAX_SLIP = 0.7


def place_grid(page: Page, corners: Sequence[tuple[float, float]]) -> Lattice:
    """The lattice on the lines between the corners. If they are no Sudoku's, it is in doubt."""
    flat = mesh_from_corners(np.array(corners))
    view = reading_view(page, flat)
    placed = view.from_page(flat)
    near, start = close_up(view.pixels, placed, CELL_SIZE)
    grids, misses = [], []
    for found in _candidates(near, start):
        if isinstance(found, Rejection):
            misses.append(found)
        elif _is_at(found.crossings, start):
            grids.append(found)
            if found.fit >= GOOD_FIT:
                break
    if grids:
        best = max(grids, key=lambda grid: grid.fit)
        moved = placed + (best.crossings - start) * (cell_size(placed) / cell_size(start))
        return replace(best, crossings=view.to_page(moved))
    seen = f": {max(misses, key=lambda miss: miss.cells).reason}" if misses else ""
    doubt = GridDoubt(0.5, f"What lies between the given corners may be no classic Sudoku{seen}.")
    return Lattice(flat, np.zeros((9, 9), bool), has_boxes=False, doubt=doubt)


def _candidates(pixels: Floats, start: Floats) -> Iterator[Lattice | Rejection]:
    """What a search finds there, which follows any bend, and then the lines nearest the mesh."""
    grids, misses = find_grids(ArrayPage(pixels))
    for grid in grids:
        turns = (np.ascontiguousarray(np.rot90(grid.crossings, turn)) for turn in range(4))
        for turn, crossings in enumerate(turns):
            yield replace(grid, crossings=crossings, unlined=np.rot90(grid.unlined, turn))
    yield from (miss for miss in misses if miss.mesh is not None)
    for ink in (Ink(), Ink(light=True), Ink(broken=True)):
        mesh = start
        for _ in range(SNAP_ROUNDS):
            lines = survey(pixels, mesh, ink)
            mesh = snap(lines, lines.threshold())
        yield verify(pixels, mesh, ink)
        if by_boxes := verify_by_boxes(pixels, start, ink):
            yield by_boxes


def _is_at(crossings: Floats, given: Floats) -> bool:
    slips = np.linalg.norm(outline_of(crossings) - outline_of(given), axis=1)
    return bool(slips.max() < MAX_SLIP * cell_size(given))
