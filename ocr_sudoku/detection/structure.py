"""Test whether a 9x9 mesh lies on the lines of a classic Sudoku."""

import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection.boxes import has_boxes, is_shaded_jigsaw, jigsaw_chance
from ocr_sudoku.detection.cells import CELL_SIZE, close_up, cut_cells
from ocr_sudoku.detection.covers import MIN_RULED_STRIP, unlined_cells
from ocr_sudoku.detection.edges import Survey, snap, survey
from ocr_sudoku.detection.evenness import USUAL_ROUGHNESS, roughness
from ocr_sudoku.detection.lattice import Lattice, Rejection, cell_sides, outline_of
from ocr_sudoku.detection.sides import is_all_in_place, refit_sides
from ocr_sudoku.results import GridDoubt

# With fewer of its inner edges there, a mesh is not a grid; with fewer than the second, in doubt.
MIN_SUPPORT, SURE_SUPPORT = 0.7, 0.8
# Without box lines to vouch for it, a mesh could lie on the strokes of any table.
MIN_SUPPORT_WITHOUT_BOXES = 0.85
# Away from a fold, the step from one cell to the next changes by less than this share.
MAX_ROUGHNESS = 0.5
# Snapping would smooth a mesh that is rougher than this off its lines.
CURLED = 0.4
# Without boxes to vouch for it, a grid with cells this oblong is a table.
MAX_TABLE_SQUEEZE = 1.7
# A whole border counts for this much of the fit: nothing else holds the outer cells in place.
BORDER_WORTH = 0.25


def verify(pixels: Pixels, mesh: Floats, light_lines: bool) -> Lattice | Rejection:
    """Settle the mesh on its lines, at the size that cells are read at, and test it."""
    near, near_mesh = close_up(pixels, mesh, CELL_SIZE)
    found = survey(near, near_mesh, light_lines)
    threshold = found.threshold()
    width, height = cell_sides(mesh)
    settled, found, unevenness = _settle(near, found, light_lines, threshold)
    mesh = mesh + (settled - near_mesh) * (width / cell_sides(near_mesh)[0])
    outline = outline_of(mesh)

    there = np.stack([edges.on_line(threshold) for edges in found.directions])
    visible = np.stack([edges.visible for edges in found.directions])
    support = there[..., 1:-1].sum() / max(1, visible[..., 1:-1].sum())
    boxed = has_boxes(found)
    if support < (MIN_SUPPORT if boxed else MIN_SUPPORT_WITHOUT_BOXES):
        return Rejection(outline, "too few of the lines of a 9x9 grid")
    if unevenness > MAX_ROUGHNESS:
        return Rejection(outline, "lines that are too uneven for a 9x9 grid")
    if not boxed and _is_subdivided(near, near_mesh, light_lines, threshold):
        return Rejection(outline, "a grid with more than 9 rows or columns", 81)
    if not boxed and max(width / height, height / width) > MAX_TABLE_SQUEEZE:
        return Rejection(outline, "a table with oblong cells and no 3x3 boxes", 81)
    jigsaw = jigsaw_chance(found, there)
    if jigsaw == 1 or (not boxed and is_shaded_jigsaw(cut_cells(near, near_mesh))):
        return Rejection(outline, "a jigsaw Sudoku, whose regions are not 3x3 boxes", 81, sure=True)

    cut_off = bool((there[:, [0, -1], 1:-1].mean(axis=2) < MIN_RULED_STRIP).any())
    # A border need not be printed, but one that is should lie on the mesh from end to end.
    borders = there[..., [0, -1]].mean(axis=1)
    astray = BORDER_WORTH * (1 - borders[borders > 0.5]).sum()
    fit = float(support - astray - max(0, unevenness - USUAL_ROUGHNESS))
    return Lattice(mesh, unlined_cells(found), boxed, fit, cut_off, _doubt(support, jigsaw))


def _settle(
    pixels: Pixels, found: Survey, light_lines: bool, threshold: float
) -> tuple[Floats, Survey, float]:
    """The mesh on its lines, their survey, and its roughness but for strips in a fold."""
    if roughness(found.mesh) > CURLED and has_boxes(found) and is_all_in_place(found, threshold):
        return found.mesh, found, roughness(found.mesh[1:-1, 1:-1])
    snapped = snap(found, threshold)
    if refitted := refit_sides(pixels, found, light_lines, threshold):
        return refitted.mesh, refitted, roughness(snapped)
    return snapped, found, roughness(snapped)


def _doubt(support: float, jigsaw: float) -> GridDoubt | None:
    if jigsaw:
        reason = "The heavy lines do not follow the 3x3 boxes, so this may be a jigsaw Sudoku."
        return GridDoubt(jigsaw, reason)
    if support < SURE_SUPPORT:
        return GridDoubt(
            round(float(SURE_SUPPORT - support) / (SURE_SUPPORT - MIN_SUPPORT) / 2, 4),
            "Many of the grid's lines cannot be seen, so cells may be hidden or misplaced. "
            "A sharper picture, with even light on the whole grid, would help.",
        )
    return None


def _is_subdivided(pixels: Pixels, mesh: Floats, light_lines: bool, threshold: float) -> bool:
    """Whether lines also run through the cells, as when a mesh takes every other line."""
    between = survey(pixels, (mesh[:-1, :-1] + mesh[1:, 1:]) / 2, light_lines)
    return any(
        (edges.strength > 2 * threshold).mean() > SURE_SUPPORT for edges in between.directions
    )
