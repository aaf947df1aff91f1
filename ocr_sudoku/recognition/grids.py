"""Read one grid: cut its cells, turn them upright, and ask a reader."""

import numpy as np

from ocr_sudoku.detection.cells import cut_crops, out_of_frame
from ocr_sudoku.detection.contents import why_not_sudoku
from ocr_sudoku.detection.covers import unlined_in_colour
from ocr_sudoku.detection.lattice import Lattice, cell_size
from ocr_sudoku.detection.pyramid import View, reading_view
from ocr_sudoku.inputs.page import Page, as_grey
from ocr_sudoku.inputs.saved_grids import SavedGrid
from ocr_sudoku.options import EngineName
from ocr_sudoku.recognition.advice import advise
from ocr_sudoku.recognition.cells import DECIMALS, cells_of
from ocr_sudoku.recognition.engines import load_reader
from ocr_sudoku.recognition.reader import Reader
from ocr_sudoku.recognition.readings import GridReading, PageReading
from ocr_sudoku.results import GridDoubt

# A smaller doubt about the orientation is not worth a place in the record.
MIN_POSE_DOUBT = 0.005


def read_saved_grid(saved: SavedGrid, engine: EngineName) -> PageReading:
    """Read the upright crops of a debug folder."""
    if saved.crops is None or saved.hidden is None:
        return PageReading((), why_no_grid=saved.why_no_grid)
    cells = cells_of(load_reader(engine).read(saved.crops, upright=True), saved.hidden)
    return PageReading((GridReading(None, saved.crops, saved.hidden, cells, saved.doubt),))


def read_grid(page: Page, lattice: Lattice, reader: Reader) -> tuple[GridReading, str | None]:
    """The reading, and what the grid is instead if its cells are not a Sudoku's."""
    view = View.of(page, page.pixels(max(reading_view(page, lattice.crossings).pixels.shape)))
    as_seen = cut_crops(view.pixels, view.from_page(lattice.crossings))
    readings = reader.read(as_seen)
    pose = readings.pose
    crossings, crops = np.ascontiguousarray(pose.undo(lattice.crossings)), pose.undo_crops(as_seen)

    # Where a digit shows, the lines are merely faint and nothing is covered.
    hidden = pose.undo(lattice.unlined).ravel() & (readings.chances.argmax(axis=1) == 0)
    if hidden.any():
        hidden &= unlined_in_colour(view.pixels, view.from_page(crossings)).ravel()
    hidden |= out_of_frame(crossings, page.size).ravel()

    doubt = lattice.doubt
    if readings.pose_doubt > max(MIN_POSE_DOUBT, doubt.chance if doubt else 0):
        reason = "The digits do not show which way up the grid is. A sharper picture would help."
        doubt = GridDoubt(round(readings.pose_doubt, DECIMALS), reason)
    illegible = (readings.illegible > 1 / 2) & ~hidden
    grey = as_grey(crops.reshape(-1, *crops.shape[2:])).reshape(crops.shape[:-1])
    advice = advise(grey, cell_size(crossings), hidden, illegible)
    cells = cells_of(readings, hidden)
    reading = GridReading(crossings, crops, hidden, cells, doubt, advice, pose.mirrored)
    return reading, why_not_sudoku(grey, cells, illegible, lattice.has_boxes)
