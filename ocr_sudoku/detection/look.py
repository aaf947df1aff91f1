"""One look at a page, at one size and for one style of line: follow each seed to what it is."""

import math
from dataclasses import replace

import cv2

from ocr_sudoku.arrays import Floats
from ocr_sudoku.detection.boxes import boxed_places, runs_on
from ocr_sudoku.detection.clarity import finer_lines
from ocr_sudoku.detection.edges import WIDE, Ink, Survey, survey
from ocr_sudoku.detection.findings import FAIR_FIT, POOR_FIT, Findings
from ocr_sudoku.detection.growth import MAX_CELLS, grow
from ocr_sudoku.detection.kinds import Kind
from ocr_sudoku.detection.lattice import (
    Lattice,
    Rejection,
    cell_size,
    centre_of,
    contains,
    extend,
    flattened,
    outline_of,
    shared_area,
    strips_of,
    subdivide,
)
from ocr_sudoku.detection.lines import LineStyle, line_mask
from ocr_sudoku.detection.naming import identify
from ocr_sudoku.detection.paper import is_bare_all_over
from ocr_sudoku.detection.pyramid import View, finest_view, reading_view
from ocr_sudoku.detection.seeds import MIN_CELL_SIDE, Seed, find_seeds
from ocr_sudoku.detection.skeleton import verify_by_boxes
from ocr_sudoku.detection.structure import verify
from ocr_sudoku.detection.tiling import tile
from ocr_sudoku.detection.windows import find_windows
from ocr_sudoku.inputs.page import Page

# Lines are followed in a finer view when cells have fewer pixels than this.
MIN_FOLLOWED_CELL = 16
# A title that touches a frame drags its corner away, so a lattice from a frame must fit better.
FRAME_HANDICAP = 0.09
# With this much less of a fit, even a perfect lattice does not settle its place.
GUESS_HANDICAP = 0.11
# A patch with this many closed cells is no accident, and is always followed.
STRONG_PATCH = 30
# With this many, they trace the whole grid.
TRACED_PATCH = 64
# A patch of nine boxes that fits this well has nothing to gain from growing.
PERFECT_FIT = 0.96
# A frame that is this much filled by traced cells holds nothing else.
FILLED_FRAME = 0.93
# After this many failures in a row, weaker patches are not, and likewise frames.
MAX_FAILED_SEEDS = 6
# Once a grid is found, a patch with fewer cells is not worth following.
MIN_CELLS_OF_FURTHER_SEED = 8
# A smaller ruled rectangle is not worth a mention.
MIN_REJECTED_STRIPS = 3


