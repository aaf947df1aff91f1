"""How likely it is that a cell was misread, that a writer has a habit, and that a player slips."""

import json
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from ocr_sudoku.results import Cell
from ocr_sudoku.sudoku.layout import Layout

# The prior odds that a cell holds one certain wrong digit, against one digit that fits there.
# It is what a look-alike slip would have if every second puzzle held a slip.
SLIP = 1 / 300
# A blank always fits, so its fitting says little: the prior odds of a repeat there are these.
LOST_DIGIT = 0.1
# With no more confidence than this, a reading is a guess, and its fitting in says nothing.
MIN_LEGIBLE = 0.5
HABIT_FILE = Path(__file__).with_name("habit.json")


class Habit(NamedTuple):
    """Once a writer's 9 was misread as a 4, their other 4s are suspect too. Fitted by training."""

    slope: float
    offset: float

    def odds_again(self, odds: float) -> float:
        """What the odds of a misreading become, given the same one in another cell."""
        return max(odds, min(1.0, exp(self.offset) * float(odds**self.slope)))


@cache
def fitted_habit() -> Habit:
    return Habit(**json.loads(HABIT_FILE.read_bytes()))


def chances_of(cell: Cell, layout: Layout) -> dict[str, float]:
    """The chance of each value. Those that the cell does not list share what is left."""
    listed = {other.value: other.confidence for other in cell.alternatives}
    listed[cell.value] = cell.confidence
    share = max(0.0, 1 - sum(listed.values())) / max(1, len(layout.values) - len(listed))
    return {value: listed.get(value, share) for value in layout.values}


def is_illegible(cell: Cell) -> bool:
    """Whether the cell is hidden or a blot, and so may hold any value."""
    return cell.confidence + sum(other.confidence for other in cell.alternatives) <= MIN_LEGIBLE
