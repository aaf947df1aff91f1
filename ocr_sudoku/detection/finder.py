"""Search a page for grids, coarse to fine, and stop as soon as more search could not matter."""

from collections.abc import Iterator
from itertools import chain

from ocr_sudoku.detection.findings import POOR_FIT, Findings
from ocr_sudoku.detection.lattice import Lattice, Rejection, cell_size
from ocr_sudoku.detection.lines import ANY_EDGE, BOLD, BROKEN, CRISP, DARK, LIGHT, LineStyle
from ocr_sudoku.detection.look import Look
from ocr_sudoku.detection.pyramid import SEARCH_SIZES, View, search_views
from ocr_sudoku.inputs.page import Page

# With cells this large, in searched pixels, no grid of a like size can have been too small to see.
COMFORTABLE_CELL = 20
# Further looks, after a good grid is found, for the sake of a poor one or a near miss.
MAX_SECOND_LOOKS = 4


def find_grids(page: Page, thorough: bool = False) -> tuple[list[Lattice], list[Rejection]]:
    """The page's 9x9 grids and its near misses. `thorough` looks for the smallest ones too."""
    findings = Findings()
    patience = MAX_SECOND_LOOKS
    for views, style in _looks(page, findings):
        Look(page, views, style, findings).run()
        whole = (grid for grid in findings.grids if not grid.cut_off and grid.fit >= POOR_FIT)
        largest = max((cell_size(grid.crossings) for grid in whole), default=0)
        if largest * views[0].scale[0] > COMFORTABLE_CELL and not thorough:
            if patience == 0 or not findings.has_loose_ends():
                break
            patience -= 1
    return findings.outcome()


def _looks(page: Page, findings: Findings) -> Iterator[tuple[list[View], LineStyle]]:
    """Each size and way of looking, the likeliest first."""
    seen_without_ruling = 0.0  # the scale of the last look for bold lines
    searches = search_views(page)
    for number, views in enumerate(searches):
        if findings.grids and views[0].scale[0] > 1 and not findings.has_loose_ends():
            return
        yield views, DARK
        if findings.is_all_paper:
            yield from _looks_for_drawings(chain([views], searches), findings)
            return
        # Only print is small enough on its page to need the finest search, and print is dark.
        finest = max(views[0].pixels.shape) >= SEARCH_SIZES[-1]
        if len(findings.grids) > 1 and not findings.has_loose_ends():
            continue  # The grids of one page are printed alike.
        if not finest:
            yield views, ANY_EDGE
            yield views, LIGHT
        # Squared paper hides only what is drawn on it, in cells no smaller than its squares.
        if number and findings.has_loose_ends(paper=False):
            yield views, CRISP
        is_coarse = findings.smallest_square() * seen_without_ruling < COMFORTABLE_CELL
        if findings.has_loose_ends(paper=is_coarse):
            yield views, BOLD
            seen_without_ruling = views[0].scale[0]
        if (number == 0 and not findings.grids) or (
            not finest and findings.has_loose_ends(paper=False)
        ):
            yield views, BROKEN


def _looks_for_drawings(
    searches: Iterator[list[View]], findings: Findings
) -> Iterator[tuple[list[View], LineStyle]]:
    """A look for bold lines at each size, until the squares of the paper are plain to see."""
    for views in searches:
        yield views, BOLD
        if findings.smallest_square() * views[0].scale[0] >= COMFORTABLE_CELL:
            return
