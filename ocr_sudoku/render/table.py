"""Rows as lines of CSV that a spreadsheet leaves as text, and back."""

import csv
import io
import re
from collections.abc import Sequence

from ocr_sudoku.render.rows import Row

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# A formula, or nothing but what numbers, dates and truth values are made of. A leading
# apostrophe is guarded too, so that the guard can be undone.
_NOT_KEPT_AS_TEXT = re.compile(
    rf"\s*[=+\-@'#\uff1d\uff0b\uff0d\uff20]|(?:true|false)$"
    rf"|(?=.*\d)(?:[\W\det]|[ap]m|(?:{_MONTH})[a-z]{{0,6}}(?![a-z]))+$",
    re.IGNORECASE,
)
_USERS_TEXT = ("source", "error")


def header_line(extra: Sequence[str] = ()) -> str:
    """The names of the columns."""
    return ",".join([*Row._fields, *extra]) + "\n"


def row_line(row: Row, extra: Sequence[str] = ()) -> str:
    """Always one line, as rows hold no line breaks."""
    fields = row._asdict()
    for name in _USERS_TEXT:
        if _NOT_KEPT_AS_TEXT.match(fields[name]):
            fields[name] = "'" + fields[name]
    line = io.StringIO()
    # Some spreadsheets also split at a semicolon, unless it is in quotes.
    writer = csv.writer(line, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow([*fields.values(), *extra])
    return line.getvalue()


def parse_line(line: str) -> tuple[Row, list[str]]:
    """The inverse of `row_line`. Anything else raises ValueError."""
    try:
        (values,) = csv.reader([line], strict=True)
    except csv.Error as error:
        raise ValueError(str(error)) from error
    source, page, grid, status, *texts = values[: len(Row._fields)]
    row = Row(source, int(page), int(grid) if grid else None, status, *texts)
    row = row._replace(source=row.source.removeprefix("'"), error=row.error.removeprefix("'"))
    return row, values[len(Row._fields) :]
