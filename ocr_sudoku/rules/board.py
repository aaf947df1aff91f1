"""The board's geometry.

A *cell* is an index from 0 to 80, row by row. A *unit* is a row, column or box. A cell's
*peers* are the 20 other cells that share a unit with it.
"""

import re

VALUES = tuple(".123456789")  # each digit at its own index
ROWS = tuple(tuple(range(9 * row, 9 * row + 9)) for row in range(9))
COLUMNS = tuple(tuple(range(column, 81, 9)) for column in range(9))
BOXES = tuple(
    tuple(9 * (top + row) + left + column for row in range(3) for column in range(3))
    for top in (0, 3, 6)
    for left in (0, 3, 6)
)
UNITS = ROWS + COLUMNS + BOXES
PEERS = tuple(
    frozenset().union(*(unit for unit in UNITS if cell in unit)) - {cell} for cell in range(81)
)


def cell_name(cell: int) -> str:
    """The name that users see: 22 is `r3c5`."""
    return f"r{cell // 9 + 1}c{cell % 9 + 1}"


def cell_index(name: str) -> int:
    """The inverse of `cell_name`."""
    match = re.fullmatch(r"r([1-9])c([1-9])", name, re.IGNORECASE)
    if not match:
        raise ValueError(f"{name!r} is not a cell: cells are r1c1 to r9c9")
    return 9 * (int(match[1]) - 1) + int(match[2]) - 1
