"""What a search has found on a page so far, and which finds overrule which."""

import cv2

from ocr_sudoku.arrays import Floats
from ocr_sudoku.detection.growth import MAX_CELLS
from ocr_sudoku.detection.kinds import Kind
from ocr_sudoku.detection.lattice import (
    Lattice,
    Rejection,
    cell_size,
    centre_of,
    contains,
    outline_of,
    shared_area,
    strips_of,
)
from ocr_sudoku.detection.overlaps import MAX_SHARED, MIN_SHARED, separate_overlaps

# A lattice that fits worse than this is kept only until a better one is found.
GOOD_FIT = 0.9
# One that fits this well is no accident, even where it overlaps another.
FAIR_FIT = 0.8
# One that fits worse than this may lie across smaller grids, or on the grain of the paper.
POOR_FIT = 0.66
# Box lines in their places count for this much fit, between two lattices of one grid.
BOXES_WORTH = 0.15
# A grid across two others shares more than the first of these with one. Its own shares the second.
ACROSS, SAME_PLACE = 0.28, 0.8
# In perspective, the squares of one sheet differ in size by less than this share.
SAME_RULING = 0.2
# A thing with under this share of another's area is of a lesser order: a box, or a grid in a page.
LESSER = 0.25

_OTHER_SUDOKUS = (Kind.JIGSAW, Kind.OTHER_SIZE)
_OTHER_PUZZLES = (Kind.CROSSWORD, Kind.KAKURO, Kind.CHESSBOARD)


class Findings:
    """Grids and refusals, in the page's full-size pixels."""

    def __init__(self) -> None:
        self._grids: dict[Lattice, Floats] = {}  # with their outlines
        self._company: dict[Lattice, int] = {}
        self._rejections: list[Rejection] = []
        self.is_all_paper = False  # the whole page is squared paper, and nothing lies on it

    @property
    def grids(self) -> list[Lattice]:
        return list(self._grids)

    def add_grid(self, grid: Lattice, company: int = 1) -> bool:
        """Keep it unless a better one is in its place, and say whether it was kept.

        `company` is the number of grids in its mesh. Where grids touch, part of their mesh may
        show one across two of them, and a larger part knows better.
        """
        outline = outline_of(grid.crossings)
        rivals = []
        for rival, other in self._grids.items():
            shared = shared_area(outline, other)
            if shared <= MIN_SHARED:
                continue
            lead = company - self._company[rival]
            if (
                _is_fair(grid, rival)
                and lead
                and shared > ACROSS
                and not _is_same(outline, other)
                and _is_alike(outline, other)
            ):
                is_better = lead > 0
            elif _is_fair(grid, rival) and shared <= MAX_SHARED:
                continue
            else:
                is_better = _is_better(grid, rival)
            if not is_better:
                return False
            rivals.append(rival)
        for rival in rivals:
            company = max(company, self._company.pop(rival))
            del self._grids[rival]
        self._grids[grid], self._company[grid] = outline, company
        return True

    def add_rejection(self, rejection: Rejection) -> None:
        self._rejections.append(rejection)

    def confirm(self, crossings: Floats, company: int) -> bool:
        """Whether a well-fitting grid is known in this place. It now has this company too."""
        outline = outline_of(crossings)
        for grid, other in self._grids.items():
            if _is_same(outline, other):
                self._company[grid] = max(company, self._company[grid])
                return grid.fit >= GOOD_FIT
        return False

    def is_settled(self, point: Floats) -> bool:
        """Whether no other look at this place can change what it is."""
        return any(
            grid.fit >= GOOD_FIT and contains(outline, point)
            for grid, outline in self._grids.items()
        ) or any(_is_sure(miss) and contains(miss.outline, point) for miss in self._rejections)

    def is_sound(self, point: Floats) -> bool:
        """Whether this place is settled, or has a grid that all its lines vouch for."""
        return self.is_settled(point) or any(
            grid.is_whole and grid.fit >= FAIR_FIT and contains(outline, point)
            for grid, outline in self._grids.items()
        )

    def has_grid_within(self, outline: Floats) -> bool:
        """Whether this holds a grid that does not fit poorly."""
        return any(
            grid.fit >= POOR_FIT and contains(outline, centre_of(grid.crossings))
            for grid in self._grids
        )

    def is_in_large_mesh(self, point: Floats) -> bool:
        """Whether this lies on squared paper, or among grids that could not yet be told apart."""
        large = (miss for miss in self._rejections if miss.cells > MAX_CELLS)
        return any(contains(miss.outline, point) for miss in large)

    def is_known_paper(self, mesh: Floats) -> bool:
        """Whether this mesh is more of the ruling of squared paper that was already seen."""
        return any(
            miss.kind is Kind.SQUARED_PAPER
            and miss.mesh is not None
            and abs(cell_size(miss.mesh) / cell_size(mesh) - 1) < SAME_RULING
            and shared_area(miss.outline, outline_of(mesh))
            * min(1, miss.cells / mesh[1:, 1:, 0].size)
            > SAME_PLACE
            for miss in self._rejections
        )

    def is_round_paper(self, frame: Floats) -> bool:
        """Whether this frame holds little but squared paper that was already seen."""
        outline = outline_of(frame)
        return any(_is_same(outline, outline_of(paper)) for paper in self._papers())

    def smallest_square(self) -> float:
        """The side of the finest ruling of squared paper, or 0 if there is none."""
        return min(map(cell_size, self._papers()), default=0)

    def _papers(self) -> list[Floats]:
        papers = (miss for miss in self._rejections if miss.kind is Kind.SQUARED_PAPER)
        return [miss.mesh for miss in papers if miss.mesh is not None]

    def outcome(self) -> tuple[list[Lattice], list[Rejection]]:
        """The grids that stand alone, and the refusals."""
        grids, overlaps = separate_overlaps(self.grids)
        return grids, overlaps + self._standing_rejections()

    def _standing_rejections(self) -> list[Rejection]:
        """The refusals, surest and largest first, that no grid or better refusal has replaced."""
        standing = []
        outlines = list(self._grids.values())
        for miss in sorted(self._rejections, key=_standing, reverse=True):
            if not any(_overlap(outline, miss.outline) for outline in outlines):
                outlines.append(miss.outline)
                standing.append(miss)
        return standing

    def has_loose_ends(self, paper: bool = True) -> bool:
        """Whether a large grid fits poorly, or a large near miss may yet prove to be a grid.

        `paper` says whether squared paper counts as a near miss.
        """
        closed = (Kind.CUT_OFF,) if paper else (Kind.CUT_OFF, Kind.SQUARED_PAPER)
        loose = [outline for grid, outline in self._grids.items() if grid.fit < GOOD_FIT]
        loose += [
            miss.outline
            for miss in self._standing_rejections()
            if miss.kind not in closed and not _is_sure(miss)
        ]
        largest = max(map(cv2.contourArea, self._grids.values()), default=0)
        return any(cv2.contourArea(outline) > LESSER * largest for outline in loose)


