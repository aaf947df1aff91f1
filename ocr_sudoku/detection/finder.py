"""Search a page for grids, coarse to fine, and stop as soon as more search could not matter."""

from dataclasses import replace

import cv2

from ocr_sudoku.arrays import Floats
from ocr_sudoku.detection.edges import has_light_lines
from ocr_sudoku.detection.growth import MAX_CELLS, grow
from ocr_sudoku.detection.lattice import (
    Lattice,
    Rejection,
    cell_size,
    contains,
    outline_of,
    subdivide,
)
from ocr_sudoku.detection.lines import LINE_STYLES, LineStyle, line_mask
from ocr_sudoku.detection.pyramid import SEARCH_SIZES, View, reading_view, search_views
from ocr_sudoku.detection.seeds import find_seeds
from ocr_sudoku.detection.structure import verify
from ocr_sudoku.detection.windows import find_windows, touches_frame
from ocr_sudoku.inputs.page import Page

# Lines are followed in a finer view when cells have fewer pixels than this.
MIN_FOLLOWED_CELL = 16
# With cells this large, in searched pixels, no grid of a like size can have been too small to see.
COMFORTABLE_CELL = 20
# A lattice that fits worse than this is kept only until a better one is found.
GOOD_FIT = 0.9
# A title that touches a frame drags its corner away, so a lattice from a frame must fit better.
FRAME_HANDICAP = 0.09
# Further searches, after a good grid is found, for the sake of a poor one or a near miss.
MAX_SECOND_LOOKS = 3
# This bounds the time spent on a page with many things that are nearly grids.
MAX_FAILED_SEEDS = 6
# Once a grid is found, a patch with fewer cells is not worth following.
MIN_CELLS_OF_FURTHER_SEED = 8
# Where far too many cells were found before, only a puzzle lying on top has this many closed.
MIN_CELLS_ON_GRAPH_PAPER = 30
# More closed cells in one patch than a Sudoku and its keypad have.
MIN_CELLS_OF_LARGER_GRID = 92
# A smaller ruled rectangle is not worth a mention.
MIN_REJECTED_STRIPS = 3


def find_grids(page: Page, thorough: bool = False) -> tuple[list[Lattice], list[Rejection]]:
    """The page's 9x9 grids and its near misses. `thorough` looks for the smallest ones too."""
    search = _Search(page)
    patience = MAX_SECOND_LOOKS
    for views in search_views(page):
        # Only print is small enough on its page to need the finest search, and print is dark.
        finest = max(views[0].pixels.shape) >= SEARCH_SIZES[-1]
        for style in LINE_STYLES[:1] if finest else LINE_STYLES:
            search.run(views, style)
            whole = [cell_size(grid.crossings) for grid in search.grids if not grid.cut_off]
            largest = max(whole, default=0) * views[0].scale[0]
            if largest > COMFORTABLE_CELL and not thorough:
                if patience == 0 or not search.has_loose_ends():
                    return search.grids, search.standing_rejections()
                patience -= 1
    return search.grids, search.standing_rejections()


