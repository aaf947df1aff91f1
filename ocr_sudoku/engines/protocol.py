"""What an OCR engine is."""

from dataclasses import dataclass
from typing import Protocol

from ocr_sudoku.arrays import Floats, Pixels


@dataclass(frozen=True)
class CellScores:
    """An engine's view of each crop."""

    chances: Floats  # (n, 10): empty, then 1 to 9, if the cell is legible. Rows sum to 1.
    illegible: Floats  # (n,): the chance of a blot, a letter, a scribble or a cover
    handwritten: Floats  # (n,): the chance that a digit is handwritten
    heights: Floats  # (n,): of a digit, in cells


class Engine(Protocol):
    def read(self, crops: Pixels) -> CellScores:
        """Read the upright grey crops of one grid, (n, CROP_SIZE, CROP_SIZE)."""
