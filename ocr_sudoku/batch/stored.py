"""The lines of a JSONL or CSV results file that can be resumed, and how to read them back.

Each line is a record or row with one more field, `resume`, so the file is its own log: there is
no second file to fall out of step with it.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from ocr_sudoku.errors import UsageError
from ocr_sudoku.execution.tasks import Checked
from ocr_sudoku.render import table
from ocr_sudoku.render.formats import json_line
from ocr_sudoku.render.rows import Row, rows_of
from ocr_sudoku.results.records import from_record, to_record

STAMP_FIELD = "resume"
STAMP_VERSION = 1
JSONL_OPENING = b'{"schema": '

_BOARD = re.compile(r"[1-9.]{9}(/[1-9.]{9}){8}")


class Run(NamedTuple):
    """What decides a result, apart from its input."""

    options: str
    model: str


class Stamp(NamedTuple):
    """Where a line came from."""

    revision: str
    pages: int
    line: int  # of the lines of its page
    lines: int
    run: Run


class StoredPage(NamedTuple):
    """A page whose lines are all there, and where in the file they are."""

    rows: tuple[Row, ...]
    stamp: Stamp
    start: int
    end: int


def header(format_name: str) -> bytes:
    """What a file starts with."""
    return table.header_line([STAMP_FIELD]).encode() if format_name == "csv" else b""


def encode_page(checked: Checked, run: Run, format_name: str) -> bytes:
    """The lines of one page."""

    def stamp(line: int, lines: int) -> str:
        fields = {"v": STAMP_VERSION, "input": checked.revision, "pages": checked.pages}
        return urlencode({**fields, "line": f"{line}/{lines}", **run._asdict()}, safe="@/,=")

    if format_name == "csv":
        rows = rows_of(checked.result)
        lines = (table.row_line(row, [stamp(n, len(rows))]) for n, row in enumerate(rows, 1))
        return "".join(lines).encode()
    return json_line(to_record(checked.result) | {STAMP_FIELD: stamp(1, 1)}).encode() + b"\n"


def read_pages(lines: Iterable[bytes], format_name: str) -> Iterator[StoredPage]:
    """The whole pages among these lines. Torn and damaged ones are left out.

    A sound line of a later release, or without a stamp, raises UsageError rather than be lost.
    """
    page: StoredPage | None = None
    end = 0
    for line in lines:
        start, end = end, end + len(line)
        try:
            rows, stamp = _decode_line(line, format_name)
        except UsageError:
            raise
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            page = None
            continue
        if stamp.line == 1:
            page = StoredPage(rows, stamp, start, end)
        elif page and _continues(page, rows[0], stamp):
            page = StoredPage(page.rows + rows, stamp, page.start, end)
        else:
            page = None
        if page and stamp.line == stamp.lines:
            yield page


def could_be_ours(first_line: bytes, format_name: str) -> bool:
    """Whether a file that starts so could be one of ours that was cut off before a whole page."""
    if format_name == "csv":
        return header("csv").startswith(first_line)
    is_torn = not first_line.endswith(b"\n")
    return is_torn and JSONL_OPENING.startswith(first_line[: len(JSONL_OPENING)])


def _continues(page: StoredPage, row: Row, stamp: Stamp) -> bool:
    same_page = (row.source, row.page) == (page.rows[0].source, page.rows[0].page)
    return same_page and stamp == page.stamp._replace(line=page.stamp.line + 1)


def _decode_line(line: bytes, format_name: str) -> tuple[tuple[Row, ...], Stamp]:
    if not line.endswith(b"\n"):
        raise ValueError("the line is torn")
    rows: tuple[Row, ...]
    if format_name == "csv":
        row, extra = table.parse_line(line.decode())
        rows, stamp = (row,), extra[-1] if extra else None
    else:
        record = json.loads(line)
        stamp = record.get(STAMP_FIELD)
        if stamp:
            _decode_stamp(stamp)  # A later release's record may be one that cannot be read.
        rows = rows_of(from_record(record))
    if not all(map(_is_sound, rows)):
        raise ValueError("the line is damaged")
    if stamp is None:
        raise UsageError("it holds results that --output did not write")
    return rows, _decode_stamp(stamp)


def _decode_stamp(text: str) -> Stamp:
    fields = dict(parse_qsl(text, keep_blank_values=True))
    if int(fields["v"]) > STAMP_VERSION:
        raise UsageError("a later release of ocr-sudoku wrote it")
    line, lines = map(int, fields["line"].split("/"))
    run = Run(fields["options"], fields["model"])
    return Stamp(fields["input"], int(fields["pages"]), line, lines, run)


def _is_sound(row: Row) -> bool:
    texts = (row.source, *row[3:])
    if not all(isinstance(text, str) for text in texts) or type(row.page) is not int:
        return False
    if row.status != "ok":
        return row.status in ("no_grid", "error") and not row.verdict and row.page > 0
    known = row.verdict in ("legal", "illegal", "uncertain") and type(row.grid) is int
    return known and row.page > 0 and _BOARD.fullmatch(row.board) is not None
