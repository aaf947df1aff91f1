"""From an engine's readings to the cells of a record."""

from dataclasses import replace
from math import isqrt

import numpy as np

from ocr_sudoku.arrays import Mask
from ocr_sudoku.recognition.reader import Readings
from ocr_sudoku.results import Alternative, Cell, Ink
from ocr_sudoku.sudoku.layout import CLASSIC

# What shows of a hidden cell says this little about what it holds.
HIDDEN_TRUST = 0.2
# Less likely readings are not listed. A slip is so rare that even these can decide a verdict.
MIN_ALTERNATIVE = 0.00005
MAX_ALTERNATIVES = 3
DECIMALS = 6
# The ink is named only when it is at least this likely.
MIN_INK_CONFIDENCE = 0.8


def cells_of(readings: Readings, hidden: Mask) -> tuple[Cell, ...]:
    """Each cell's likeliest value. What is illegible could be any value."""
    values = CLASSIC.values[: 1 + isqrt(len(hidden))]
    readings = _within(readings, len(values))
    trust = np.minimum(1 - readings.illegible, np.where(hidden, HIDDEN_TRUST, 1))[:, None]
    chances = (trust * readings.chances + (1 - trust) / len(values)).round(DECIMALS)
    ranks = np.argsort(-readings.chances, axis=1, kind="stable")[:, : 1 + MAX_ALTERNATIVES]
    cells = []
    for row, (best, *others), written, given in zip(
        chances.tolist(),
        ranks.tolist(),
        readings.handwritten.tolist(),
        (readings.given > 1 / 2).tolist(),
        strict=True,
    ):
        alternatives = tuple(
            Alternative(values[i], row[i]) for i in others if row[i] >= MIN_ALTERNATIVE
        )
        ink, whose = (_ink(written), given) if best else (None, None)
        cells.append(Cell(values[best], row[best], alternatives, ink, given=whose))
    return tuple(cells)


def _within(readings: Readings, count: int) -> Readings:
    """A digit that is too large for a small grid is no more legible than a letter."""
    if count == readings.chances.shape[1]:
        return readings
    chances = readings.chances[:, :count] + np.finfo(float).tiny
    kept = chances.sum(axis=1)
    illegible = 1 - (1 - readings.illegible) * np.minimum(kept, 1)
    return replace(readings, chances=chances / kept[:, None], illegible=illegible)


def _ink(handwritten: float) -> Ink:
    if handwritten >= MIN_INK_CONFIDENCE:
        return "handwritten"
    return "printed" if 1 - handwritten >= MIN_INK_CONFIDENCE else "unknown"
