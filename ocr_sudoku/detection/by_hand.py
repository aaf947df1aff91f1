"""Place a grid from four corners that the user gives."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ocr_sudoku.detection.cells import CELL_SIZE, close_up
from ocr_sudoku.detection.edges import snap, survey
from ocr_sudoku.detection.lattice import Lattice, cell_size, mesh_from_corners
from ocr_sudoku.detection.pyramid import reading_view
from ocr_sudoku.detection.structure import verify
from ocr_sudoku.inputs.page import Page
from ocr_sudoku.results import GridDoubt

# Each round can move a crossing by a third of a cell: enough for a fingertip and a bowed page.
SNAP_ROUNDS = 3


def place_grid(page: Page, corners: Sequence[tuple[float, float]]) -> Lattice:
    """The lattice on the lines between the corners. If they are no Sudoku's, it is in doubt."""
    flat = mesh_from_corners(np.array(corners))
    view = reading_view(page, flat)
    placed = view.from_page(flat)
    near, start = close_up(view.pixels, placed, CELL_SIZE)
    misses = []
    for light_lines in (False, True):
        mesh = start
        for _ in range(SNAP_ROUNDS):
            lines = survey(near, mesh, light_lines)
            mesh = snap(lines, lines.threshold())
        moved = placed + (mesh - start) * (cell_size(placed) / cell_size(start))
        found = verify(view.pixels, moved, light_lines)
        if isinstance(found, Lattice):
            return replace(found, crossings=view.to_page(found.crossings))
        misses.append(found)
    seen = max(misses, key=lambda miss: miss.cells).reason
    doubt = GridDoubt(0.5, f"What lies between the given corners may be no classic Sudoku: {seen}.")
    return Lattice(flat, np.zeros((9, 9), bool), has_boxes=False, doubt=doubt)
