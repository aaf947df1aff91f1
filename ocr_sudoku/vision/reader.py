"""Read the grids of a page."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection.arrangement import is_cut_off_neighbour, is_small, reading_order
from ocr_sudoku.detection.by_hand import place_grid
from ocr_sudoku.detection.cells import CROP_SIZE, MAGNIFICATION, cut_cells, magnify, out_of_frame
from ocr_sudoku.detection.contents import why_not_sudoku
from ocr_sudoku.detection.covers import unlined_in_colour
from ocr_sudoku.detection.finder import find_grids
from ocr_sudoku.detection.lattice import Lattice, Rejection, cell_size, outline_of
from ocr_sudoku.detection.pyramid import View, reading_view
from ocr_sudoku.engines.builtin import BuiltinEngine
from ocr_sudoku.engines.orientation import find_turn
from ocr_sudoku.engines.protocol import CellScores, Engine
from ocr_sudoku.engines.selection import load_engine
from ocr_sudoku.inputs.page import Page
from ocr_sudoku.options import EngineName
from ocr_sudoku.results import GridDoubt
from ocr_sudoku.vision.advice import advise
from ocr_sudoku.vision.cells import cells_of
from ocr_sudoku.vision.hidden import is_marked, mark_hidden
from ocr_sudoku.vision.readings import GridReading, PageReading

# A smaller doubt about the orientation is not worth a place in the record.
MIN_TURN_DOUBT = 0.005
# A digit lower than this, in cells, has too few pixels in its crop.
TINY_DIGIT = 0.26
# A higher one, such as a pen entry among tiny givens, would not fit when enlarged.
MAX_ENLARGED_DIGIT = 0.42
# A patch with fewer cells may be anything, and is not named to the user.
MIN_CELLS_WORTH_NAMING = 16


def read_page(
    page: Page,
    engine: EngineName = "builtin",
    all_grids: bool = False,
    corners: Sequence[tuple[float, float]] | None = None,
) -> PageReading:
    """Find, turn and read each grid that is to be reported."""
    reader = load_engine(engine)
    if corners is not None:
        placed, refusal = _read_grid(page, place_grid(page, corners), reader)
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
            grid, refusal = _read_grid(page, lattice, reader)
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


def read_crops(crops: Pixels, engine: EngineName, doubt: GridDoubt | None = None) -> GridReading:
    """Read 81 upright crops that were cut before."""
    cells = cells_of(load_engine(engine).read(crops), is_marked(crops))
    return GridReading(None, crops, cells, doubt)


def _read_grid(page: Page, lattice: Lattice, engine: Engine) -> tuple[GridReading, str | None]:
    """The reading, and what the grid is instead if its cells are not a Sudoku's."""
    view = reading_view(page, lattice.crossings)
    cells = cut_cells(view.pixels, view.from_page(lattice.crossings))
    turn, turn_doubt = find_turn(cells.reshape(81, CROP_SIZE, CROP_SIZE))
    crossings = np.ascontiguousarray(np.rot90(lattice.crossings, -turn))
    as_cut = np.rot90(np.rot90(cells, -turn), -turn, (2, 3)).reshape(81, CROP_SIZE, CROP_SIZE)

    scores = BuiltinEngine().read(as_cut)
    # Where a digit shows, the lines are merely faint and nothing is covered.
    hidden = np.rot90(lattice.unlined, -turn).ravel() & (scores.chances[:, 0] > 0.5)
    if hidden.any():
        colour = View.of(page, page.colour(max(view.pixels.shape)))
        hidden &= unlined_in_colour(colour.pixels, colour.from_page(crossings)).ravel()
    hidden |= out_of_frame(crossings, page.size).ravel()
    crops = mark_hidden(_enlarge_tiny_digits(page, crossings, as_cut, scores), hidden)
    if not (isinstance(engine, BuiltinEngine) and np.array_equal(crops, as_cut)):
        scores = engine.read(crops)

    doubt = lattice.doubt
    if turn_doubt > max(MIN_TURN_DOUBT, doubt.chance if doubt else 0):
        reason = "The digits do not show which way up the grid is. A sharper picture would help."
        doubt = GridDoubt(round(turn_doubt, 4), reason)
    illegible = (scores.illegible > 0.5) & ~hidden
    advice = advise(crops, cell_size(crossings), hidden, illegible)
    reading = GridReading(crossings, crops, cells_of(scores, hidden), doubt, advice)
    return reading, why_not_sudoku(crops, reading.cells, illegible, lattice.has_boxes)


def _enlarge_tiny_digits(
    page: Page, crossings: Floats, crops: Pixels, scores: CellScores
) -> Pixels:
    """The crops, cut again where a grid's type is too small for them."""
    has_digit = scores.chances[:, 0] < 0.5
    if 2 * (scores.heights[has_digit] < TINY_DIGIT).sum() <= has_digit.sum():
        return crops
    # Not the cells of notes: enlarged, the middle note would look like a digit on its own.
    tiny = has_digit & (scores.heights < MAX_ENLARGED_DIGIT)
    view = reading_view(page, crossings, MAGNIFICATION)
    enlarged = magnify(crops, view.pixels, view.from_page(crossings))
    return np.where(tiny[:, None, None], enlarged, crops)


def _notes(small: int, cut_off: int) -> tuple[str, ...]:
    def were_left_out(count: int, kind: str) -> str:
        return f"{count} {kind} {'grid was' if count == 1 else 'grids were'} left out"

    notes = []
    if small:
        notes.append(f"{were_left_out(small, 'smaller')}; --all-grids reports every grid")
    if cut_off:
        notes.append(f"{were_left_out(cut_off, 'neighbouring')}: rows or columns are missing")
    return tuple(notes)
