"""The bodies of the HTTP API, from which its OpenAPI document is made.

Answers are described by the package's own result types, so the two cannot drift apart.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from fastapi import UploadFile
from pydantic import BaseModel, Field

from ocr_sudoku.puzzles import apply_fixes, cells_of_board
from ocr_sudoku.results import Alternative, Cell, GridDoubt, Ink, Puzzle, Result
from ocr_sudoku.rules.board import cell_name
from ocr_sudoku.web.preview import Preview

Chance = Annotated[float, Field(ge=0, le=1)]
Value = Annotated[str, Field(pattern=r"^[1-9.]$")]
Corner = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Record(Result):
    """One image or page, as `ocr-sudoku check --format json` prints it."""

    schema: Literal[1]
    error: str | None = field()  # Without a default, these two are listed as always present.
    puzzles: tuple[Puzzle, ...] = field()
    preview: Preview | None = None


class Problem(BaseModel):
    """Why a request was refused."""

    detail: str


class Health(BaseModel):
    """The server is up."""

    status: Literal["ok"]
    version: str
    max_upload_bytes: int


class CheckForm(BaseModel):
    """A file, and how to read it."""

    file: UploadFile = Field(description="A picture, a PDF or a file of text boards")
    page: int | None = Field(None, ge=1, description="Read this page alone")
    corners: str | None = Field(
        None, description="Place the grid by hand: X,Y,X,Y,X,Y,X,Y in full-size pixels"
    )
    all_grids: bool = Field(False, description="Report small grids beside large ones too")
    solve: bool = Field(False, description="Add `solution` and `mistakes`")
    preview: bool = Field(
        False, description="Add `preview`, and read one page: `page`, or else the first"
    )


class GivenAlternative(BaseModel):
    """A less likely reading, as a record gave it."""

    value: Value
    confidence: Chance


class GivenCell(BaseModel):
    """A cell, as a record gave it."""

    value: Value
    confidence: Chance = 1.0
    alternatives: list[GivenAlternative] = Field([], max_length=9)
    ink: Ink | None = None
    fixed: bool = Field(False, description="The user vouches for the board's value here")

    def as_read(self) -> Cell:
        others = tuple(Alternative(other.value, other.confidence) for other in self.alternatives)
        return Cell(self.value, self.confidence, others, self.ink)


class GivenDoubt(BaseModel):
    """Doubt about the whole grid, as a record gave it. No correction of cells removes it."""

    chance: Chance
    reason: str = Field(max_length=2000)

    def as_read(self) -> GridDoubt:
        return GridDoubt(self.chance, self.reason)


class BoardToValidate(BaseModel):
    """A board alone, or a whole puzzle record with its `board` corrected."""

    board: str = Field(
        min_length=81,
        max_length=81,
        pattern=r"^[0-9.]*$",
        description="Row by row, with `.` or `0` for an empty cell",
    )
    cells: list[GivenCell] | None = Field(
        None,
        min_length=81,
        max_length=81,
        description="The readings. Each keeps its doubt unless it is `fixed` or `board` differs",
    )
    grid_doubt: GivenDoubt | None = None
    corners: tuple[Corner, Corner, Corner, Corner] | None = Field(None, description="Echoed")
    grid: int = Field(1, ge=1, description="Echoed")
    solve: bool = Field(False, description="Add `solution` and `mistakes`")

    def corrected_cells(self) -> tuple[Cell, ...]:
        board = self.board.replace("0", ".")
        if self.cells is None:
            return cells_of_board(board)
        fixes = [
            (cell_name(index), value)
            for index, (cell, value) in enumerate(zip(self.cells, board, strict=True))
            if cell.fixed or cell.value != value
        ]
        return apply_fixes([cell.as_read() for cell in self.cells], fixes)
