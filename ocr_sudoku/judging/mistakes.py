"""Which digits are wrong, and which doubtful readings that rests on."""

from collections.abc import Iterator
from typing import NamedTuple

from ocr_sudoku.judging.givens import is_given, known_givens, mark_entries
from ocr_sudoku.results import Puzzle
from ocr_sudoku.solving.repair import fewest_removals, without
from ocr_sudoku.solving.search import search

_FEWEST = "the mistakes named are the fewest digits without which the board can be solved"
_NO_FEWEST = "no single smallest set of digits was found without which the board can be solved"


class Mistakes(NamedTuple):
    """The wrong cells of a board as it was read."""

    cells: tuple[int, ...] | None  # None if they cannot be told
    caveat: str | None = None  # why they are not simply those that differ from the solution


def find_mistakes(puzzle: Puzzle) -> Mistakes:
    """By the solution of the givens or, where that is not known, by the least repair."""
    layout = puzzle.layout
    if marking := mark_entries(puzzle.cells, layout):
        return Mistakes(tuple(map(layout.cell_index, marking.mistakes)))
    filled = [index for index, value in enumerate(puzzle.board) if value != "."]
    unvouched = [index for index in filled if not is_given(puzzle.cells[index])]
    if not unvouched and puzzle.solutions in ("unique", "multiple"):
        return Mistakes(())

    by_sums = search("." * layout.cell_count, layout) if layout.cages else None
    if by_sums and by_sums.solutions == "unique" and by_sums.solution:
        return Mistakes(tuple(i for i in filled if puzzle.board[i] != by_sums.solution[i]))

    if len(unvouched) == len(filled):
        why, removable = "The givens cannot be told from the entries", filled
    elif search(known_givens(puzzle.cells), layout).solutions == "none":
        why, removable = "The givens have no solution, and may be misread", filled
    else:
        why, removable = "The known givens allow more than one solution", unvouched
    cells = fewest_removals(puzzle.board, removable, layout)
    if cells is None:
        return Mistakes(None, f"{why}, and {_NO_FEWEST}.")
    finding = _FEWEST if cells else "all that is known is that the board can be solved"
    return Mistakes(tuple(sorted(cells)), f"{why}, so {finding}.")


def doubts_behind(puzzle: Puzzle, mistakes: tuple[int, ...]) -> dict[int, list[int]]:
    """For each mistake, the doubtful cells whose second reading would make it none."""
    rivals = dict(second_readings(puzzle))
    return {
        mistake: [
            doubt
            for doubt, board in rivals.items()
            if search(without(board, set(mistakes) - {mistake}), puzzle.layout).solution
        ]
        for mistake in mistakes
    }


def second_readings(puzzle: Puzzle) -> Iterator[tuple[int, str]]:
    """Each doubtful cell, and the board with that cell's next likeliest reading."""
    for index in map(puzzle.layout.cell_index, puzzle.uncertain_cells):
        others = puzzle.cells[index].alternatives
        value = others[0].value if others else "."
        yield index, puzzle.board[:index] + value + puzzle.board[index + 1 :]
