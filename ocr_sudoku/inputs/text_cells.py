"""Find the cells in lines of text, whatever marks a blank and whatever stands round them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product, zip_longest
from typing import NamedTuple

# A letter or a space that stands for fewer blanks than this is more likely a slip of the finger.
MIN_ODD_BLANKS = 5
# With digits in fewer columns, spaces may only part the digits, and not place them.
MIN_DRAWN_COLUMNS = 7

FRAME = " \t|!:;,&/\\\"'`\u2018\u2019\u201c\u201d[](){}<>"
# Letters that differ, with the number of a label; a name that is assigned to; a cell's name.
WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]\w*+\.?(?: ?\d+ ?:)?|\b[a-z] ?=|r\dc\d", re.I)
COUNTS = ("123456789", "012345678")
_LABELS = (*COUNTS, "987654321", "ABCDEFGHI", "ABCDEFGHJ")
_DIGITS = frozenset("123456789")
_NO_FRAME = str.maketrans("", "", FRAME)
_NO_ORNAMENT = str.maketrans("", "", "*+=#~-\u2013\u2014")  # blanks in some boards
_NUMBER = re.compile(r"[*_]*(\d)(?:\.0*)?(?:e\+?0+)?[*_]*", re.I)
_CANDIDATES = re.compile("1?2?3?4?5?6?7?8?9?")


class Malformed(NamedTuple):
    """A board that cannot be read, and the line at fault."""

    line: int
    problem: str


@lru_cache(maxsize=32)
def split_cells(line: str) -> list[list[str]]:
    """The ways to part a line: at separators, into marks with and without ornaments, at spaces."""
    separator = max("\t,;|&", key=line.count)
    fields = [*map(_cell, re.split(r"\|+", line) if " || " in line else line.split(separator))]
    if line.count("|") >= 9 and separator == "|" and not fields[0].isalnum():  # in a frame
        fields = fields[1:] if " || " in line or fields[-1].isalnum() else fields[1:-1]
    wordless = max(WORD.split(line)[::2], key=lambda piece: len(piece.translate(_NO_FRAME)))
    marks = wordless.translate(_NO_FRAME)
    spaced = filter(None, map(_cell, re.split(r"[\s|;]+", wordless)))
    return [fields, [*marks], [*marks.translate(_NO_ORNAMENT)], [*spaced]]


def read_cells(number: int, cells: Sequence[str]) -> str | Malformed:
    """The board in 81 cells, or in 729 places for candidates."""
    if len(cells) == 729 and all(c in (".", "0", str(i % 9 + 1)) for i, c in enumerate(cells)):
        cells = [_cell(re.sub("[.0]", "", "".join(cells[i : i + 9]))) for i in range(0, 729, 9)]
    if problem := _problem(cells, 81, _blanks_among(cells)):
        return Malformed(number, problem)
    return "".join([cell if cell in _DIGITS else "." for cell in cells[:81]])


def read_rows(numbers: Sequence[int], lines: Sequence[str]) -> str | Malformed:
    """The board in nine lines. Failing all else, a digit's place in its line gives its column."""
    tables = [*zip(*map(split_cells, lines), strict=True)]
    drawing = ([*map(str.strip, line)] for line in lines)
    is_trimmed = any("\t\t" in line for line in lines)  # of its last tabs, by an editor
    for table in *tables, drawing:
        boards = set(_readings([*table], is_trimmed, is_drawn=table is drawing))
        if len(boards) > 1:
            return Malformed(numbers[0], "there are two ways to place it: write 0 in empty cells")
        if boards:
            return boards.pop()
    closest = max(tables, key=lambda table: sum((len(row) == 9) + (len(row) > 7) for row in table))
    blanks = _blanks_among([cell for row in closest for cell in row])
    widths = Counter(map(len, closest))
    oddest_first = sorted(zip(numbers, closest, strict=True), key=lambda row: widths[len(row[1])])
    for number, row in oddest_first:
        if problem := _problem(row, 9, blanks):
            return Malformed(number, problem)
    return Malformed(oddest_first[0][0], "its cells are not in line with those of the other rows")


def _readings(table: list[list[str]], is_trimmed: bool, is_drawn: bool) -> Iterator[str]:
    """The board of each evenly spaced choice of nine columns that leaves out no cell."""
    width = (max if is_trimmed or is_drawn else min)(map(len, table))
    wider = [row for row in table if len(row) > width]
    if width < 9 or (len(wider) == 1 and not any(wider[0][width:])):
        return  # A separator too many may stand anywhere in its row.
    columns = [*zip_longest(*table, fillvalue="")]
    used = [x for x, column in enumerate(columns) if any(map(_is_mark, column))]
    choices = [(0, used)]  # the first column that is free, and those that must be taken
    if used and (labels := "".join(columns[used[0]]).upper()) in _LABELS:
        last = -1 if len(used) > 9 and columns[used[-1]] == columns[used[0]] else None
        choices = [] if labels[0] == "0" and width > 9 else choices
        choices.append((used[0] + 1, used[1:last]))
    for (start, needed), step, gap in product(choices, range(1, 5), range(5)):
        if start + 8 * step + 2 * gap >= width or len(needed) > 9:
            continue
        offsets = [step * place + gap * (place // 3) for place in range(9)]
        for left in [needed[0] - offset for offset in offsets] if needed else [start]:
            places = [left + offset for offset in offsets]
            if start <= left and places[-1] < width and set(needed) <= set(places):
                cells = [columns[x][y] for y in range(9) for x in places]
                is_sure = len(needed) >= MIN_DRAWN_COLUMNS and cells.count("") >= MIN_ODD_BLANKS
                is_fit = not is_drawn or (is_sure and set(cells) <= _DIGITS | {""})
                if is_fit and isinstance(board := read_cells(0, cells), str):
                    yield board


@lru_cache(maxsize=4096)
def _cell(field: str) -> str:
    """A field without its quotes: `5.0` and `**5**` are 5, and several candidates are a blank."""
    value = field.translate(_NO_FRAME)
    if number := _NUMBER.fullmatch(value):
        return number[1]
    return "." if len(value) > 1 and _CANDIDATES.fullmatch(value) else field.strip(FRAME)


def _is_mark(cell: str) -> bool:
    return cell not in FRAME and not (len(cell) > 1 and WORD.search(cell))


def _blanks_among(cells: Sequence[str]) -> set[str]:
    """The usual ones, and whatever other mark is the commonest."""
    counts = Counter(cells)
    mark = max((cell for cell in counts if cell not in _DIGITS), key=counts.__getitem__, default="")
    is_likely = not mark.isalnum() or mark in "xX" or counts[mark] >= MIN_ODD_BLANKS
    return {"", ".", "0", "_", mark if len(mark) == 1 and is_likely else ""}


def _problem(cells: Sequence[str], size: int, blanks: set[str]) -> str | None:
    if len(cells) < size or any(cells[size:]):
        return f"a {'row' if size == 9 else 'board'} has {size} cells, and this has {len(cells)}"
    if strays := set(cells) - _DIGITS - blanks:
        place = min(map(cells.index, strays))
        return f"cell {place + 1} is {cells[place][:20]!r}, and not a digit or this board's blank"
    return None
