"""Puzzles with exactly one solution, and disguises of them."""

import random

from ocr_sudoku.solving.search import search
from ocr_sudoku.sudoku.layout import CLASSIC, Layout

MAX_GIVENS = 56


def set_puzzle(rng: random.Random, givens: int = 32) -> tuple[str, str]:
    """A puzzle with so many givens, or as many more as one solution takes, and that solution."""
    boxes = (CLASSIC.units[18 + box].cells for box in (0, 4, 8))  # These do not meet.
    seed = {
        cell: digit
        for cells in boxes
        for cell, digit in zip(cells, rng.sample("123456789", 9), strict=True)
    }
    solution = search("".join(seed.get(cell, ".") for cell in range(81))).solution
    assert solution
    solution = disguise(rng, solution)
    order = rng.sample(range(81), 81)
    for size in range(givens, MAX_GIVENS, 2):
        shown = set(order[:size])
        puzzle = "".join(digit if cell in shown else "." for cell, digit in enumerate(solution))
        if search(puzzle).solutions == "unique":
            return puzzle, solution
    return set_puzzle(rng, givens)


def disguise(rng: random.Random, board: str, layout: Layout = CLASSIC) -> str:
    """The same puzzle: its digits, bands, stacks and lines shuffled, and perhaps transposed."""
    size, digits = layout.size, "".join(layout.values[1:])

    def shuffled_lines(group: int) -> list[int]:
        starts = rng.sample(range(0, size, group), size // group)
        return [start + line for start in starts for line in rng.sample(range(group), group)]

    rows, columns = map(shuffled_lines, layout.box)
    down, across = (1, size) if layout.box[0] == layout.box[1] and rng.random() < 0.5 else (size, 1)
    moved = "".join(board[down * row + across * column] for row in rows for column in columns)
    return moved.translate(str.maketrans(digits, "".join(rng.sample(digits, size))))
