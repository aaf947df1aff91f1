"""Choose which of a page's grids to read, and name those that are left out."""

from collections.abc import Sequence
from dataclasses import replace

from ocr_sudoku.detection.arrangement import is_cut_off_neighbour, is_small, reading_order
from ocr_sudoku.detection.by_hand import place_grid
from ocr_sudoku.detection.finder import find_grids
from ocr_sudoku.detection.lattice import Rejection, cell_size, outline_of
from ocr_sudoku.inputs.page import Page
from ocr_sudoku.options import EngineName
from ocr_sudoku.recognition.engines import load_reader
from ocr_sudoku.recognition.grids import read_grid
from ocr_sudoku.recognition.readings import GridReading, PageReading
from ocr_sudoku.results import GridDoubt

# A patch with fewer cells may be anything, and is not named to the user.
MIN_CELLS_WORTH_NAMING = 16


def read_page(
    page: Page,
    engine: EngineName = "builtin",
    all_grids: bool = False,
    corners: Sequence[tuple[float, float]] | None = None,
) -> PageReading:
    """Find, turn and read each grid that is to be reported."""
    reader = load_reader(engine)
    if corners is not None:
        placed, refusal = read_grid(page, place_grid(page, corners), reader)
        if refusal:
            placed = replace(placed, doubt=GridDoubt(1.0, f"This looks like {refusal}."))
        return PageReading((placed,))

    lattices, rejections = find_grids(page, thorough=all_grids)
    lattices.sort(key=lambda lattice: -cell_size(lattice.crossings))
    grids: list[GridReading] = []
    largest = None
    small = 0
    for lattice in lattices:
        outline = outline_of(lattice.crossings)
        if is_cut_off_neighbour(lattice, lattices):
            rejections.append(Rejection(outline, "cut off by the edge of the picture", 81, True))
        elif largest and not all_grids and is_small(lattice, largest):
            rejections.append(Rejection(outline, "much smaller than the largest grid"))
            small += 1
        else:
            grid, refusal = read_grid(page, lattice, reader)
            if refusal:
                rejections.insert(0, Rejection(outline, refusal, 81))
            else:
                grids.append(grid)
                largest = largest or lattice

    named = [miss for miss in rejections if miss.cells >= MIN_CELLS_WORTH_NAMING]
    if not grids:
        why = f"no classic 9x9 Sudoku: found {named[0].reason}" if named else "no Sudoku grid found"
        return PageReading((), tuple(rejections), why_no_grid=why)
    order = reading_order([grid.crossings for grid in grids if grid.crossings is not None])
    notes = _notes(small, cut_off=sum(miss.cut_off for miss in named))
    return PageReading(tuple(grids[index] for index in order), tuple(rejections), notes)


def _notes(small: int, cut_off: int) -> tuple[str, ...]:
    def were_left_out(count: int, kind: str) -> str:
        return f"{count} {kind} {'grid was' if count == 1 else 'grids were'} left out"

    notes = []
    if small:
        notes.append(f"{were_left_out(small, 'smaller')}; --all-grids reports every grid")
    if cut_off:
        notes.append(f"{were_left_out(cut_off, 'neighbouring')}: rows or columns are missing")
    return tuple(notes)