class _Search:
    """What has been found on one page so far, in its full-size pixels."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.grids: list[Lattice] = []
        self._rejections: list[Rejection] = []

    def run(self, views: list[View], style: LineStyle) -> None:
        followed: list[Floats] = []
        failures = 0
        for seed in find_seeds(line_mask(views[0].pixels, style)):
            start = views[0].to_page(seed.mesh)
            centre = start.mean(axis=(0, 1))
            if seed.cells and (
                failures >= MAX_FAILED_SEEDS
                or (self.grids and seed.cells < MIN_CELLS_OF_FURTHER_SEED)
                or any(contains(outline, centre) for outline in followed)
            ):
                continue
            if self._is_settled(centre):
                continue
            if seed.cells < MIN_CELLS_ON_GRAPH_PAPER and self._is_on_graph_paper(centre):
                continue
            cell = cell_size(start)
            view = next((v for v in views if cell * v.scale[0] >= MIN_FOLLOWED_CELL), views[-1])
            start = view.from_page(start)
            light_lines = (
                has_light_lines(view.pixels, start) if style.light is None else style.light
            )
            mesh = grow(view.pixels, start, light_lines)
            if mesh is not None and mesh.shape == start.shape == (4, 4, 2):
                # These may be the boxes of a grid whose cell lines are faint.
                mesh = grow(view.pixels, subdivide(start, 3), light_lines)
            before = len(self.grids)
            if mesh is not None:
                followed.append(view.to_page(outline_of(mesh)))
                self._examine(view, mesh, light_lines, seed.cells)
            failures += len(self.grids) == before

    def standing_rejections(self) -> list[Rejection]:
        """The near misses, largest first, that no grid or larger near miss has replaced."""
        standing = []
        outlines = [outline_of(grid.crossings) for grid in self.grids]
        for rejection in sorted(self._rejections, key=lambda miss: (not miss.sure, -miss.cells)):
            if not any(contains(outline, rejection.outline.mean(axis=0)) for outline in outlines):
                outlines.append(rejection.outline)
                standing.append(rejection)
        return standing

    def has_loose_ends(self) -> bool:
        """Whether a large grid fits poorly, or a large near miss may yet prove to be a grid."""
        loose = [outline_of(grid.crossings) for grid in self.grids if grid.fit < GOOD_FIT]
        loose += [m.outline for m in self.standing_rejections() if not m.cut_off and m.cells < 81]
        largest = max(cv2.contourArea(outline_of(grid.crossings)) for grid in self.grids)
        return any(cv2.contourArea(outline) > largest / 4 for outline in loose)

    def _is_settled(self, point: Floats) -> bool:
        settled = [outline_of(grid.crossings) for grid in self.grids if grid.fit >= GOOD_FIT]
        settled += [rejection.outline for rejection in self._rejections if rejection.sure]
        return any(contains(outline, point) for outline in settled)

    def _is_on_graph_paper(self, point: Floats) -> bool:
        large = [miss.outline for miss in self._rejections if miss.cells > MAX_CELLS / 2]
        return any(contains(outline, point) for outline in large)

    def _examine(self, view: View, mesh: Floats, light_lines: bool, closed: int) -> None:
        windows = find_windows(view.pixels, mesh, light_lines)
        for window in windows:
            self._verify(view.to_page(window), light_lines, 0 if closed else FRAME_HANDICAP)
        rows, columns = mesh.shape[0] - 1, mesh.shape[1] - 1
        if not windows and min(rows, columns) >= MIN_REJECTED_STRIPS:
            cut_off = max(rows, columns) <= 9 and touches_frame(mesh, view.pixels.shape)
            at_least = "at least " if rows * columns > MAX_CELLS else ""
            reason = f"a grid of {at_least}{rows} rows and {columns} columns"
            outline = view.to_page(outline_of(mesh))
            sure = min(rows, columns) > 9 and closed >= MIN_CELLS_OF_LARGER_GRID
            self._rejections.append(Rejection(outline, reason, rows * columns, cut_off, sure))

    def _verify(self, crossings: Floats, light_lines: bool, handicap: float) -> None:
        centre = crossings.mean(axis=(0, 1))
        if self._is_settled(centre):
            return
        view = reading_view(self._page, crossings)
        found = verify(view.pixels, view.from_page(crossings), light_lines)
        if isinstance(found, Rejection):
            self._rejections.append(replace(found, outline=view.to_page(found.outline)))
            return
        found = replace(found, crossings=view.to_page(found.crossings), fit=found.fit - handicap)
        rivals = [grid for grid in self.grids if contains(outline_of(grid.crossings), centre)]
        if all(found.fit > rival.fit for rival in rivals):
            self.grids = [grid for grid in self.grids if grid not in rivals]
            self.grids.append(found)
