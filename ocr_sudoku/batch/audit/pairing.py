"""Find the puzzle that each printed solution belongs to, even if one of the two is misprinted."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ocr_sudoku.batch.collection import Entry
from ocr_sudoku.sudoku.layout import Layout

# A grid is near a puzzle if it keeps this many more of the givens than it contradicts. With 17
# givens that is 12 kept, which one unrelated grid in 10^8 does.
MIN_LEAD = 7


@dataclass
class Pairing:
    """What became of each printed solution."""

    puzzle_of: dict[Entry, Entry] = field(default_factory=dict)
    # Of the solutions that belong to no puzzle. It is None if there are no puzzles.
    nearest_to: dict[Entry, Entry | None] = field(default_factory=dict)
    original_of: dict[Entry, Entry] = field(default_factory=dict)  # of copies that are too many
    # Puzzles that share a solution which is printed less often than they are.
    sharing: set[Entry] = field(default_factory=set)


def pair_up(puzzles: Sequence[Entry], solutions: Sequence[Entry]) -> Pairing:
    """Both have the same boxes or regions, and are in the collection's order."""
    pairing = Pairing()
    solved_by: dict[str | None, list[Entry]] = defaultdict(list)
    for puzzle in puzzles:
        if puzzle.solved.solutions == "unique":
            solved_by[puzzle.solved.solution].append(puzzle)
    copies: dict[str, list[Entry]] = defaultdict(list)
    for solution in solutions:
        copies[solution.puzzle].append(solution)
    for board, printed in copies.items():
        pairing.puzzle_of.update(zip(printed, solved_by.get(board, ()), strict=False))
        if len(solved_by.get(board, ())) > len(printed):
            pairing.sharing.update(solved_by[board])

    shelf = _Shelf(puzzles, taken=set(pairing.puzzle_of.values()))
    previous = None
    for solution in solutions:
        if solution not in pairing.puzzle_of:
            first = copies[solution.puzzle][0]
            nearest, is_taken = shelf.take_nearest(solution, previous)
            if nearest and is_taken:
                pairing.puzzle_of[solution] = nearest
            elif first is not solution and first in pairing.puzzle_of:
                pairing.original_of[solution] = first
            else:
                pairing.nearest_to[solution] = nearest
        previous = pairing.puzzle_of.get(solution, previous)
    return pairing


def differing_cells(solution: Entry, puzzle: Entry) -> list[str]:
    """From the puzzle's one solution or, if it has no single one, from its givens."""
    layout = puzzle.row.layout
    right = puzzle.solved.solution if puzzle.solved.solutions == "unique" else None
    return _differing(solution.puzzle, right or puzzle.puzzle, layout)


def contradicted_givens(solution: Entry, puzzle: Entry) -> list[str]:
    """The cells in which the two were printed differently."""
    return _differing(solution.puzzle, puzzle.settled, puzzle.row.layout)


def _differing(full: str, other: str, layout: Layout) -> list[str]:
    pairs = enumerate(zip(full, other, strict=True))
    return [layout.cell_name(cell) for cell, (value, theirs) in pairs if theirs not in (".", value)]


class _Shelf:
    """The puzzles' givens as one array, so that a solution is compared with all of them at once."""

    def __init__(self, puzzles: Sequence[Entry], taken: set[Entry]) -> None:
        self._puzzles = puzzles
        self._index = {puzzle: index for index, puzzle in enumerate(puzzles)}
        boards = np.frombuffer("".join(each.settled for each in puzzles).encode(), np.uint8)
        self._givens = boards.reshape(len(puzzles), -1 if puzzles else 0).T.copy()  # (cells, n)
        self._counts = (self._givens != ord(".")).sum(axis=0, dtype=np.int16)
        self._needed = np.clip(self._counts, 1, MIN_LEAD)
        self._is_free = np.array([puzzle not in taken for puzzle in puzzles], bool)

    def take_nearest(self, solution: Entry, previous: Entry | None) -> tuple[Entry | None, bool]:
        """The nearest puzzle, and whether it was near and free, and so now has this solution."""
        if not self._puzzles:
            return None, False
        digits = np.frombuffer(solution.puzzle.encode(), np.uint8)[:, None]
        # In a book it is nearly always the next one, which saves looking through them all.
        following = self._index[previous] + 1 if previous else 0
        for part in slice(following, following + 1), slice(0, None):
            kept = (self._givens[:, part] == digits).view(np.uint8).sum(axis=0, dtype=np.uint8)
            leads = 2 * kept.astype(np.int16) - self._counts[part]
            fits = (leads >= self._needed[part]) & self._is_free[part]
            if fits.any():
                index = part.start + int(np.where(fits, leads, 0).argmax())
                self._is_free[index] = False
                return self._puzzles[index], True
        return self._puzzles[int(leads.argmax())], False
