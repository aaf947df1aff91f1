"""Read one grid: cut its cells, turn them upright, and ask a reader."""

import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection.cells import MAGNIFICATION, cut_cells, magnify, out_of_frame
from ocr_sudoku.detection.contents import why_not_sudoku
from ocr_sudoku.detection.covers import unlined_in_colour
from ocr_sudoku.detection.lattice import Lattice, cell_size
from ocr_sudoku.detection.pyramid import View, reading_view
from ocr_sudoku.inputs.page import Page
from ocr_sudoku.inputs.saved_grids import SavedGrid
from ocr_sudoku.options import EngineName
from ocr_sudoku.recognition.advice import advise
from ocr_sudoku.recognition.cells import cells_of
from ocr_sudoku.recognition.engines import load_reader
from ocr_sudoku.recognition.reader import Reader, Readings
from ocr_sudoku.recognition.readings import GridReading, PageReading
from ocr_sudoku.results import GridDoubt

# A smaller doubt about the orientation is not worth a place in the record.
MIN_TURN_DOUBT = 0.005
# A digit lower than this, in cells, has too few pixels in its crop.
TINY_DIGIT = 0.26
# A higher one, such as a pen entry among tiny givens, would not fit when enlarged.
MAX_ENLARGED_DIGIT = 0.42


def read_saved_grid(saved: SavedGrid, engine: EngineName) -> PageReading:
    """Read the upright crops of a debug folder."""
    if saved.crops is None or saved.hidden is None:
        return PageReading((), why_no_grid=saved.why_no_grid)
    cells = cells_of(load_reader(engine).read(saved.crops, saved.hidden), saved.hidden)
    return PageReading((GridReading(None, saved.crops, saved.hidden, cells, saved.doubt),))


def read_grid(page: Page, lattice: Lattice, reader: Reader) -> tuple[GridReading, str | None]:
    """The reading, and what the grid is instead if its cells are not a Sudoku's."""
    view = reading_view(page, lattice.crossings)
    cells = cut_cells(view.pixels, view.from_page(lattice.crossings))
    turn, turn_doubt = reader.find_turn(cells.reshape(-1, *cells.shape[2:]))
    crossings = np.ascontiguousarray(np.rot90(lattice.crossings, -turn))
    as_cut = np.rot90(np.rot90(cells, -turn), -turn, (2, 3)).reshape(-1, *cells.shape[2:])

    readings = reader.read(as_cut, np.zeros(len(as_cut), bool))
    # Where a digit shows, the lines are merely faint and nothing is covered.
    hidden = np.rot90(lattice.unlined, -turn).ravel() & (readings.chances[:, 0] > 0.5)
    if hidden.any():
        colour = View.of(page, page.colour(max(view.pixels.shape)))
        hidden &= unlined_in_colour(colour.pixels, colour.from_page(crossings)).ravel()
    hidden |= out_of_frame(crossings, page.size).ravel()
    crops = _enlarge_tiny_digits(page, crossings, as_cut, readings)
    if hidden.any() or crops is not as_cut:
        readings = reader.read(crops, hidden)

    doubt = lattice.doubt
    if turn_doubt > max(MIN_TURN_DOUBT, doubt.chance if doubt else 0):
        reason = "The digits do not show which way up the grid is. A sharper picture would help."
        doubt = GridDoubt(round(turn_doubt, 4), reason)
    illegible = (readings.illegible > 0.5) & ~hidden
    advice = advise(crops, cell_size(crossings), hidden, illegible)
    reading = GridReading(crossings, crops, hidden, cells_of(readings, hidden), doubt, advice)
    return reading, why_not_sudoku(crops, reading.cells, illegible, lattice.has_boxes)


def _enlarge_tiny_digits(
    page: Page, crossings: Floats, crops: Pixels, readings: Readings
) -> Pixels:
    """The crops, cut again where a grid's type is too small for them."""
    has_digit = readings.chances[:, 0] < 0.5
    if 2 * (readings.heights[has_digit] < TINY_DIGIT).sum() <= has_digit.sum():
        return crops
    # Not the cells of notes: enlarged, the middle note would look like a digit on its own.
    tiny = has_digit & (readings.heights < MAX_ENLARGED_DIGIT)
    view = reading_view(page, crossings, MAGNIFICATION)
    enlarged = magnify(crops, view.pixels, view.from_page(crossings))
    return np.where(tiny[:, None, None], enlarged, crops)
