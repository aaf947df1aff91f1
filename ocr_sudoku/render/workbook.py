"""Rows as an Excel workbook, in which no board or name can turn into a number or a formula."""

from collections.abc import Sequence
from typing import BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font

from ocr_sudoku.render.rows import Row
from ocr_sudoku.render.table import layout_field

# Excel's limit, less the header.
MAX_ROWS = 1_048_575
# By name, the width in characters.
COLUMNS = {"source": 40, "page": 8, "grid": 8, "verdict": 12, "solutions": 12, "board": 100}
# XML cannot hold these, and `printable` lets them through.
_NOT_XML = {0xFFFE: "\\ufffe", 0xFFFF: "\\uffff"}


def write_workbook(rows: Sequence[Row], file: BinaryIO) -> None:
    """One sheet, with a row for each board. Variants add the column `layout`."""
    layouts = [layout_field(row.layout) for row in rows]
    names = [*COLUMNS, "layout"] if any(layouts) else COLUMNS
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
    sheet.append([text(name, bold) for name in names])
    for row, layout in zip(rows, layouts, strict=True):
        judged = [text(row.verdict), text(row.solutions)]
        board = [text(row.values, even), *([text(layout)] if layout else [])]
        sheet.append([text(row.source), row.page, row.grid, *judged, *board])
    workbook.save(file)
