"""Rows as an Excel workbook, in which no board or name can turn into a number or a formula."""

from collections.abc import Iterable
from typing import BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font

from ocr_sudoku.render.rows import Row

# Excel's limit, less the header.
MAX_ROWS = 1_048_575
# By name, the width in characters.
COLUMNS = {"source": 40, "page": 8, "grid": 8, "verdict": 12, "solutions": 12, "board": 100}
# XML cannot hold these, and `printable` lets them through.
_NOT_XML = {0xFFFE: "\\ufffe", 0xFFFF: "\\uffff"}


def write_workbook(rows: Iterable[Row], file: BinaryIO) -> None:
    """One sheet, with a row for each board."""
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Puzzles")
    sheet.freeze_panes = "A2"
    for letter, width in zip("ABCDEF", COLUMNS.values(), strict=True):
        sheet.column_dimensions[letter].width = width

    def text(value: str, font: Font | None = None) -> object:
        cell = WriteOnlyCell(sheet, value.translate(_NOT_XML))
        # The format keeps it text when it is edited, too.
        cell.data_type, cell.number_format = "s", "@"
        if font:
            cell.font = font
        return cell

    bold, even = Font(bold=True), Font(name="Consolas")
    sheet.append([text(name, bold) for name in COLUMNS])
    for row in rows:
        judged = [text(row.verdict), text(row.solutions)]
        sheet.append([text(row.source), row.page, row.grid, *judged, text(row.values, even)])
    workbook.save(file)
