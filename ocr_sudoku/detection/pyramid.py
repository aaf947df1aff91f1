"""A page at the sizes that the search and the reading need."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection.cells import CELL_SIZE, close_up, halve
from ocr_sudoku.detection.lattice import Lattice, Rejection, cell_size, rescale
from ocr_sudoku.inputs.page import Page

# The least long side of each search, in pixels. The last finds a small grid on a broadsheet.
SEARCH_SIZES = (400, 800, 1600)
# With this long a side, the lines of a small solution beside the puzzle can be followed.
FOLLOWING_SIZE = 1000


class View(NamedTuple):
    """The whole page at one size."""

    pixels: Pixels
    scale: Floats  # (x, y) from the page's full size

    @classmethod
    def of(cls, page: Page, pixels: Pixels) -> "View":
        return cls(pixels, np.array(pixels.shape[1::-1]) / page.size)

    def from_page(self, points: Floats) -> Floats:
        return rescale(points, self.scale)

    def to_page(self, points: Floats) -> Floats:
        return rescale(points, 1 / self.scale)

    def lattice_to_page(self, lattice: Lattice) -> Lattice:
        return replace(lattice, crossings=self.to_page(lattice.crossings))

    def rejection_to_page(self, rejection: Rejection) -> Rejection:
        mesh = None if rejection.mesh is None else self.to_page(rejection.mesh)
        return replace(rejection, outline=self.to_page(rejection.outline), mesh=mesh)


def search_views(page: Page) -> Iterator[list[View]]:
    """For each search, its view, and then the finer ones that were decoded on the way."""
    searched = 0
    views: list[View] = []
    for size in SEARCH_SIZES:
        pixels = page.grey(size)
        if not views or views[-1].pixels.shape != pixels.shape:
            views = [View.of(page, pixels)]
            while max(pixels.shape) >= 2 * size and min(pixels.shape) > 1:
                pixels = halve(pixels)
                views.insert(0, View.of(page, pixels))
        views = [view for view in views if max(view.pixels.shape) >= size] or views[-1:]
        if views[0].pixels.size > searched:
            searched = views[0].pixels.size
            yield views
    if max(page.size) < SEARCH_SIZES[0]:
        # Its smallest cells close only with more pixels between their lines and their digits.
        enlarged = cv2.resize(views[0].pixels, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
        yield [View.of(page, enlarged)]


def finest_view(page: Page, decoded: View) -> View:
    """The view in which to follow the smallest cells. It may cost a second decode."""
    if max(decoded.pixels.shape) >= min(FOLLOWING_SIZE, max(page.size)):
        return decoded
    return View.of(page, page.grey(FOLLOWING_SIZE))


def reading_view(page: Page, crossings: Floats, detail: int = CELL_SIZE) -> View:
    """The page with at least `detail` pixels for each cell of this grid, if it has so many."""
    return View.of(page, page.grey(_long_side_for(page, crossings, detail)))


def colour_close_up(
    page: Page, crossings: Floats, detail: int = CELL_SIZE, shrunk_for: int = 0
) -> tuple[Pixels, Floats]:
    """A grid in the page's colours, decoded to `detail` pixels a cell, and its mesh there.

    It is fit to be sampled at that size or, if that is given, at `shrunk_for`.
    """
    view = View.of(page, page.pixels(_long_side_for(page, crossings, detail)))
    return close_up(view.pixels, view.from_page(crossings), shrunk_for or detail)


def _long_side_for(page: Page, crossings: Floats, cell: int) -> int:
    return int(max(page.size) * cell / max(cell_size(crossings), 1))