class Look:
    """`views` are the one to search, and then finer ones. What is found goes to `findings`."""

    def __init__(self, page: Page, views: list[View], style: LineStyle, findings: Findings) -> None:
        self._page, self._views, self._style, self._findings = page, views, style, findings
        self._followed: list[Floats] = []
        self._traced: list[Floats] = []  # those of them whose cells were nearly all closed
        self._failures = {True: 0, False: 0}  # in a row, for patches and for frames

    def run(self) -> None:
        searched = self._views[0]
        for seed in find_seeds(line_mask(searched.pixels, self._style), self._style.bold):
            seed = Seed(searched.to_page(seed.mesh), seed.cells)
            if self._is_worth_following(seed):
                failures = self._failures[seed.cells > 0]
                self._failures[seed.cells > 0] = 0 if self._follow(seed) else failures + 1

    def _is_worth_following(self, seed: Seed) -> bool:
        centre, findings = centre_of(seed.mesh), self._findings
        if seed.cells < STRONG_PATCH and self._failures[seed.cells > 0] >= MAX_FAILED_SEEDS:
            return False
        if 0 < seed.cells < STRONG_PATCH and (
            (findings.grids and seed.cells < MIN_CELLS_OF_FURTHER_SEED)
            or any(contains(outline, centre) for outline in self._followed)
            or (not self._style.bold and findings.is_in_large_mesh(centre))
        ):
            return False
        if not seed.cells and any(_is_frame_of(seed.mesh, outline) for outline in self._traced):
            return False
        if not (seed.cells or self._style.bold) and findings.is_round_paper(seed.mesh):
            return False
        if seed.cells > MAX_CELLS and findings.is_known_paper(seed.mesh):
            return False
        if seed.cells > 81:  # It may span several grids, of which only some are known.
            return not all(map(findings.is_settled, seed.mesh[2::5, 2::5].reshape(-1, 2)))
        return not findings.is_settled(centre)

    def _follow(self, seed: Seed) -> bool:
        """Whether the seed led to a grid."""
        strips, centre = strips_of(seed.mesh), centre_of(seed.mesh)
        view = self._view_for(seed.mesh)
        ink = self._style.ink(view.pixels, view.from_page(seed.mesh))
        whole = None
        if strips == (9, 9) and seed.cells >= STRONG_PATCH:
            whole = self._verify(seed.mesh, ink, traced=seed.cells >= TRACED_PATCH)
            if isinstance(whole, Lattice) and whole.has_boxes and whole.fit >= PERFECT_FIT:
                return self._findings.add_grid(whole)

        kept = False
        if grown := grow(view.pixels, view.from_page(seed.mesh), ink):
            mesh = view.to_page(grown.mesh)
            self._followed.append(outline_of(mesh))
            if seed.cells >= max(STRONG_PATCH, TRACED_PATCH / 81 * math.prod(strips_of(mesh))):
                self._traced.append(outline_of(mesh))
            if strips == strips_of(mesh) == (3, 3) or finer_lines(view.pixels, grown):
                kept = self._follow_as_boxes(mesh, ink, seed.cells)
            # Grain can pass for finer lines, so only a grid on them rules out the mesh itself.
            if not (kept and self._findings.has_grid_within(outline_of(mesh))):
                kept |= self._divide(view, grown, seed.cells)
        # Growth also follows lines that overshoot, and loses those that are very uneven.
        is_no_larger = not grown or max(strips_of(grown.mesh)) <= 10
        if isinstance(whole, Lattice) and seed.cells >= TRACED_PATCH and is_no_larger:
            kept |= self._findings.add_grid(whole)
        may_be_boxes = strips == (3, 3) and not self._findings.is_known_paper(seed.mesh)
        if (may_be_boxes or strips == (9, 9)) and not self._findings.is_sound(centre):
            kept |= self._try_box_lines(subdivide(seed.mesh, 9 // strips[0]), ink)
        return kept

    def _view_for(self, mesh: Floats) -> View:
        cell = cell_size(mesh)
        fine_enough = (view for view in self._views if cell * view.scale[0] >= MIN_FOLLOWED_CELL)
        return next(fine_enough, None) or finest_view(self._page, self._views[-1])

    def _follow_as_boxes(self, boxes: Floats, ink: Ink, closed: int) -> bool:
        """Take the cells of a mesh for the boxes of grids whose own lines are faint or fine."""
        mesh = subdivide(boxes, 3)
        view = self._view_for(mesh)
        if cell_size(mesh) * view.scale[0] < MIN_CELL_SIDE:
            return False
        grown = grow(view.pixels, view.from_page(mesh), Ink(ink.light, ink.broken))
        return grown is not None and self._divide(view, grown, closed)

    def _divide(self, view: View, grown: Survey, closed: int) -> bool:
        """Keep each grid in a ruled rectangle, and name the rest. Whether there was a new grid."""
        mesh, ink, strips = grown.mesh, grown.ink, strips_of(grown.mesh)
        framed = not closed
        tiles: list[Floats] = []
        if max(strips) >= WIDE and boxed_places(grown):
            tiles, remainders = tile(survey(view.pixels, extend(mesh), ink), view.pixels.shape)
        kept = [self._keep(view.to_page(each), ink, framed, len(tiles)) for each in tiles]
        for other in remainders if tiles else [mesh]:
            windows = find_windows(view.pixels, other, ink)
            # In a long mesh that could not be tiled, a window may lie across two grids.
            company = int(max(strips_of(other)) < WIDE)
            kept += [self._keep(view.to_page(each), ink, framed, company) for each in windows]
            if not windows and min(strips_of(other)) >= MIN_REJECTED_STRIPS:
                refused = identify(view.pixels, other, ink, closed)
                self._findings.add_rejection(view.rejection_to_page(refused))
                if refused.kind is Kind.SQUARED_PAPER and not (tiles or self._style.bold):
                    self._findings.is_all_paper |= is_bare_all_over(view.pixels, grown)
        return any(kept)

    def _keep(self, crossings: Floats, ink: Ink, framed: bool, company: int) -> bool:
        """Whether this is a new grid, or a better place for a known one."""
        if self._findings.confirm(crossings, company):
            return False
        found = self._verify(crossings, ink)
        if isinstance(found, Rejection):
            self._findings.add_rejection(found)
            return False
        if framed and ink.light and not found.has_boxes:
            return False  # The paper between rows of print passes for light lines.
        if company <= 1 and found.fit < POOR_FIT and self._is_part_of_more(found.crossings, ink):
            self._findings.add_rejection(Rejection.of(found.crossings, Kind.UNCLEAR))
            return False
        handicap = max(FRAME_HANDICAP * framed, GUESS_HANDICAP * (not company))
        kept = self._findings.add_grid(replace(found, fit=found.fit - handicap), company)
        if kept and found.has_boxes and found.fit < FAIR_FIT:
            # Small digits or a title may have dragged part of it off its lines.
            self._try_box_lines(flattened(found.crossings), ink)
        return kept

    def _is_part_of_more(self, crossings: Floats, ink: Ink) -> bool:
        """Whether the boxes go on both ways, as they do if they are the cells of a larger grid."""
        view = self._view_for(crossings)
        wider = survey(view.pixels, extend(view.from_page(crossings)), ink)
        return all(map(runs_on, wider.directions))

    def _verify(self, crossings: Floats, ink: Ink, traced: bool = False) -> Lattice | Rejection:
        view = reading_view(self._page, crossings)
        found = verify(view.pixels, view.from_page(crossings), ink, traced)
        if isinstance(found, Rejection):
            return view.rejection_to_page(found)
        return view.lattice_to_page(found)

    def _try_box_lines(self, crossings: Floats, ink: Ink) -> bool:
        # Most such guesses are wrong, and are not worth a finer decode.
        view = reading_view(self._page, crossings, MIN_FOLLOWED_CELL)
        found = verify_by_boxes(view.pixels, view.from_page(crossings), ink)
        return found is not None and self._findings.add_grid(view.lattice_to_page(found))


def _is_frame_of(frame: Floats, outline: Floats) -> bool:
    around = outline_of(frame)
    areas = cv2.contourArea(around), cv2.contourArea(outline)
    return shared_area(around, outline) * min(areas) > FILLED_FRAME * max(areas)
