"""Grids that are not a classic Sudoku."""

import numpy as np

from synth.canvas import Canvas
from synth.glyphs import Typeface

JIGSAW_REGIONS = (
    "000011222" "000111222" "003111222" "333314455" "334444455"
    "366445555" "366677858" "666777888" "677778888"
)  # fmt: skip


def ruled(strips: int, box: tuple[int, int] | None = None, cell: int = 40) -> Canvas:
    """An empty grid, with heavier lines round boxes of (rows, columns)."""
    canvas = Canvas(cell, 1.2, 1.0, strips)
    for line in range(strips + 1):
        canvas.line(0, line, strips, line, 0.09 if box and line % box[0] == 0 else 0.03, 0.1)
        canvas.line(line, 0, line, strips, 0.09 if box and line % box[1] == 0 else 0.03, 0.1)
    return canvas


def other_sudoku(rng: np.random.Generator, box: tuple[int, int]) -> Canvas:
    """A Sudoku of another size, such as 6x6 with boxes of (2, 3)."""
    strips = box[0] * box[1]
    return _fill(rng, ruled(strips, box), list("123456789ABCDEFG"[:strips]), 0.4)


def jigsaw(rng: np.random.Generator, regions: str = JIGSAW_REGIONS) -> Canvas:
    canvas = ruled(9, (9, 9))
    for index, region in enumerate(regions):
        row, column = divmod(index, 9)
        if column < 8 and region != regions[index + 1]:
            canvas.line(column + 1, row, column + 1, row + 1, 0.09, 0.1)
        if row < 8 and region != regions[index + 9]:
            canvas.line(column, row + 1, column + 1, row + 1, 0.09, 0.1)
    return _fill(rng, canvas, list("123456789"), 0.35)


def coloured_jigsaw(rng: np.random.Generator) -> Canvas:
    """A jigsaw whose regions are told apart by shade alone."""
    canvas = ruled(9, (9, 9))
    shades = rng.permutation(np.linspace(0.55, 1, 9))
    for index, region in enumerate(JIGSAW_REGIONS):
        row, column = divmod(index, 9)
        canvas.box(column + 0.02, row + 0.02, column + 0.98, row + 0.98, shades[int(region)])
    return _fill(rng, canvas, list("123456789"), 0.35)


def crossword(rng: np.random.Generator, strips: int) -> Canvas:
    canvas, face = ruled(strips), Typeface()
    for index in range(strips * strips):
        row, column = divmod(index, strips)
        if (row % 2 and column % 2) or rng.random() < 0.05:
            canvas.box(column, row, column + 1, row + 1, 0.1)
        elif rng.random() < 0.2:
            canvas.stamp(face.glyph(rng, str(index // 3 + 1)), (column + 0.22, row + 0.2), 0.2, 0.1)
    return canvas


def kakuro(rng: np.random.Generator, strips: int) -> Canvas:
    canvas, face = ruled(strips), Typeface()
    for index in range(strips * strips):
        row, column = divmod(index, strips)
        if not row or not column or rng.random() < 0.2:
            canvas.box(column + 0.03, row + 0.03, column + 0.97, row + 0.97, 0.2)
            for step in np.arange(0.05, 0.95, 0.03):
                canvas.line(column + step, row + step, column + step, row + step, 0.04, 1)
            clue = face.glyph(rng, str(rng.integers(3, 40)))
            canvas.stamp(clue, (column + 0.7, row + 0.28), 0.24, 1)
    return canvas


def chessboard(strips: int = 8) -> Canvas:
    canvas = Canvas(40, 1.2, 1.0, strips)
    for index in range(strips * strips):
        row, column = divmod(index, strips)
        canvas.box(column, row, column + 1, row + 1, 0.4 if (row + column) % 2 else 0.85)
    return canvas


def table(rng: np.random.Generator, strips: int) -> Canvas:
    """A square table of numbers, such as a times table."""
    return _fill(rng, ruled(strips), [str(number) for number in range(1, 82)], 1)


def _fill(rng: np.random.Generator, canvas: Canvas, marks: list[str], share: float) -> Canvas:
    face = Typeface()
    for index in np.flatnonzero(rng.random(canvas.strips**2) < share):
        row, column = divmod(index, canvas.strips)
        glyph = face.glyph(rng, str(rng.choice(marks)))
        canvas.stamp(glyph, (column + 0.5, row + 0.5), 0.5, 0.1, max_width=0.8)
    return canvas
