"""Say what each line of a text file is: a whole board, one row, a gap or a title."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

# With fewer cell characters, a line is a puzzle's number and not a broken row.
MIN_ROW_CELLS = 5
# With more, it was meant as a whole board and not as a row.
MAX_ROW_CELLS = 27
# Far longer than a board in any form, with any remarks beside it.
MAX_LINE_LENGTH = 10_000

_CELLS = frozenset("0123456789._")
_TO_DOTS = str.maketrans("0_", "..", "/")
_WHOLE_BOARD = re.compile(
    r"(?<=bd=)[0-9]{81}(?![0-9])"
    r"|(?<![\w./])(?:[0-9._]{81}|(?:[0-9._]{9}/){8}[0-9._]{9})(?![\w./])"
)
_LONG_RUN = re.compile(rf"[0-9._][^\s,;|=\"']{{{MAX_ROW_CELLS},}}")
_BOX_DRAWING = "\u2500-\u257f"
_RULE = re.compile(rf"(?=.*[-=\u2500\u2501\u2550])[-+*=|!:.' {_BOX_DRAWING}]+")
_SPACING = re.compile(rf"[\s|!:\"'\[\]{_BOX_DRAWING}]")
# A date of nine characters with dots cannot be told from a row.
_DATE = re.compile(r"(?![0-9.]{9}$)\d{1,4}([-./])\d{1,2}\1\d{2,4}(?![0-9.])")
_WORD = re.compile(r"^[^\W\d_]{2}|[^\W\d_]{3}")
# A spreadsheet's #N/A or #REF! is a bad cell, and not the start of a comment.
_REMARK = re.compile(r"#(?!N/A|[A-Z/0]{3,5}[!?])")
_COMMENT = re.compile(rf"[\s\"]*(?:{_REMARK.pattern}|//)")
_ARRAY_START = re.compile(r"\[\s*(?:\[|[\"']|(?:\d|null)\s*,|$)")
_ARRAY_PART = re.compile(r"\[([^\[\]]*)\]|\]")
_RECORD_BOARD = re.compile(r'"board": ?"([1-9.]{81})"')


@dataclass(frozen=True)
class Line:
    """A line that matters. A `board` or `row` has either cells or a problem.

    A `blank row` has only empty fields: it is a row with no digit, or a spreadsheet's gap.
    """

    number: int
    kind: Literal["board", "row", "blank row", "gap", "title"]
    cells: str = ""
    problem: str | None = None


def classify_lines(text: str) -> Iterator[Line]:
    """The lines of a text. Each row of a JSON array counts as one, however it is laid out."""
    holds_records = '"schema":' in text
    lines = enumerate(re.split(r"\r\n|\r|\n", text), 1)
    for number, line in lines:
        if holds_records:
            yield from (Line(number, "board", board) for board in _RECORD_BOARD.findall(line))
        elif _COMMENT.match(line):
            yield Line(number, "gap")
        elif start := _ARRAY_START.search(line):
            yield from _classify_array(number, line[start.start() :], lines)
        else:
            yield from _classify(number, line)


def _classify_array(number: int, first: str, rest: Iterator[tuple[int, str]]) -> Iterator[Line]:
    """Scan the brackets, since a JSON parser cannot say on which line a wrong value stands."""
    lines = [first]
    depth = first.count("[") - first.count("]")
    while depth > 0 and (following := next(rest, None)):
        lines.append(following[1])
        depth += following[1].count("[") - following[1].count("]")
    text, at, line = "\n".join(lines), 0, number
    for part in _ARRAY_PART.finditer(text):
        line += text.count("\n", at, part.start())
        at = part.start()
        if part[1] is None:
            yield Line(line, "title")
            continue
        if part[1].count(",") > max(MAX_LINE_LENGTH, len(part[1]) / 81):
            yield Line(line, "board", problem="the array is far too long for a board")
            continue
        items = part[1].strip().removesuffix(",").split(",")
        if max(len(item.strip()) for item in items) < 9:
            yield _from_fields(line, [item.replace("null", "") for item in items])
            continue
        # An array of strings, each a row or a board.
        item_line = line
        for item in part[1].split(","):
            yield from _classify(item_line + item.rstrip().count("\n"), item.strip())
            item_line += item.count("\n")
    if depth > 0:
        yield Line(number, "board", problem="the array that starts here is never closed")


def _classify(number: int, line: str) -> Iterator[Line]:
    if len(line) > MAX_LINE_LENGTH:
        yield Line(number, "board", problem="the line is far too long for a board")
        return
    # This undoes an editor's "…" and no-break spaces, and full-width digits.
    line = unicodedata.normalize("NFKC", line).replace("\ufeff", "").replace("\x1a", "")
    boards = [board.translate(_TO_DOTS) for board in _WHOLE_BOARD.findall(line)]
    if boards:
        # Collections give each puzzle's solution beside it.
        puzzles = boards[:1] + [board for board in boards[1:] if "." in board]
        yield from (Line(number, "board", board) for board in puzzles)
        return
    line = _REMARK.split(line, maxsplit=1)[0]
    bare = line.strip(' \t,;"')
    if _RULE.fullmatch(bare) and sum(map(bare.count, "._")) < MIN_ROW_CELLS:
        return
    run = max(_LONG_RUN.findall(line), key=len, default="")
    if sum(map(_CELLS.__contains__, run)) > MAX_ROW_CELLS and run.strip("._"):
        yield _from_cells(number, run.replace("/", ""))
    elif fields := _split_fields(line):
        yield _from_fields(number, fields)
    elif not bare:
        yield Line(number, "gap")
    elif _is_title(bare):
        yield Line(number, "title")
    else:
        yield _from_cells(number, re.sub("[,;]", "", _SPACING.sub("", bare)))


def _split_fields(line: str) -> list[str] | None:
    """The fields of a row in CSV or in a ruled table, if each could be one cell."""
    for separator in ",;\t|":
        fields = line.split(separator)
        if separator == "|" and len(fields) == 11:
            fields = fields[1:-1]
        values = [_field_value(field) for field in fields]
        digits = sum(value in _CELLS for value in values)
        others = sum(bool(value) for value in values) - digits
        is_blank_row = len(fields) >= 9 and not others
        is_row = len(fields) >= MIN_ROW_CELLS and digits > 0 and others <= max(1, digits)
        if is_blank_row or is_row:
            return fields
    return None


def _field_value(field: str) -> str:
    value = field.strip().strip("\"'").strip()
    # Data frames write the digits of a column that has gaps as 5.0.
    return value[0] if len(value) == 3 and value.endswith(".0") else value


def _from_fields(number: int, fields: Sequence[str]) -> Line:
    values = [_field_value(field) for field in fields]
    width = 81 if len(values) >= 81 and any(values[9:]) else 9
    if not any(values[width:]):
        del values[width:]  # A spreadsheet pads every row to its widest.
    if len(values) == 9 and not any(values):
        return Line(number, "blank row", "." * 9)
    return _from_cells(number, [value or "." for value in values])


def _from_cells(number: int, cells: Sequence[str]) -> Line:
    kind: Literal["board", "row"] = "board" if len(cells) > MAX_ROW_CELLS else "row"
    for place, value in enumerate(cells, 1):
        if value not in _CELLS:
            problem = f"cell {place} is {value[:20]!r}, and not a digit, or . or 0 for empty"
            return Line(number, kind, problem=problem)
    needed = 81 if kind == "board" else 9
    if len(cells) != needed:
        return Line(number, kind, problem=f"a {kind} has {needed} cells, and this has {len(cells)}")
    return Line(number, kind, "".join(cells).translate(_TO_DOTS))


def _is_title(line: str) -> bool:
    if _WORD.search(line) or _DATE.match(line):
        return True
    cells = sum(map(_CELLS.__contains__, line))
    if cells and len(_SPACING.sub("", line)) == 9:
        return False
    is_dotted_rule = cells > 9 and not line.strip("._")
    return cells < MIN_ROW_CELLS or sum(map(str.isalpha, line)) >= cells or is_dotted_rule
