"""Tell jigsaws and small Sudokus among what the search for classic grids found and refused."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from ocr_sudoku.arrays import Floats
from ocr_sudoku.detection.cells import CELL_SIZE, close_up
from ocr_sudoku.detection.covers import unlined_cells
from ocr_sudoku.detection.edges import Ink, has_light_lines, snap, survey
from ocr_sudoku.detection.evenness import roughness
from ocr_sudoku.detection.kinds import Kind
from ocr_sudoku.detection.lattice import (
    Lattice,
    Rejection,
    cell_size,
    centre_of,
    contains,
    mesh_from_corners,
    outline_of,
    strips_of,
)
from ocr_sudoku.detection.layouts.areas import read_areas
from ocr_sudoku.detection.lines import DARK, LIGHT, line_mask
from ocr_sudoku.detection.pyramid import reading_view, search_views
from ocr_sudoku.detection.seeds import find_seeds
from ocr_sudoku.detection.structure import MAX_ROUGHNESS, MIN_SUPPORT
from ocr_sudoku.inputs.page import Page
from ocr_sudoku.options import Variant
from ocr_sudoku.sudoku.layout import CLASSIC, USUAL_BOXES

# Each moves a crossing by up to a third of a cell.
SNAP_ROUNDS = 3
# So many of a page's largest frames are tried.
MAX_FRAMES = 4
# In cells.
LARGEST_SMALL = 36

_VAGUE = (Kind.TABLE, Kind.FRAGMENT)
_SURELY_OTHER = (Kind.OTHER_SIZE, Kind.CROSSWORD, Kind.KAKURO, Kind.SAMURAI, Kind.OVERLAPPING)


def sort_out(
    page: Page, lattices: list[Lattice], rejections: list[Rejection], variant: Variant
) -> tuple[list[Lattice], list[Rejection]]:
    """The grids that this variant reads, and the refusals, with the other Sudokus named."""
    found = [with_regions_checked(page, lattice, variant) for lattice in lattices]
    refused = []
    for miss in rejections:
        is_jigsaw = miss.kind is Kind.JIGSAW
        if miss.mesh is not None and (other := other_sudoku(page, miss.mesh, is_jigsaw)):
            found.append(other)
        else:
            refused.append(miss)
    if _may_hide_others(found, refused, variant):
        for other in _search_frames(page, found, refused):
            outline = outline_of(other.crossings)
            found = [each for each in found if not contains(outline, centre_of(each.crossings))]
            refused = [each for each in refused if not contains(outline, each.outline.mean(axis=0))]
            found.append(other)
    kinds = [(lattice, unwanted_kind(lattice, variant)) for lattice in found]
    named = [Rejection.of(lattice.crossings, kind) for lattice, kind in kinds if kind]
    return [lattice for lattice, kind in kinds if not kind], named + refused


def with_regions_checked(page: Page, lattice: Lattice, variant: Variant) -> Lattice:
    """Hues, or regions that are nearly boxes, can pass for a classic grid."""
    # A grid that runs out of the picture cannot show its regions, and keeps its doubt.
    if variant == "classic" and (lattice.cut_off or (lattice.has_boxes and not lattice.doubt)):
        return lattice
    areas = read_areas(page, lattice.crossings, is_jigsaw=variant == "jigsaw")
    if areas and areas.layout.regions:
        return replace(lattice, has_boxes=True, is_jigsaw=True, doubt=None)
    return lattice


def other_sudoku(page: Page, mesh: Floats, is_jigsaw: bool = False) -> Lattice | None:
    """The lattice of a mesh that was refused, if boxes or regions show it to be a Sudoku's."""
    size, columns = strips_of(mesh)
    if size != columns or size not in USUAL_BOXES or not (lattice := _settle(page, mesh)):
        return None
    areas = read_areas(page, lattice.crossings, is_jigsaw)
    # Boxes do not undo the refusal of a 9x9 grid, unless it was for having none.
    if not areas or (areas.layout == CLASSIC and not is_jigsaw):
        return None
    return replace(lattice, is_jigsaw=areas.layout.regions is not None)


def other_sudoku_in(page: Page, corners: Floats, is_jigsaw: bool = False) -> Lattice | None:
    """As `other_sudoku`, of whichever size lies on the lines between four corners."""
    meshes = (mesh_from_corners(corners, size) for size in sorted(USUAL_BOXES, reverse=True))
    return next(filter(None, (other_sudoku(page, mesh, is_jigsaw) for mesh in meshes)), None)


def unwanted_kind(lattice: Lattice, variant: Variant) -> Kind | None:
    """What the grid is, if this variant does not read such grids."""
    if variant == "jigsaw" and not lattice.is_jigsaw:
        return Kind.NO_REGIONS
    if variant == "classic" and lattice.size != CLASSIC.size:
        return Kind.OTHER_SIZE
    return Kind.JIGSAW if variant == "classic" and lattice.is_jigsaw else None


def _may_hide_others(found: list[Lattice], refused: list[Rejection], variant: Variant) -> bool:
    if any(miss.kind is Kind.SQUARED_PAPER for miss in refused):
        return False
    if all(lattice.doubt for lattice in found):
        return True
    return variant != "classic" and any(miss.kind in _VAGUE for miss in refused)


def _search_frames(page: Page, found: list[Lattice], refused: list[Rejection]) -> Iterator[Lattice]:
    """The search for classic grids may lose its way in a small one, or in strong colours."""
    known = [outline_of(lattice.crossings) for lattice in found if not lattice.doubt]
    large = (miss for miss in refused if miss.cells > LARGEST_SMALL)
    known += [miss.outline for miss in large if miss.kind in _SURELY_OTHER]
    view = next(search_views(page))[0]
    for style in (DARK, LIGHT):
        seeds = find_seeds(line_mask(view.pixels, style), drawn=False)
        for seed in islice((seed for seed in seeds if not seed.cells), MAX_FRAMES):
            frame = view.to_page(outline_of(seed.mesh))
            if not any(contains(outline, frame.mean(axis=0)) for outline in known) and (
                other := other_sudoku_in(page, frame)
            ):
                known.append(frame)
                yield other


def _settle(page: Page, mesh: Floats) -> Lattice | None:
    """The mesh on its lines, if enough of them are there."""
    view = reading_view(page, mesh)
    placed = view.from_page(mesh)
    near, start = close_up(view.pixels, placed, CELL_SIZE)
    ink, settled = Ink(has_light_lines(near, start)), start
    for _ in range(SNAP_ROUNDS):
        lines = survey(near, settled, ink)
        settled = snap(lines, lines.threshold())
    support = np.mean([edges.on_line(lines.threshold())[:, 1:-1] for edges in lines.directions])
    if support < MIN_SUPPORT or roughness(settled) > MAX_ROUGHNESS:
        return None
    moved = placed + (settled - start) * (cell_size(placed) / cell_size(start))
    return Lattice(view.to_page(moved), unlined_cells(lines), has_boxes=True)
