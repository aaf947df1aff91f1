"""Search a page for grids, coarse to fine, and stop as soon as more search could not matter."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.grid.cells import CELL_SIZE, halve
from ocr_sudoku.grid.edges import has_light_lines
from ocr_sudoku.grid.growth import grow
from ocr_sudoku.grid.lattice import (
    Lattice,
    Rejection,
    cell_size,
    contains,
    outline_of,
    rescale,
    subdivide,
)
from ocr_sudoku.grid.lines import LINE_STYLES, LineStyle, line_mask
from ocr_sudoku.grid.seeds import find_seeds
from ocr_sudoku.grid.structure import verify
from ocr_sudoku.grid.windows import find_windows, touches_frame
from ocr_sudoku.inputs.page import Page

# The least long side of each search, in pixels. The last finds a small grid on a broadsheet.
SEARCH_SIZES = (400, 800, 1600)
# With cells this large, in searched pixels, no grid of a like size can have been too small to see.
COMFORTABLE_CELL = 20
# A lattice that fits worse than this is kept only until a better one is found.
GOOD_FIT = 0.9
# This bounds the time spent on a page with many things that are nearly grids.
MAX_FAILED_SEEDS = 6
# Once a grid is found, a patch with fewer cells is not worth following.
MIN_CELLS_OF_FURTHER_SEED = 8
# More closed cells in one patch than a Sudoku and its keypad have.
MIN_CELLS_OF_LARGER_GRID = 92
# A smaller ruled rectangle is not worth a mention.
MIN_REJECTED_STRIPS = 3


def find_grids(page: Page, thorough: bool = False) -> tuple[list[Lattice], list[Rejection]]:
    """The page's 9x9 grids and its near misses. `thorough` looks for the smallest ones too."""
    search = _Search(page)
    for pixels in _pyramid(page):
        for style in LINE_STYLES:
            search.run(pixels, style)
            whole = [cell_size(grid.crossings) for grid in search.grids if not grid.cut_off]
            largest = max(whole, default=0) * max(pixels.shape) / max(page.size)
            if largest > COMFORTABLE_CELL and not thorough and not search.has_loose_ends():
                return search.grids, search.standing_rejections()
    return search.grids, search.standing_rejections()


def detail_for(page: Page, crossings: Floats) -> tuple[Pixels, Floats]:
    """The page with enough pixels to read this grid, and their (x, y) scale from full size."""
    pixels = page.grey(int(max(page.size) * CELL_SIZE / max(cell_size(crossings), 1)))
    return pixels, _scale_of(pixels, page)


def _scale_of(pixels: Pixels, page: Page) -> Floats:
    return np.array(pixels.shape[::-1]) / page.size


def _pyramid(page: Page) -> Iterator[Pixels]:
    searched = 0
    for size in SEARCH_SIZES:
        pixels = page.grey(size)
        while max(pixels.shape) >= 2 * size and min(pixels.shape) > 1:
            pixels = halve(pixels)
        if max(pixels.shape) > searched:
            searched = max(pixels.shape)
            yield pixels


class _Search:
    """What has been found on one page so far, in its full-size pixels."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.grids: list[Lattice] = []
        self._rejections: list[Rejection] = []

    def run(self, pixels: Pixels, style: LineStyle) -> None:
        to_page = 1 / _scale_of(pixels, self._page)
        followed: list[Floats] = []
        failures = 0
        for seed in find_seeds(line_mask(pixels, style)):
            centre = seed.mesh.mean(axis=(0, 1))
            if seed.cells and (
                failures >= MAX_FAILED_SEEDS
                or (self.grids and seed.cells < MIN_CELLS_OF_FURTHER_SEED)
                or any(contains(outline, centre) for outline in followed)
            ):
                continue
            if self._is_settled(rescale(centre, to_page)):
                continue
            light_lines = has_light_lines(pixels, seed.mesh)
            mesh = grow(pixels, seed.mesh, light_lines)
            if mesh is not None and mesh.shape == seed.mesh.shape == (4, 4, 2):
                # These may be the boxes of a grid whose cell lines are faint.
                mesh = grow(pixels, subdivide(seed.mesh, 3), light_lines)
            before = len(self.grids)
            if mesh is not None:
                followed.append(outline_of(mesh))
                self._examine(pixels, mesh, light_lines, seed.cells)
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

    def _examine(self, pixels: Pixels, mesh: Floats, light_lines: bool, closed: int) -> None:
        to_page = 1 / _scale_of(pixels, self._page)
        windows = find_windows(pixels, mesh, light_lines)
        for window in windows:
            self._verify(rescale(window, to_page), light_lines)
        rows, columns = mesh.shape[0] - 1, mesh.shape[1] - 1
        if not windows and min(rows, columns) >= MIN_REJECTED_STRIPS:
            cut_off = max(rows, columns) <= 9 and touches_frame(mesh, pixels.shape)
            reason = f"a grid of {rows} rows and {columns} columns"
            if cut_off:
                reason += " at the edge of the picture"
            outline = rescale(outline_of(mesh), to_page)
            sure = min(rows, columns) > 9 and closed >= MIN_CELLS_OF_LARGER_GRID
            self._rejections.append(Rejection(outline, reason, rows * columns, cut_off, sure))

    def _verify(self, crossings: Floats, light_lines: bool) -> None:
        centre = crossings.mean(axis=(0, 1))
        if self._is_settled(centre):
            return
        pixels, scale = detail_for(self._page, crossings)
        found = verify(pixels, rescale(crossings, scale), light_lines)
        if isinstance(found, Rejection):
            self._rejections.append(replace(found, outline=rescale(found.outline, 1 / scale)))
            return
        rivals = [grid for grid in self.grids if contains(outline_of(grid.crossings), centre)]
        if all(found.fit > rival.fit for rival in rivals):
            self.grids = [grid for grid in self.grids if grid not in rivals]
            self.grids.append(replace(found, crossings=rescale(found.crossings, 1 / scale)))
