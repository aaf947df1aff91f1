"""Weigh what may be on the paper: is a repeat a slip or a misreading, and does a fit hide one?

An explanation's weight is the odds of its misreadings, times the prior of its slips. The board
as read, if it is legal, weighs 1. Digits that miss their cage's sum count as a repeat does.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from math import prod
from typing import NamedTuple

from ocr_sudoku.judging.odds import LOST_DIGIT, MIN_LEGIBLE, SLIP, chances_of, fitted_habit
from ocr_sudoku.results import Cell
from ocr_sudoku.sudoku.layout import Layout
from ocr_sudoku.sudoku.sums import misses_sum

# An explanation with this share of another's weight is not followed up.
NEGLIGIBLE = 0.001
# A board that needs more steps than this to weigh has too many doubtful repeats for a verdict.
MAX_STEPS = 1500

Clash = tuple[int, ...]  # cells that cannot all be right


class Misreading(NamedTuple):
    """A cell that really holds `value`."""

    odds: float  # against its being as read
    cell: int
    value: str


class Weighing(NamedTuple):
    """How far the paper may differ from the board as read."""

    is_legal: bool  # as read
    risk: float  # the chance that the paper is otherwise
    rival: tuple[Misreading, ...] = ()  # the likeliest way for it to be so
    spurious: tuple[int, ...] = ()  # cells whose repeat is more likely misread than a slip


def weigh(cells: Sequence[Cell], layout: Layout) -> Weighing:
    paper = _Paper(cells, layout)
    clashes = paper.clashes()
    return paper.weigh_repeats(clashes) if clashes else paper.weigh_fit()


class _TooManyDoubtsError(Exception):
    pass


class _Paper:
    def __init__(self, cells: Sequence[Cell], layout: Layout) -> None:
        self._cells, self._layout = cells, layout
        self._values = [cell.value for cell in cells]
        self._habit = fitted_habit()
        self._cages = {cell: cage for cage in layout.cages for cell in cage.cells}
        self._known_misreadings: dict[int, list[Misreading]] = {}
        self._known_fits: dict[int, set[str]] = {}
        self._known_leads: dict[str, dict[str, float]] = {}
        self._repairs: dict[tuple[Misreading, ...], float] = {}
        self._steps = 0

    def clashes(self) -> list[Clash]:
        places = defaultdict(set)
        for cell, value in enumerate(self._values):
            places[value].add(cell)
        repeats: list[Clash] = [
            (cell, peer)
            for cell, value in enumerate(self._values)
            if value != "."
            for peer in sorted(self._layout.peers[cell] & places[value])
            if cell < peer
        ]
        firsts = (cage.cells[0] for cage in self._layout.cages)
        return repeats + [each for cell in firsts for each in self._missed_sum(cell, self._values)]

    def weigh_fit(self) -> Weighing:
        """To hide a repeat takes a slip, and a misreading of that very cell."""
        risks = {}
        for index, cell in enumerate(self._cells):
            if 1 - cell.confidence > NEGLIGIBLE:
                others = self._misreadings(index)
                if repeats := [each for each in others if each.value not in self._fits(index)]:
                    odds = sum(each.odds for each in repeats)
                    fitting = 1 + sum(each.odds for each in others) - odds
                    if cell.confidence > MIN_LEGIBLE:
                        odds *= LOST_DIGIT if cell.value == "." else self._slip(index)
                    risks[repeats[0]] = odds / (odds + fitting)
        rival = (max(risks, key=risks.__getitem__),) if risks else ()
        return Weighing(True, 1 - prod(1 - risk for risk in risks.values()), rival)

    def weigh_repeats(self, clashes: list[Clash]) -> Weighing:
        """Every set of misreadings that leaves no repeat, against the slips that would do."""
        suspects = self._suspects(clashes)
        spurious = tuple(each.cell for each in suspects if each.odds > self._slip(each.cell))
        try:
            self._repair(clashes, (), frozenset(), 1)
        except _TooManyDoubtsError:
            return Weighing(False, 1, suspects, spurious)
        if not self._repairs:
            return Weighing(False, 0, (), spurious)

        best = max(self._repairs, key=self._repairs.__getitem__)
        one_slip_instead = sum(
            self._slip(slipped.cell) * self._weight([each for each in best if each != slipped])
            for slipped in best
        )
        # Each suspect is a slip or misread, whichever is likelier, but at least one is a slip.
        costs = [
            (self._slip(each.cell), max(self._slip(each.cell), each.odds)) for each in suspects
        ]
        as_suspected = prod(cost for _, cost in costs) * max(slip / cost for slip, cost in costs)
        legal = sum(self._repairs.values())
        return Weighing(
            False, legal / (legal + max(one_slip_instead, as_suspected)), best, spurious
        )

    def _repair(
        self, clashes: list[Clash], made: tuple[Misreading, ...], kept: frozenset[int], share: float
    ) -> None:
        """Search on from the misreadings `made`. The cells in `kept` may change no more.

        `share` is at most how they weigh against the same with slips for the unlikelier ones.
        """
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise _TooManyDoubtsError
        if not clashes:
            self._repairs[made] = self._weight(made)
            return
        # The surest repeat goes first, since it most often ends the search.
        surest = max(
            clashes,
            key=lambda clash: prod(self._cells[c].confidence for c in clash if c not in kept),
        )
        for cell in (cell for cell in surest if cell not in kept):
            kept |= {cell}
            left = [clash for clash in clashes if cell not in clash]
            for misreading in self._misreadings(cell):
                worth = share * min(1, self._best_odds(misreading, made) / self._slip(cell))
                if worth > NEGLIGIBLE:
                    self._values[cell] = misreading.value
                    self._repair(left + self._clashes_of(cell), (*made, misreading), kept, worth)
            self._values[cell] = self._cells[cell].value

    def _suspects(self, clashes: list[Clash]) -> tuple[Misreading, ...]:
        """Few cells that account for every repeat, each with its likeliest reading that fits."""
        fitting = {
            cell: next(each for each in self._misreadings(cell) if each.value in self._fits(cell))
            for cell in set(chain(*clashes))
        }
        suspects = []
        while clashes:
            merits = {
                cell: (self._slip(cell) + fitting[cell].odds) ** (1 / count)
                for cell, count in Counter(chain(*clashes)).items()
            }
            chosen = max(merits, key=merits.__getitem__)
            suspects.append(fitting[chosen])
            clashes = [clash for clash in clashes if chosen not in clash]
        return tuple(suspects)

    def _weight(self, misreadings: Sequence[Misreading]) -> float:
        """The likeliest misreading of each kind shows a habit, and the others follow from it."""
        weight, habits = 1.0, set()
        for each in sorted(misreadings, reverse=True):
            habit = self._habit_of(each)
            weight *= self._habit.odds_again(each.odds) if habit in habits else each.odds
            if habit:
                habits.add(habit)
        return weight

    def _best_odds(self, misreading: Misreading, made: Sequence[Misreading]) -> float:
        """The most that a misreading can weigh, whichever others join it."""
        habit = self._habit_of(misreading)
        if not habit or not misreading.odds:
            return misreading.odds
        again = self._habit.odds_again(misreading.odds)
        if any(self._habit_of(each) == habit for each in made):
            return again
        lead = self._leads(habit[0])[habit[1]]
        return again * lead / self._habit.odds_again(lead)

    def _habit_of(self, misreading: Misreading) -> tuple[str, str] | None:
        cell = self._cells[misreading.cell]
        is_habit = cell.ink != "printed" and misreading.value != "."
        return (cell.value, misreading.value) if is_habit else None

    def _leads(self, digit: str) -> dict[str, float]:
        """For each value, the highest odds of it among the marks that were read as this digit."""
        if digit not in self._known_leads:
            marks = [index for index, cell in enumerate(self._cells) if cell.value == digit]
            ranked = sorted(chain(*map(self._misreadings, marks)))
            self._known_leads[digit] = {each.value: each.odds for each in ranked}
        return self._known_leads[digit]

    def _misreadings(self, index: int) -> list[Misreading]:
        """The likeliest first."""
        if index not in self._known_misreadings:
            chances = chances_of(self._cells[index], self._layout)
            as_read = chances.pop(self._cells[index].value)
            others = [
                Misreading(chance / max(as_read, chance) if chance else 0, index, value)
                for value, chance in chances.items()
            ]
            self._known_misreadings[index] = sorted(others, key=lambda each: -each.odds)
        return self._known_misreadings[index]

    def _fits(self, index: int) -> set[str]:
        """The values that would clash with none of a cell's peers, as they were read."""
        if index not in self._known_fits:
            taken = {self._cells[peer].value for peer in self._layout.peers[index]}
            if index in self._cages:
                board = [cell.value for cell in self._cells]
                for value in self._layout.values:
                    board[index] = value
                    if self._missed_sum(index, board):
                        taken.add(value)
            self._known_fits[index] = set(self._layout.values) - taken | {"."}
        return self._known_fits[index]

    def _slip(self, index: int) -> float:
        """The more digits would fit, the less it says that one of them does."""
        return SLIP * max(1, len(self._fits(index)) - 1)

    def _clashes_of(self, cell: int) -> list[Clash]:
        value, peers = self._values[cell], self._layout.peers[cell]
        repeats: list[Clash] = [(cell, p) for p in peers if self._values[p] == value != "."]
        return repeats + self._missed_sum(cell, self._values)

    def _missed_sum(self, cell: int, values: Sequence[str]) -> list[Clash]:
        """The filled cells of this cell's cage, if they cannot make its sum."""
        cage = self._cages.get(cell)
        if cage and misses_sum([values[i] for i in cage.cells], cage.total, self._layout.size):
            return [tuple(i for i in cage.cells if values[i] != ".")]
        return []
