"""From a grid's readings to a puzzle: its verdict, its solutions and the player's mistakes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ocr_sudoku.judging.verdict import (
    MAX_CELLS_IN_REASON,
    MAX_VERDICT_RISK,
    Judgement,
    is_written_in,
    judge,
)
from ocr_sudoku.results import Cell, GridDoubt, Ink, Puzzle
from ocr_sudoku.solving.search import search
from ocr_sudoku.sudoku.layout import CLASSIC, Layout

_TYPED_CELLS = {
    value: Cell(value, ink=None if value == "." else "unknown") for value in CLASSIC.values
}


@dataclass(frozen=True)
class _Marking:
    """The written entries, compared with the one solution of the printed digits."""

    solution: str
    mistakes: tuple[str, ...]
    assumed_printed: tuple[str, ...]


def cells_of_board(board: str) -> tuple[Cell, ...]:
    """The cells of a board that was typed, and so holds no doubt."""
    return tuple(_TYPED_CELLS[value] for value in board)


def apply_fixes(
    cells: Sequence[Cell], fixes: Iterable[tuple[str, str]], layout: Layout = CLASSIC
) -> tuple[Cell, ...]:
    """The cells with the user's corrections, given as (cell name, value)."""
    fixed = list(cells)
    for name, value in fixes:
        index = layout.cell_index(name)
        ink = None if value == "." else cells[index].ink or "unknown"
        fixed[index] = Cell(value, ink=ink, fixed=True)
    return tuple(fixed)


def build_puzzle(
    cells: Sequence[Cell],
    *,
    corners: tuple[tuple[int, int], ...] | None = None,
    doubt: GridDoubt | None = None,
    advice: str | None = None,
    solve: bool = False,
    grid: int = 1,
) -> Puzzle:
    """Judge the cells as read. Only with `solve` is a solution or a mistake's place given away."""
    layout = CLASSIC
    board = "".join(cell.value for cell in cells)
    judgement = judge(cells, doubt, advice, layout)
    found = search(board, layout)
    marking = _mark_handwriting(cells, layout)
    solution = found.solution or (marking.solution if marking else None)
    return Puzzle(
        board=board,
        verdict=judgement.verdict,
        conflicts=judgement.conflicts,
        uncertain_cells=judgement.uncertain_cells,
        reason=judgement.reason,
        solutions=found.solutions,
        corners=corners,
        cells=tuple(cells),
        grid=grid,
        grid_doubt=doubt,
        solution=solution if solve else None,
        mistake_count=len(marking.mistakes) if marking else None,
        mistakes=marking.mistakes if marking and solve else (),
        warnings=_warnings(judgement, doubt, marking),
    )


def all_legal(puzzles: Sequence[Puzzle]) -> bool:
    """Whether a page with these puzzles needs no second look. One with none does."""
    return {puzzle.verdict for puzzle in puzzles} == {"legal"}


def _mark_handwriting(cells: Sequence[Cell], layout: Layout) -> _Marking | None:
    if not is_written_in(cells):
        return None
    unknown = tuple(
        layout.cell_name(index) for index, cell in enumerate(cells) if cell.ink == "unknown"
    )
    assumed_printed: tuple[str, ...] = ()
    found = search(_digits_in(cells, "printed"), layout)
    if found.solutions == "multiple" and unknown:
        # A puzzle is printed with one solution, so some givens must be among these.
        assumed_printed = unknown
        found = search(_digits_in(cells, "printed", "unknown"), layout)
    if found.solutions != "unique" or found.solution is None:
        return None
    mistakes = tuple(
        layout.cell_name(index)
        for index, (cell, right) in enumerate(zip(cells, found.solution, strict=True))
        if cell.value not in (".", right)
    )
    return _Marking(found.solution, mistakes, assumed_printed)


def _digits_in(cells: Sequence[Cell], *inks: Ink) -> str:
    return "".join(cell.value if cell.ink in inks else "." for cell in cells)


def _warnings(
    judgement: Judgement, doubt: GridDoubt | None, marking: _Marking | None
) -> tuple[str, ...]:
    if judgement.verdict == "illegal" and not marking:
        return ()  # A sure repeat leaves no solution, whatever the other cells hold.
    findings = "the solution and the mistakes" if marking else "the solutions"
    warnings = []
    if judgement.uncertain_cells:
        doubtful = _list_cells(judgement.uncertain_cells)
        warnings.append(f"What is said of {findings} rests on doubtful cells: {doubtful}.")
    if doubt and doubt.chance > MAX_VERDICT_RISK:
        warnings.append(f"What is said of {findings} rests on a grid that is itself in doubt.")
    if marking and marking.assumed_printed:
        assumed = _list_cells(marking.assumed_printed)
        warnings.append(f"Digits that may be handwritten were taken as printed: {assumed}.")
    return tuple(warnings)


def _list_cells(names: Sequence[str]) -> str:
    listed = ", ".join(names[:MAX_CELLS_IN_REASON])
    more = len(names) - MAX_CELLS_IN_REASON
    return f"{listed} and {more} more" if more > 0 else listed
