"""A bounded search for up to two solutions.

A *candidate* is a digit in a cell: bit `81 * (digit - 1) + cell` of one 729-bit integer. A
solution keeps exactly one candidate of each *group*: the nine digits of a cell, or the nine
places for a digit in a row, column or box. All groups of a kind have one shape, so nine shifts
of the integer count the candidates of all 81 at once.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from ocr_sudoku.results import Solutions
from ocr_sudoku.rules.board import BOXES, COLUMNS, PEERS, ROWS

# Ten times what the hardest published puzzles need, and still a fraction of a second.
MAX_POSITIONS = 5000


@dataclass(frozen=True)
class Search:
    """How many solutions a board has, and the first that was found."""

    solutions: Solutions
    solution: str | None = None


def _bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)


_DIGIT_PLANES = tuple(range(0, 729, 81))
_EVERY_DIGIT = _bits(_DIGIT_PLANES)
_ALL = (1 << 729) - 1
# For each kind of group: its members' offsets, their bits, and the first bit of every group.
_KINDS = (
    (_DIGIT_PLANES, _EVERY_DIGIT, _bits(range(81))),
    *(
        (units[0], _bits(units[0]), _bits(unit[0] for unit in units) * _EVERY_DIGIT)
        for units in (BOXES, ROWS, COLUMNS)
    ),
)
_PEER_BITS = tuple(map(_bits, PEERS))
# What can stay beside each candidate once it is placed.
_COMPATIBLE = tuple(
    _ALL ^ (_PEER_BITS[cell] << plane | _EVERY_DIGIT << cell) | 1 << (plane + cell)
    for plane in _DIGIT_PLANES
    for cell in range(81)
)


def search(board: str, max_positions: int = MAX_POSITIONS) -> Search:
    """Count the solutions of an 81-character board: none, one, more, or unknown at the limit."""
    givens = _bits(81 * (int(value) - 1) + cell for cell, value in enumerate(board) if value != ".")
    stack = [(_ALL, 0, givens)]
    first = None
    for _ in range(max_positions):
        if not stack:
            break
        candidates, placed = _place(*stack.pop())
        if not candidates:
            continue
        if candidates != placed:
            choices = _narrowest_group(candidates)
            while choices:
                choice = choices & -choices
                stack.append((candidates, placed, choice))
                choices ^= choice
        elif first:
            return Search("multiple", first)
        else:
            first = _spell(placed)
    if stack:
        return Search("unknown", first)
    return Search("unique" if first else "none", first)


def _place(candidates: int, placed: int, forced: int) -> tuple[int, int]:
    """Place candidates, then all that end up alone in a group. A dead end leaves none."""
    while True:
        placed |= forced
        while forced:
            bit = forced.bit_length() - 1
            candidates &= _COMPATIBLE[bit]
            forced ^= 1 << bit
        if placed & ~candidates:
            return 0, 0
        for offsets, shape, firsts in _KINDS:
            once = twice = 0
            for offset in offsets:
                shifted = candidates >> offset
                twice |= once & shifted
                once |= shifted
            if firsts & ~once:
                return 0, 0
            forced |= (firsts & ~twice) * shape & candidates
        forced &= ~placed
        if not forced:
            return candidates, placed


def _narrowest_group(candidates: int) -> int:
    """The candidates of an open group that has the fewest."""
    fewest, narrowest = 10, 0
    for offsets, shape, firsts in _KINDS:
        at_least = [firsts] + [0] * 10
        for seen, offset in enumerate(offsets, 1):
            shifted = candidates >> offset
            for count in range(seen, 0, -1):
                at_least[count] |= at_least[count - 1] & shifted
        for count in range(2, fewest):
            if groups := at_least[count] & ~at_least[count + 1]:
                fewest, narrowest = count, (groups & -groups) * shape & candidates
                break
        if fewest == 2:
            break
    return narrowest


def _spell(placed: int) -> str:
    values = ["."] * 81
    while placed:
        bit = placed.bit_length() - 1
        values[bit % 81] = str(bit // 81 + 1)
        placed ^= 1 << bit
    return "".join(values)
