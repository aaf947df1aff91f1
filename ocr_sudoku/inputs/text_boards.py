"""Find the boards in a text, in any mix of forms.

A board that is malformed is reported in its place, and never borrows rows from the next.
"""

import re
from collections.abc import Iterator, Sequence

from ocr_sudoku.inputs.text_cells import COUNTS, Malformed, read_cells, read_rows
from ocr_sudoku.inputs.text_lines import Line, classify_lines
from ocr_sudoku.sudoku.validator import is_valid_sudoku

Found = str | Malformed
# No puzzle has fewer, so fewer scattered figures were not meant as one.
MIN_CLUES = 17
# Our own results of a variant, whose digits alone would be judged by the wrong rules.
_VARIANT_IN_TABLE = re.compile(r'\{"+size"+: ?\d')
_VARIANT_IN_TEXT = re.compile(r"Judged as a [\w ]+ Sudoku\.")
_NO_LAYOUT = "this is a variant's result, and a typed board has no layout: check its source again"


def parse_boards(text: str) -> list[Found]:
    """Each board in order, as 81 characters with "." for empty."""
    if '"schema":' in text:  # our own records, which hold solutions too
        return list(_in_records(text))
    found = _find(text, read_comments=False)
    return _find(text, read_comments=True) if not found and re.search("#|//", text) else found


def _in_records(text: str) -> Iterator[Found]:
    before, *parts = re.split(r'"board": ?"(.*?)"', text)
    line = 1 + before.count("\n")
    for board, rest in zip(parts[::2], parts[1::2], strict=True):
        is_variant = re.search(r'"layout": ?\{', rest)
        yield Malformed(line, _NO_LAYOUT) if is_variant else read_cells(line, board)
        line += rest.count("\n")


def _find(text: str, read_comments: bool) -> list[Found]:
    found: list[Found] = []
    waiting: list[Line] = []  # rows that wait for more, across a gap
    paragraph: list[Line] = []
    own = 0  # where the board is that our own text output speaks of
    for line in classify_lines(f"{text}\nThe end", read_comments):
        if _VARIANT_IN_TABLE.search(line.text):
            found.append(Malformed(line.number, _NO_LAYOUT))
        elif line.kind in ("row", "maybe"):
            paragraph.append(line)
        elif line.kind != "rule":
            if waiting and _height(waiting + paragraph) > 9:
                found += _boards_in(waiting)
                waiting = []
            waiting += paragraph
            paragraph = []
            if waiting and (line.kind == "title" or _height(waiting) >= 9):
                found += _boards_in(waiting)
                waiting = []
            if line.text.endswith((": legal", ": illegal", ": uncertain")):
                own = len(found)
            elif _VARIANT_IN_TEXT.match(line.text):
                found[own:] = [Malformed(line.number, _NO_LAYOUT)]
            elif "Open in SudokuWiki: " in line.text and (*found[own : own + 1],) == line.boards:
                del found[own + 1 :]  # its solution
            elif line.boards:
                first, *others = line.boards
                others = [b for b in others if "[" in line.text or not _goes_with(first, b)]
                for board in first, *others:
                    is_bad = isinstance(board, Malformed)
                    found.append(Malformed(line.number, board[1]) if is_bad else board)
    return found


def _goes_with(first: Found, other: Found) -> bool:
    """Collections give a solution beside each puzzle, and our own tables give its givens."""
    if isinstance(first, Malformed) or isinstance(other, Malformed):
        return False
    is_part = all(value in (".", mine) for mine, value in zip(first, other, strict=True))
    return is_part or ("." not in other and is_valid_sudoku(other))


def _height(rows: Sequence[Line]) -> int:
    """How many rows there are, apart from a number, a header and a footer."""
    return len(rows) - min(3, sum(map(_is_heading, rows)))


def _is_heading(row: Line) -> bool:
    """Whether it numbers the columns, or is one number such as the puzzle's."""
    is_number = re.fullmatch(r"[ (]*(?:\d{1,7}[.):]?|\d{8}|\d{10,})\s*", row.text)
    return bool(is_number) or re.sub(r"(?<=\d)(?:\.0+|[eE]\+00)|\D", "", row.text) in COUNTS


def _boards_in(rows: Sequence[Line]) -> list[Found]:
    sure = [row for row in rows if row.kind == "row"]
    figures = (figure for row in rows for figure in row.text if figure.isdigit())
    if len(rows) != 9 and all(map(_is_heading, sure)) and len([*figures]) < MIN_CLUES:
        return []
    choices = [rows]
    if heading := next(filter(_is_heading, [*sure[:1], rows[0]]), None):
        choices.append([row for row in rows if row is not heading])
        choices.append([row for row in rows if not _is_heading(row)])
    divisions = [*filter(None, map(_divide, choices))] or [
        [kept] for each in choices if len(kept := [*filter(_is_filled, each)]) == 9
    ]
    readings = [[_read(board) for board in each] for each in divisions]
    whole = {tuple(each) for each in readings if all(isinstance(board, str) for board in each)}
    if len(whole) > 1:
        return [
            Malformed(
                (heading or rows[0]).number, "this can be a row or a header: remove the empty rows"
            )
        ]
    if readings:
        return [*whole.pop()] if whole else readings[-1]
    last = rows[-1].number
    which = "this" if last == rows[0].number else f"the one from here to line {last}"
    problem = f"a board has 9 rows, and {which} has {len(rows)}"
    if len(rows) > max(9, len(sure)):
        problem += "; write 0 in its empty rows, to tell them from gaps"
    return [Malformed(rows[0].number, problem)]


def _is_filled(row: Line) -> bool:
    return row.kind == "row" or any(map(str.isdigit, row.text))


def _read(rows: Sequence[Line]) -> Found:
    return read_rows([row.number for row in rows], [row.text for row in rows])


def _divide(rows: Sequence[Line]) -> list[Sequence[Line]]:
    """Into nines: those that start and end with a sure row, or else all of them."""
    boards, start = [], 0
    while start < len(rows):
        if rows[start].kind == "maybe":
            start += 1
        elif start + 8 < len(rows) and rows[start + 8].kind == "row":
            boards.append(rows[start : start + 9])
            start += 9
        else:
            boards = []
            break
    return boards or [rows[top : top + 9] for top in range(0, len(rows), 9) if not len(rows) % 9]
