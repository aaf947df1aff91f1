"""The help that a player asks for: mistakes, a hint, every step, and a grade.

Whatever is asked for and cannot be given adds a warning that says why.
"""

from collections.abc import Iterable
from dataclasses import replace

from ocr_sudoku.judging.givens import is_given, mark_entries
from ocr_sudoku.judging.mistakes import Mistakes, doubts_behind, find_mistakes, second_readings
from ocr_sudoku.options import Options
from ocr_sudoku.results import Puzzle
from ocr_sudoku.results.phrases import describe_layout_doubt, join
from ocr_sudoku.solving import human
from ocr_sudoku.solving.repair import without
from ocr_sudoku.solving.search import search
from ocr_sudoku.solving.steps import Hint

_NOT_UNIQUE = {
    "none": "no solution",
    "multiple": "more than one solution",
    "unknown": "a solution that the search did not settle",
}


class _CannotTellError(Exception):
    """Its text completes a sentence such as "No hint: ..."."""


def coach(puzzle: Puzzle, options: Options) -> Puzzle:
    """The puzzle, with the help that the options ask for."""
    if (options.mistakes or options.hint or options.explain) and not puzzle.layout.flaws:
        mistakes = find_mistakes(puzzle)
        if mistakes.caveat and (options.mistakes or mistakes.cells != ()):
            puzzle = _warn(puzzle, mistakes.caveat)
    else:
        mistakes = Mistakes(None)
    for wanted, what, add in (
        (options.mistakes, "list of mistakes", _add_mistakes),
        (options.hint, "hint", _add_hint),
        (options.explain, "steps", _add_steps),
        (options.grade, "grade", _add_grade),
    ):
        try:
            if wanted and puzzle.layout.flaws:
                raise _CannotTellError("no puzzle has the layout that was read")
            puzzle = add(puzzle, mistakes.cells) if wanted else puzzle
        except _CannotTellError as why:
            puzzle = _warn(puzzle, f"No {what}: {why}.")
    return puzzle


def _add_mistakes(puzzle: Puzzle, mistakes: tuple[int, ...] | None) -> Puzzle:
    """Beside a sure mistake, one that may be a misreading is not counted, but named apart."""
    if mistakes is None:
        return puzzle
    if mistakes and puzzle.layout_doubts:
        raise _CannotTellError(_why_uncertain(puzzle))
    if not mistakes and puzzle.verdict == "uncertain":
        raise _CannotTellError(f"there is none as read, but {_why_uncertain(puzzle)}")
    doubts = doubts_behind(puzzle, mistakes)
    unsure = [cell for cell in mistakes if cell in doubts[cell]]
    if unsure:
        puzzle = _warn(puzzle, f"Wrong as read, but perhaps misread: {_names(puzzle, unsure)}.")
    named = [cell for cell in mistakes if cell not in unsure] or unsure
    return replace(
        puzzle,
        mistakes=tuple(map(puzzle.layout.cell_name, named)),
        mistake_count=None if puzzle.mistake_count is None else len(named),
        no_mistakes=not named,
    )


def _add_hint(puzzle: Puzzle, mistakes: tuple[int, ...] | None) -> Puzzle:
    layout = puzzle.layout
    is_grid_in_doubt = puzzle.layout_doubts or (
        puzzle.verdict == "uncertain" and not puzzle.questions
    )
    doubts = {} if is_grid_in_doubt else doubts_behind(puzzle, mistakes or ())
    if sure := [mistake for mistake, cells in doubts.items() if not cells]:
        return replace(puzzle, hint=Hint(layout.cell_name(sure[0]), mistake=True))
    if puzzle.verdict == "uncertain":
        raise _CannotTellError(_why_uncertain(puzzle))
    if doubts:
        raise _CannotTellError(_hangs_on(puzzle, set().union(*doubts.values())))

    hint = human.next_digit(puzzle.board, _solve(puzzle, puzzle.board, "the board"), layout)
    cell = layout.cell_index(hint.cell)
    rivals = {doubt: search(board, layout) for doubt, board in second_readings(puzzle)}
    if mattering := [
        doubt
        for doubt, rival in rivals.items()
        if doubt == cell
        or (rival.solutions == "unique" and rival.solution and rival.solution[cell] != hint.value)
    ]:
        raise _CannotTellError(_hangs_on(puzzle, mattering))
    return replace(puzzle, hint=hint)


def _add_steps(puzzle: Puzzle, mistakes: tuple[int, ...] | None) -> Puzzle:
    board = without(puzzle.board, mistakes or ())
    steps = human.explain(board, _solve(puzzle, board, "the board"), puzzle.layout)
    if mistakes:
        puzzle = _warn(puzzle, f"The steps start with {_names(puzzle, mistakes)} rubbed out.")
    return replace(puzzle, steps=steps)


def _add_grade(puzzle: Puzzle, _: object) -> Puzzle:
    entries = [index for index, cell in enumerate(puzzle.cells) if is_given(cell) is False]
    marking = mark_entries(puzzle.cells, puzzle.layout)
    givens = marking.givens if marking else without(puzzle.board, entries)
    is_copied = bool(entries) and not givens.strip(".") and not puzzle.layout.cages
    if is_copied:
        givens = puzzle.board
    difficulty = human.grade(givens, _solve(puzzle, givens, "the puzzle as set"), puzzle.layout)
    if is_copied:
        puzzle = _warn(puzzle, "The givens cannot be told, so the grade takes every digit for one.")
    return replace(puzzle, difficulty=difficulty)


def _solve(puzzle: Puzzle, board: str, name: str) -> str:
    """The only solution of a board that has something left to do."""
    found = search(board, puzzle.layout)
    if found.solutions != "unique" or not found.solution:
        raise _CannotTellError(f"{name} has {_NOT_UNIQUE[found.solutions]}")
    if found.solution == board:
        raise _CannotTellError(f"{name} has no empty cell")
    return found.solution


def _why_uncertain(puzzle: Puzzle) -> str:
    if puzzle.layout_doubts:
        return f"it hangs on {describe_layout_doubt(puzzle.layout_doubts[0], puzzle.layout)}"
    names = {name for question in puzzle.questions for name in question.cells}
    if not names:
        return "the grid as a whole is in doubt"
    return _hangs_on(puzzle, map(puzzle.layout.cell_index, names))


def _hangs_on(puzzle: Puzzle, cells: Iterable[int]) -> str:
    return f"it hangs on the doubtful reading of {_names(puzzle, cells)}"


def _names(puzzle: Puzzle, cells: Iterable[int]) -> str:
    return join([puzzle.layout.cell_name(cell) for cell in sorted(cells)])


def _warn(puzzle: Puzzle, sentence: str) -> Puzzle:
    return replace(puzzle, warnings=(*puzzle.warnings, sentence))
