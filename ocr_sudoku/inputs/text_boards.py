"""Find the boards in a text, in any of the usual forms, mixed freely.

A board that is malformed is reported in its place, and never borrows rows from the next.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from ocr_sudoku.inputs.text_lines import Line, classify_lines


@dataclass(frozen=True)
class Malformed:
    """A board that cannot be read, and the line at fault."""

    line: int
    problem: str


def parse_boards(text: str) -> Iterator[str | Malformed]:
    """Each board in order, as 81 characters with "." for empty."""
    unfinished: list[Line] = []  # rows that wait for more, across a gap
    paragraph: list[Line] = []
    for line in chain(classify_lines(text), [Line(0, "title")]):
        if line.kind in ("row", "blank row"):
            paragraph.append(line)
            continue
        if unfinished and len(unfinished) + len(paragraph) > 9:
            yield from _boards_in(unfinished)
            unfinished = []
        unfinished += paragraph
        paragraph = []
        if len(unfinished) >= 9 or line.kind != "gap":
            yield from _boards_in(unfinished)
            unfinished = []
        if line.kind == "board":
            yield Malformed(line.number, line.problem) if line.problem else line.cells


def _boards_in(rows: Sequence[Line]) -> Iterator[str | Malformed]:
    filled = [row for row in rows if row.kind == "row"]
    if not filled and len(rows) != 9:
        return
    if len(filled) % 9 == 1 and len(filled) > 1 and filled[0].problem:
        # A heading of figures, such as a puzzle's number.
        rows = [row for row in rows if row is not filled[0]]
        del filled[0]
    boards = _between_blank_rows(rows)
    if not boards and len(rows) % 9 == 0:
        boards = [rows[start : start + 9] for start in range(0, len(rows), 9)]
    for board in boards or [filled if len(filled) == 9 else rows]:
        yield _join(board)


def _between_blank_rows(rows: Sequence[Line]) -> list[Sequence[Line]]:
    """The boards, if each has digits in its first and last rows, so that gaps are plain."""
    boards, start = [], 0
    while start < len(rows):
        if rows[start].kind == "blank row":
            start += 1
            continue
        board = rows[start : start + 9]
        if len(board) < 9 or board[-1].kind == "blank row":
            return []
        boards.append(board)
        start += 9
    return boards


def _join(rows: Sequence[Line]) -> str | Malformed:
    for row in rows:
        if row.problem:
            return Malformed(row.number, row.problem)
    if len(rows) == 9:
        return "".join(row.cells for row in rows)
    last = rows[-1].number
    which = "this" if last == rows[0].number else f"the one from here to line {last}"
    problem = f"a board has 9 rows, and {which} has {len(rows)}"
    if len(rows) > 9 and any(row.kind == "blank row" for row in rows):
        problem += "; write 0 in its empty rows, to tell them from gaps"
    return Malformed(rows[0].number, problem)
