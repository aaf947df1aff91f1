"""The boundary behind which an OCR engine works."""

from dataclasses import dataclass
from typing import Protocol

from ocr_sudoku.arrays import Floats, Mask, Pixels


@dataclass(frozen=True)
class Readings:
    """An engine's view of each crop."""

    chances: Floats  # (n, 10): empty, then 1 to 9, if the cell is legible. Rows sum to 1.
    illegible: Floats  # (n,): the chance of a blot, a letter, a scribble or a cover
    handwritten: Floats  # (n,): the chance that a digit is handwritten
    heights: Floats  # (n,): of a digit, in cells


class Reader(Protocol):
    """Each call takes all the crops of one grid, row by row: (n, CROP_SIZE, CROP_SIZE), grey."""

    def find_turn(self, crops: Pixels) -> tuple[int, float]:
        """By how many quarters, anticlockwise, the digits are turned, and the chance of error."""

    def read(self, crops: Pixels, hidden: Mask) -> Readings:
        """Read upright crops. `hidden`, (n,), has the cells that are covered or out of frame."""
