"""The fewest digits whose removal lets a board be solved.

A *core* is a set of digits that no solution keeps together, so every repair takes one of them.
"""

from collections.abc import Collection, Iterator
from itertools import islice

from ocr_sudoku.solving.search import search
from ocr_sudoku.sudoku.layout import Layout
from ocr_sudoku.sudoku.validator import conflicts_in

# Enough for several slips anywhere, and about a second on a board of nonsense.
MAX_SEARCHES = 2000
MAX_BRANCHES = 50_000
# A core need not be the smallest, so no long search is spent on shrinking one.
MAX_POSITIONS_TO_SHRINK = 10


class _OutOfTimeError(Exception):
    """A limit was reached, so nothing can be said."""


def fewest_removals(
    board: str, removable: Collection[int], layout: Layout
) -> frozenset[int] | None:
    """The cells to empty. None if no smallest set was found, or several are as small."""
    repairer = _Repairer(board, frozenset(removable), layout)
    try:
        for size in range(len(removable) + 1):
            if found := list(islice(repairer.repairs(frozenset(), frozenset(), size), 2)):
                return found[0] if len(found) == 1 else None
    except _OutOfTimeError:
        pass
    return None


def without(board: str, cells: Collection[int]) -> str:
    """The board with these cells empty."""
    return "".join("." if cell in cells else value for cell, value in enumerate(board))


class _Repairer:
    def __init__(self, board: str, removable: frozenset[int], layout: Layout) -> None:
        self._board, self._removable, self._layout = board, removable, layout
        self._searches = self._branches = 0
        repeats = [conflict.cells for conflict in conflicts_in(board, layout)]
        self._cores = [removable.intersection(map(layout.cell_index, each)) for each in repeats]

    def repairs(
        self, removed: frozenset[int], kept: frozenset[int], more: int
    ) -> Iterator[frozenset[int]]:
        """Each repair that goes on from `removed` with so many more cells, once."""
        self._branches += 1
        if self._branches > MAX_BRANCHES or self._searches > MAX_SEARCHES:
            raise _OutOfTimeError
        cores = sorted((core - kept for core in self._cores if core.isdisjoint(removed)), key=len)
        if not cores and self._is_solvable(removed):
            yield removed
        elif max(1, _count_disjoint(cores)) <= more:
            for cell in sorted(cores[0] if cores else self._find_core(removed) - kept):
                yield from self.repairs(removed | {cell}, kept, more - 1)
                kept |= {cell}

    def _is_solvable(self, removed: frozenset[int]) -> bool:
        self._searches += 1
        found = search(without(self._board, removed), self._layout)
        if found.solutions == "unknown" and not found.solution:
            raise _OutOfTimeError
        return found.solution is not None

    def _find_core(self, removed: frozenset[int]) -> frozenset[int]:
        """Take out each digit without which there is still no solution."""
        for cell in sorted(self._removable - removed):
            self._searches += 1
            rest = without(self._board, removed | {cell})
            if search(rest, self._layout, MAX_POSITIONS_TO_SHRINK).solutions == "none":
                removed |= {cell}
        self._cores.append(self._removable - removed)
        return self._cores[-1]


def _count_disjoint(cores: list[frozenset[int]]) -> int:
    """At least so many cells must go."""
    count, used = 0, set[int]()
    for core in cores:
        if core.isdisjoint(used):
            count += 1
            used |= core
    return count
