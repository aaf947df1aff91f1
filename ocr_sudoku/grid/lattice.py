"""The values that the grid stage hands on."""

from dataclasses import dataclass

from ocr_sudoku.arrays import Floats


@dataclass(frozen=True)
class Rejection:
    """Something grid-like that is not a whole Sudoku."""

    outline: Floats  # (4, 2) corners, x and y
    reason: str
