"""What a check returns. Field names are those of the JSON record."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["legal", "illegal", "uncertain"]
Status = Literal["ok", "no_grid", "error"]
Solutions = Literal["none", "unique", "multiple", "unknown"]
Ink = Literal["printed", "handwritten", "unknown"]


@dataclass(frozen=True)
class Alternative:
    """A less likely reading of a cell."""

    value: str
    confidence: float


@dataclass(frozen=True)
class Cell:
    """One cell's reading. Probability that is not listed is shared by the unlisted values."""

    value: str
    confidence: float = 1.0
    alternatives: tuple[Alternative, ...] = ()
    ink: Ink | None = None  # None for an empty cell
    fixed: bool = False  # the user gave this value


@dataclass(frozen=True)
class Conflict:
    """A digit that stands more than once in a unit. Numbering starts at 1."""

    unit: Literal["row", "column", "box"]
    index: int
    digit: str
    cells: tuple[str, ...]


@dataclass(frozen=True)
class GridDoubt:
    """The chance that the grid as a whole was misjudged: its lines, boxes or orientation."""

    chance: float
    reason: str


@dataclass(frozen=True)
class Puzzle:
    """One grid's board and verdict."""

    board: str
    verdict: Verdict
    conflicts: tuple[Conflict, ...]
    uncertain_cells: tuple[str, ...]
    reason: str | None
    solutions: Solutions
    corners: tuple[tuple[int, int], ...] | None
    cells: tuple[Cell, ...]
    grid_doubt: GridDoubt | None = None


@dataclass(frozen=True)
class Result:
    """One image or page. A failure is a result too."""

    source: str
    page: int
    status: Status
    error: str | None = None
    puzzles: tuple[Puzzle, ...] = ()
    notes: tuple[str, ...] = ()  # remarks for stderr, such as grids left out
