"""Test whether a 9x9 mesh lies on the lines of a classic Sudoku."""

import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection.boxes import has_boxes
from ocr_sudoku.detection.cells import CELL_SIZE, close_up, cut_cells
from ocr_sudoku.detection.clarity import SKIPPED_STRENGTH, finer_lines, stands_clear
from ocr_sudoku.detection.covers import MIN_RULED_STRIP, unlined_cells
from ocr_sudoku.detection.edges import SETTLED, Ink, snap, survey
from ocr_sudoku.detection.evenness import USUAL_ROUGHNESS, has_uneven_strips, roughness
from ocr_sudoku.detection.jigsaw import is_shaded_jigsaw, jigsaw_chance
from ocr_sudoku.detection.kinds import Kind
from ocr_sudoku.detection.lattice import Lattice, Rejection, cell_sides, cell_size, outline_of
from ocr_sudoku.detection.sides import is_all_in_place, refit_sides
from ocr_sudoku.results import GridDoubt

# With fewer of its inner edges there, a mesh is not a grid; with fewer than the second, in doubt.
MIN_SUPPORT, SURE_SUPPORT = 0.7, 0.8
# Without box lines or closed cells to vouch for it, a mesh could lie on the strokes of any table.
MIN_SUPPORT_WITHOUT_BOXES = 0.85
# Unless every line is in place, the step from one cell to the next changes by less than this share.
MAX_ROUGHNESS = 0.5
# A mesh that is less rough than this has no strip in a fold or under a cover.
EVEN = 0.1
# Without boxes to vouch for it, a grid with cells this oblong is a table.
MAX_TABLE_SQUEEZE = 1.7
# A whole border counts for this much of the fit: nothing else holds the outer cells in place.
BORDER_WORTH = 0.25
# Where whole strips are uneven, roughness counts only this much against the fit.
DRAWN_LENIENCE = 0.3
# Lines within the cells may be squared paper's, or show that these cells are the boxes of smaller
# grids. This much less of a fit has the search look closer.
SUBDIVIDED_HANDICAP = 0.35


def verify(pixels: Pixels, mesh: Floats, ink: Ink, traced: bool = False) -> Lattice | Rejection:
    """Settle the mesh on its lines, at the size that cells are read at, and test it.

    A `traced` mesh was laid over closed cells nearly everywhere, and may be very uneven.
    """
    near, near_mesh = close_up(pixels, mesh, CELL_SIZE)
    found = survey(near, near_mesh, ink)
    threshold = found.threshold()
    width, height = cell_sides(mesh)
    drawn = traced and has_uneven_strips(mesh)
    settled = snap(found, threshold, smooth=not drawn)
    if np.abs(settled - near_mesh).max() > SETTLED * cell_size(near_mesh):
        found = survey(near, settled, ink)
        settled = snap(found, threshold, smooth=not drawn)
    unevenness = roughness(settled)
    in_place = is_all_in_place(found, threshold)
    if not (in_place and unevenness < EVEN) and (refitted := refit_sides(near, found, threshold)):
        settled, found = refitted.mesh, refitted
    mesh = mesh + (settled - near_mesh) * (width / cell_sides(near_mesh)[0])

    there = np.array([edges.on_line(threshold) for edges in found.directions])
    visible = np.array([edges.visible for edges in found.directions])
    support = there[..., 1:-1].sum() / max(1, visible[..., 1:-1].sum())
    boxed = has_boxes(found)
    finer = finer_lines(near, found)
    if support < (MIN_SUPPORT if boxed or traced else MIN_SUPPORT_WITHOUT_BOXES):
        return Rejection(outline_of(mesh), "too few of the lines of a 9x9 grid")
    if ink.broken and not (boxed and stands_clear(found) and not has_uneven_strips(settled)):
        return Rejection(outline_of(mesh), "strokes that do not line up as a 9x9 grid")
    if unevenness > MAX_ROUGHNESS and not (drawn or in_place):
        return Rejection(outline_of(mesh), "lines that are too uneven for a 9x9 grid")
    if finer > SKIPPED_STRENGTH and not boxed:
        return Rejection(outline_of(mesh), "some of the lines of a finer grid")
    if not boxed and max(width / height, height / width) > MAX_TABLE_SQUEEZE:
        return Rejection.of(mesh, Kind.TABLE)
    jigsaw = jigsaw_chance(found, there, boxed)
    if jigsaw == 1 or (not boxed and is_shaded_jigsaw(cut_cells(near, near_mesh))):
        return Rejection.of(mesh, Kind.JIGSAW)

    cut_off = bool((there[:, [0, -1], 1:-1].mean(axis=2) < MIN_RULED_STRIP).any())
    # A border need not be printed, but one that is should lie on the mesh from end to end.
    borders = there[..., [0, -1]].mean(axis=1)
    astray = BORDER_WORTH * (1 - borders[borders > 0.5]).sum()
    rough = max(0, min(unevenness, MAX_ROUGHNESS) - USUAL_ROUGHNESS) * (
        DRAWN_LENIENCE if drawn else 1
    )
    fit = support - astray - rough - SUBDIVIDED_HANDICAP * (finer > 0)
    return Lattice(mesh, unlined_cells(found), boxed, float(fit), cut_off, _doubt(support, jigsaw))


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
