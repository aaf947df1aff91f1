"""Is a board legal? Only filled cells count, so a legal board need not be solvable."""

from collections.abc import Iterator, Sequence
from typing import Literal

from ocr_sudoku.results import Conflict
from ocr_sudoku.rules.board import BOXES, COLUMNS, ROWS, VALUES, cell_name

_UNITS_BY_KIND: dict[Literal["row", "column", "box"], tuple[tuple[int, ...], ...]] = {
    "row": ROWS,
    "column": COLUMNS,
    "box": BOXES,
}


def is_valid_sudoku(board: Sequence[Sequence[str]]) -> bool:
    """Whether no digit repeats in a row, column or box of a 9x9 board, with "." for empty.

    A wrong shape or character raises a ValueError that names the place.
    """
    rows: list[set[str]] = [set() for _ in range(9)]
    columns: list[set[str]] = [set() for _ in range(9)]
    boxes: list[set[str]] = [set() for _ in range(9)]
    legal = True
    # No early return: a malformed board is an error even if it repeats a digit first.
    for row, column, value in _checked_cells(board):
        if value != ".":
            for seen in rows[row], columns[column], boxes[row // 3 * 3 + column // 3]:
                if value in seen:
                    legal = False
                seen.add(value)
    return legal


def find_conflicts(board: Sequence[Sequence[str]]) -> list[Conflict]:
    """Every repeated digit of a 9x9 board: in rows, then columns, then boxes."""
    values = [value for _, _, value in _checked_cells(board)]
    conflicts = []
    for kind, units in _UNITS_BY_KIND.items():
        for index, unit in enumerate(units, 1):
            digits = [values[cell] for cell in unit if values[cell] != "."]
            if len(set(digits)) == len(digits):
                continue
            for digit in sorted(set(digits)):
                cells = tuple(cell_name(cell) for cell in unit if values[cell] == digit)
                if len(cells) > 1:
                    conflicts.append(Conflict(kind, index, digit, cells))
    return conflicts


def _checked_cells(board: Sequence[Sequence[str]]) -> Iterator[tuple[int, int, str]]:
    _require_nine(board, "the board", "rows")
    for row, values in enumerate(board):
        _require_nine(values, f"row {row + 1}", "cells")
        for column, value in enumerate(values):
            if not isinstance(value, str) or value not in VALUES:
                raise ValueError(
                    f"{cell_name(9 * row + column)} (row {row + 1}, column {column + 1}) holds "
                    f"{value!r}: a cell is one of the characters '1' to '9', or '.' for empty"
                )
            yield row, column, value


def _require_nine(items: Sequence[object], place: str, parts: str) -> None:
    try:
        count = len(items)
    except TypeError:
        raise ValueError(f"{place} is {items!r}, not a sequence of 9 {parts}") from None
    if count != 9:
        raise ValueError(f"{place} has {count} {parts}, not 9")