def _overlap(one: Floats, other: Floats) -> bool:
    return contains(one, (other[0] + other[2]) / 2) or contains(other, (one[0] + one[2]) / 2)


def _is_fair(*grids: Lattice) -> bool:
    return all(grid.has_boxes and grid.fit >= FAIR_FIT for grid in grids)


def _is_same(outline: Floats, other: Floats) -> bool:
    return shared_area(outline, other) > SAME_PLACE and _is_alike(outline, other, share=SAME_PLACE)


def _is_alike(*outlines: Floats, share: float = LESSER) -> bool:
    areas = [cv2.contourArea(outline) for outline in outlines]
    return min(areas) >= share * max(areas)


def _is_better(grid: Lattice, rival: Lattice) -> bool:
    """A mesh over the boxes of several grids gives way to any of them that is no accident."""
    smaller = min(grid, rival, key=lambda each: cell_size(each.crossings))
    if _is_fair(smaller) and not _is_alike(outline_of(grid.crossings), outline_of(rival.crossings)):
        return smaller is grid
    return grid.fit + BOXES_WORTH * grid.has_boxes > rival.fit + BOXES_WORTH * rival.has_boxes


def _standing(miss: Rejection) -> tuple[bool, float]:
    """To be sure counts most, then to be large, and a name outweighs a strip or two."""
    return _is_sure(miss), miss.cells * (1 if miss.kind is Kind.UNCLEAR else 1.5)


def _is_sure(miss: Rejection) -> bool:
    # On squared paper, a marker's lines are wide enough to pass for blocks.
    if miss.mesh is None or miss.cells > MAX_CELLS:
        return False
    # Part of a Sudoku can pass for a small one, and its shading for blocks.
    least = 6 if miss.kind in _OTHER_SUDOKUS else 10
    return miss.kind in _OTHER_SUDOKUS + _OTHER_PUZZLES and min(strips_of(miss.mesh)) >= least
