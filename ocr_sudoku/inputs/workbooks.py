"""The boards in the sheets of an Excel workbook. Each sheet is read as a table of text."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import cast

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell

from ocr_sudoku.errors import InputError
from ocr_sudoku.inputs import limits
from ocr_sudoku.inputs.files import File
from ocr_sudoku.inputs.kinds import NOT_SUPPORTED
from ocr_sudoku.inputs.text_boards import parse_boards
from ocr_sudoku.inputs.text_cells import Malformed

Cells = dict[tuple[int, int], ReadOnlyCell]  # by row and column, from 1


def boards_in_workbook(file: File) -> Iterator[str | InputError]:
    """Each board in order, or why it cannot be read."""
    try:
        _check_archive(file)
        shown, typed = _sheets(file, data_only=True), _sheets(file, data_only=False)
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError("the workbook is truncated or damaged") from error
    for title, cells in shown.items():
        for board in parse_boards(_as_text(cells, typed[title])):
            if isinstance(board, Malformed):
                place = f"sheet {title!r}, row {board.line}"
                yield InputError(f"{place}: {board.problem}", "malformed_board")
            else:
                yield board


def _check_archive(file: File) -> None:
    with file.open() as stream, zipfile.ZipFile(stream) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
    if "xl/workbook.xml" not in (part.filename for part in parts):
        raise InputError(NOT_SUPPORTED, "unsupported")
    size = sum(part.file_size for part in parts)
    limits.check_bytes(size, limits.MAX_TEXT_BYTES, "an unpacked workbook")


def _sheets(file: File, data_only: bool) -> dict[str, Cells]:
    """The cells that hold a value or only a format, such as a border."""
    sheets: dict[str, Cells] = {}
    count = 0
    with file.open() as stream, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # on features that it would not save
        with closing(openpyxl.load_workbook(stream, read_only=True, data_only=data_only)) as book:
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs declare wrong ones.
                cells = sheets[sheet.title] = {}
                for row in cast(Iterator[tuple[object, ...]], sheet.iter_rows()):
                    limits.check_sheet_cells(count := count + max(1, len(row)))
                    cells |= {(c.row, c.column): c for c in row if isinstance(c, ReadOnlyCell)}
    return sheets


def _as_text(shown: Cells, typed: Cells) -> str:
    """A line for each row. Tabs part the cells, and no line is a comment."""
    if all(cell.value is None for cell in typed.values()):
        return ""
    rows, columns = (_span(set(numbers)) for numbers in zip(*shown, strict=True))
    limits.check_sheet_cells(len(rows) * len(columns))

    def text(place: tuple[int, int]) -> str:
        if place not in shown:
            return ""
        value = shown[place].value
        if value is None and typed[place].data_type == "f" and shown[place].data_type == "n":
            return "uncalculated formula"
        return "" if value is None else " ".join(str(value).replace("# ", "").split())

    lines = ("\t".join(text((row, column)) for column in columns) for row in rows)
    return "\n" * (rows.start - 1) + "\n".join(lines)


def _span(numbers: set[int]) -> range:
    """Those in use. If they are fewer than nine, the board's empty ones can be on either side."""
    first, last = min(numbers), max(numbers)
    return range(max(1, min(first, last - 8)), max(last, first + 8) + 1)
