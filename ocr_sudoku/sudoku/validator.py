"""Is a board legal? Only filled cells count, so a legal board need not be solvable."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ocr_sudoku.sudoku.layout import CLASSIC, Layout, UnitKind
from ocr_sudoku.sudoku.sums import misses_sum


@dataclass(frozen=True)
class Conflict:
    """A digit that stands more than once in a unit. Numbering starts at 1.

    Or the digits of a cage that cannot make its `sum`; `digit` is then empty.
    """

    unit: UnitKind
    index: int
    digit: str
    cells: tuple[str, ...]
    sum: int | None = None


def is_valid_sudoku(board: Sequence[Sequence[str]]) -> bool:
    """Whether no digit repeats in a row, column or box of a 9x9 board, with "." for empty.

    The board is 9 rows, or one string of 81 characters. A wrong shape or character raises a
    ValueError that names the place.
    """
    return not find_conflicts(board)


def find_conflicts(board: Sequence[Sequence[str]]) -> list[Conflict]:
    """Every repeated digit of a 9x9 board: in rows, then columns, then boxes."""
    return list(conflicts_in(list(_checked_values(board, CLASSIC)), CLASSIC))


def conflicts_in(values: Sequence[str], layout: Layout) -> Iterator[Conflict]:
    """A unit is legal when its digits, as a set, are no fewer. `values` has one for each cell."""
    for unit in layout.units:
        digits = [values[cell] for cell in unit.cells if values[cell] != "."]
        if unit.total and misses_sum([values[c] for c in unit.cells], unit.total, layout.size):
            filled = tuple(layout.cell_name(cell) for cell in unit.cells if values[cell] != ".")
            yield Conflict(unit.kind, unit.number, "", filled, unit.total)
        if len(set(digits)) == len(digits):
            continue
        for digit in sorted(set(digits)):
            cells = tuple(layout.cell_name(cell) for cell in unit.cells if values[cell] == digit)
            if len(cells) > 1:
                yield Conflict(unit.kind, unit.number, digit, cells)


def _checked_values(board: Sequence[Sequence[str]], layout: Layout) -> Iterator[str]:
    if isinstance(board, str):
        _require_length(board, layout.cell_count, "the board", "characters")
        board = layout.split_rows(board)
    _require_length(board, layout.size, "the board", "rows")
    for row, values in enumerate(board, 1):
        _require_length(values, layout.size, f"row {row}", "cells")
        for column, value in enumerate(values, 1):
            if not isinstance(value, str) or value not in layout.values:
                raise ValueError(
                    f"r{row}c{column} (row {row}, column {column}) holds {value!r}: a cell is "
                    f"one of the characters '1' to '{layout.size}', or '.' for empty"
                )
            yield value


def _require_length(items: Sequence[object], length: int, place: str, parts: str) -> None:
    try:
        count = len(items)
    except TypeError:
        raise ValueError(f"{place} is {items!r}, not a sequence of {length} {parts}") from None
    if count != length:
        raise ValueError(f"{place} has {count} {parts}, not {length}")
