"""Say what each line of a text is: whole boards, a row, a gap or a title."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ocr_sudoku.inputs.text_cells import FRAME, WORD, Malformed, read_cells, split_cells

# With fewer cells, a line may be a puzzle's number and not a broken row.
MIN_ROW_CELLS = 5
# With more, it was meant as a whole board and not as a row.
MAX_ROW_CELLS = 27
# With fewer digits and blanks in it, a long run of characters is a name or a checksum.
MIN_CELL_SHARE = 0.8
# Far longer than a board in any form, with any remarks beside it.
MAX_LINE_LENGTH = 10_000

# A `maybe` has too little in it to tell a row from a gap, a rule or a number: the count decides.
Kind = Literal["row", "maybe", "gap", "title", "rule"]

_USUAL = frozenset("0123456789.")
_SPELLINGS = {
    r"\r\n?": "\n",
    r"\x1b\[[\d;]*m|[\ufeff\u200b\x1a\v]": "",
    "&(?:nbsp|#160|gt|quot);": " ",
    "[│┃║┆┊╎¦]": "|",
    r"[a-zA-Z][\w.]{1,12}\((\d(?:\.0)?)\)": r"\1",  # Some(5), np.int64(5)
}
_NOTHING = r"\b(?:None|null|NULL|nil|undefined|(?:np\.)?nan|NaN|NA)\b"
_REMARK = r"(?:#(?!N/A|[A-Z/0]{3,5}[!?])|//).*"  # A spreadsheet's #REF! is a bad cell.
_UNLESS_HASH_IS_BLANK = r"(?!(?=[^#\n]*#[^#\n]*#)(?:(?:[ |]*+[1-9#]){9}){1,9}[ |]*$)"
_ITEM = r"""\s*+(?:' ?\S? ?'|" ?\S? ?"|[^][\s(){},;]{0,11}+)\s*+"""
# A list, a row of HTML or a column of cells counts as one line, however it is laid out.
_GROUP = (
    rf"(?mi)[\[({{](?:{_ITEM},){{6,}}+{_ITEM}[\])}}]"
    r"|<tr\b(?:(?!</?tr\b)[\s\S])*+</tr>|(?:^[\d._]\n){28,81}"
)
_TAG = (
    r"""(?i)<(?:(t[dh]|/tr)\b|/?[a-z])(?:[^<>]*? value=["']?(\d))?[^<>]*>|\[/?[a-z]{2,}]|\\[a-z]+"""
)
_ROW_NUMBER = r"(?i)^(\W*+)(?:r|row ?)(\d)\b|^( *+)(\d)\.(?= +\S+$| +(?:\S+ +){2})"
_BARE_BOARD = re.compile("[0-9.]{81}")
_RUN = re.compile(rf"[^{re.escape(FRAME)}=@]{{{MAX_ROW_CELLS + 1},}}")
_ROW_SLASH = re.compile(r"/(?<=[\d._]{9}/)(?=[\d._]{9}(?![\d._]))")
_SENTENCE_END = re.compile(r"( [^\W\d]++ [^\W\d]++:? \S{81})\.(?!\S)")
# A date of nine characters with dots cannot be told from a row.
_DATE = re.compile(
    r"[ (\"]*+(?![\d.-]{9}\W*$)\d{1,4}([-./])\d\d?\1\d{2,4}(?: \d\d?:[\d:]+)?[\s,;\"]*$"
)


class Line(NamedTuple):
    number: int
    text: str
    kind: Kind
    boards: tuple[str | Malformed, ...] = ()


def classify_lines(text: str, read_comments: bool) -> Iterator[Line]:
    """The lines of a text, without their markup."""
    # This undoes an editor's "…" and no-break spaces, and full-width digits.
    text = unicodedata.normalize("NFKC", text)
    for spelling, meaning in _SPELLINGS.items():
        text = re.sub(spelling, meaning, text)
    comment = "(?:#+|//+)" if read_comments else _UNLESS_HASH_IS_BLANK + _REMARK
    text = re.sub(rf'(?m)^[ \t"]*+(?=[#/]){comment}', "", text)
    text = re.sub(_GROUP, lambda m: f"\v{' '.join(m[0].split())}\v" + "\n" * m[0].count("\n"), text)
    lines = text.split("\n")
    for number, (above, line) in enumerate(zip(["", *lines], lines, strict=False), 1):
        if not (above + line).strip(" "):  # One blank line is as good as many.
            continue
        parts = line.split("\v")
        for place, part in enumerate(parts):
            each = Line(number, *_classify(part))
            # What is beside a group does not part it from the next, unless it ends their list.
            if len(parts) == 1 or place % 2 or each.boards or part.lstrip(", ").startswith("]"):
                yield each


@lru_cache(maxsize=256)
def _classify(line: str) -> tuple[str, Kind, tuple[str | Malformed, ...]]:
    if _BARE_BOARD.fullmatch(line):  # Collections hold these by the hundred thousand.
        return line, "title", (line.replace("0", "."),)
    if boards := tuple(_runs_in(line)):
        return line, "title", boards
    if len(line) > MAX_LINE_LENGTH:
        return "", "title", (Malformed(0, "the line is far too long for a board"),)
    line = re.sub(_TAG, lambda tag: tag[2] or "|" * bool(tag[1]), line)
    line = re.sub(f"^{_UNLESS_HASH_IS_BLANK}(.*?)(?<![0-9.]){_REMARK}", r"\1", line)
    line = re.sub(_ROW_NUMBER, r"\1\3 \2\4", re.sub(_NOTHING, ".", line))

    fields, cells, plain, spaced = splits = split_cells(line)
    figures, filled = sum(map(str.isdigit, cells)), [*filter(None, fields)]
    is_table = len(fields) >= 9 and 2 * sum(map(_USUAL.__contains__, filled)) >= len(filled) > 0
    if is_table:
        cells = fields if len(fields) >= 81 and any(fields[MAX_ROW_CELLS:]) else fields[:9]
    elif 9 <= len(spaced) <= 11 and max(map(len, spaced)) == 1:
        cells = spaced
    is_empty = re.fullmatch(r"[A-Ja-j]?[._]{9}(?:\.{72})?[A-Ja-j]?", "".join(plain))
    if len(cells) > MAX_ROW_CELLS and (figures >= MIN_ROW_CELLS or is_table or is_empty):
        readings = [read_cells(0, each) for each in (cells, *splits)]
        return line, "title", (min(readings, key=lambda each: isinstance(each, Malformed)),)

    is_whole = is_table or is_empty or (figures and {len(cells), len(plain)} & {9, 10})
    if _DATE.match(line) or (WORD.search(line) and not is_whole):
        return line, "title", ()
    if is_whole or (figures and (len(cells) >= MIN_ROW_CELLS or len(fields) > 2)):
        return line, "row", ()
    unlabelled = re.sub("(?i)^[A-J]|[A-J]$", "", "".join(filled if len(fields) >= 9 else cells))
    if figures or re.fullmatch(r"(.)\1{8}", unlabelled) or (len(fields) > 2 and not unlabelled):
        return line, "maybe", ()
    is_title = any(map(str.isalpha, cells)) or "]" in line
    return line, "title" if is_title else "rule" if cells else "gap", ()


def _runs_in(line: str) -> Iterator[str | Malformed]:
    """The boards that are written without spaces: alone, or in a link, a sentence or a table."""
    for run in _RUN.findall(_ROW_SLASH.sub("", _SENTENCE_END.sub(r"\1", line))):
        if len(run) > MAX_LINE_LENGTH:
            continue
        marks = set(run) - set("123456789")
        blank = max(sorted(marks), key=run.count, default=".")
        run = run if len(run) in (81, 729) else run.strip("".join(marks - {blank, "0"}))
        others = sum(map(run.count, marks - {"0"}))
        strays = others - (blank != "0") * run.count(blank)
        is_board = len(run) - others >= (1 if len(run) == 81 else MIN_ROW_CELLS) or run == "." * 81
        if is_board and len(run) - strays > max(MAX_ROW_CELLS, MIN_CELL_SHARE * len(run)):
            yield read_cells(0, run)
