"""From a grid's readings to a puzzle: its verdict, its solutions and the player's mistakes."""

from collections.abc import Iterable, Sequence

from ocr_sudoku.judging.givens import Marking, is_given, known_givens, mark_entries
from ocr_sudoku.judging.verdict import (
    MAX_CELLS_IN_REASON,
    Judgement,
    is_grave,
    judge,
)
from ocr_sudoku.results import Cell, GridDoubt, Puzzle
from ocr_sudoku.solving.search import search
from ocr_sudoku.sudoku.layout import CLASSIC, Layout
from ocr_sudoku.sudoku.layout_doubt import LayoutDoubt

_TYPED_CELLS = {
    value: Cell(value, ink=None if value == "." else "unknown") for value in CLASSIC.values
}


def cells_of_board(board: str) -> tuple[Cell, ...]:
    """The cells of a board that was typed, and so holds no doubt."""
    return tuple(_TYPED_CELLS[value] for value in board)


def apply_fixes(
    cells: Sequence[Cell], fixes: Iterable[tuple[str, str]], layout: Layout = CLASSIC
) -> tuple[Cell, ...]:
    """The cells with the user's corrections, as (cell name, `7`, `7:given` or `7:entry`)."""
    fixed = list(cells)
    for name, fix in fixes:
        index = layout.cell_index(name)
        value, _, role = fix.partition(":")
        if value not in layout.values:
            raise ValueError(f"{name} cannot hold {value}: the digits are 1 to {layout.size}")
        if value == ".":
            fixed[index] = Cell(value, fixed=True)
        else:
            given = role == "given" if role else cells[index].given
            fixed[index] = Cell(value, ink=cells[index].ink or "unknown", fixed=True, given=given)
    return tuple(fixed)


def build_puzzle(
    cells: Sequence[Cell],
    *,
    corners: tuple[tuple[int, int], ...] | None = None,
    doubt: GridDoubt | None = None,
    advice: str | None = None,
    solve: bool = False,
    grid: int = 1,
    layout: Layout = CLASSIC,
    layout_doubts: Sequence[LayoutDoubt] = (),
) -> Puzzle:
    """Judge the cells as read. Only with `solve` is a solution or a mistake's place given away."""
    board = "".join(cell.value for cell in cells)
    judgement = judge(cells, doubt, advice, layout, layout_doubts)
    found = search(board, layout)
    marking = mark_entries(cells, layout)
    is_typed = corners is None and all(is_given(cell) is None for cell in cells)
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
        warnings=() if layout.flaws else _warnings(judgement, doubt, marking, bool(layout_doubts)),
        givens=None if is_typed else marking.givens if marking else known_givens(cells),
        questions=judgement.questions,
        layout=layout,
        layout_doubts=tuple(layout_doubts),
    )


def all_legal(puzzles: Sequence[Puzzle]) -> bool:
    """Whether a page with these puzzles needs no second look. One with none does."""
    return {puzzle.verdict for puzzle in puzzles} == {"legal"}


def _warnings(
    judgement: Judgement, doubt: GridDoubt | None, marking: Marking | None, is_layout_doubted: bool
) -> tuple[str, ...]:
    if judgement.verdict == "illegal" and not marking:
        return ()  # A sure repeat leaves no solution, whatever the other cells hold.
    findings = "the solution and the mistakes" if marking else "the solutions"
    warnings = []
    if judgement.uncertain_cells:
        doubtful = _list_cells(judgement.uncertain_cells)
        warnings.append(f"What is said of {findings} rests on doubtful cells: {doubtful}.")
    if is_layout_doubted or (doubt and is_grave(doubt)):
        warnings.append(f"What is said of {findings} rests on a grid that is itself in doubt.")
    if marking and marking.assumed_given:
        assumed = _list_cells(marking.assumed_given)
        warnings.append(f"Digits that may be entries were taken as givens: {assumed}.")
    return tuple(warnings)


def _list_cells(names: Sequence[str]) -> str:
    listed = ", ".join(names[:MAX_CELLS_IN_REASON])
    more = len(names) - MAX_CELLS_IN_REASON
    return f"{listed} and {more} more" if more > 0 else listed
