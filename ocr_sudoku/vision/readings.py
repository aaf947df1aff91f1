"""What was seen on a page, before the rules are applied."""

from dataclasses import dataclass

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection.lattice import Rejection
from ocr_sudoku.results import Cell, GridDoubt


@dataclass(frozen=True)
class GridReading:
    """One grid, turned upright."""

    crossings: Floats | None  # (10, 10, 2): [row, column] -> x, y; None for saved crops
    crops: Pixels  # (81, CROP_SIZE, CROP_SIZE), row by row, exactly as the engine got them
    cells: tuple[Cell, ...]
    doubt: GridDoubt | None = None
    advice: str | None = None  # what would make a better picture, as a sentence


@dataclass(frozen=True)
class PageReading:
    """The grids of a page in reading order, and what was passed over."""

    grids: tuple[GridReading, ...]
    rejections: tuple[Rejection, ...] = ()
    notes: tuple[str, ...] = ()
    why_no_grid: str | None = None
