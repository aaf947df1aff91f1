"""Which different digits add up to a cage's sum."""

from collections.abc import Collection
from functools import cache
from itertools import combinations


@cache
def fillings(size: int, count: int, total: int) -> tuple[frozenset[int], ...]:
    """Each set of `count` digits, from 1 to `size`, that has this total."""
    sets = combinations(range(1, size + 1), count)
    return tuple(frozenset(digits) for digits in sets if sum(digits) == total)


def misses_sum(values: Collection[str], total: int | None, size: int) -> bool:
    """Whether a cage's digits rule out its sum, whatever its empty cells are given.

    A repeated digit is a fault of its own, and so is a sum that no digits could make.
    """
    digits = [int(value) for value in values if value != "."]
    if total is None or len(set(digits)) < len(digits):
        return False
    possible = fillings(size, len(values), total)
    return bool(possible) and not any(each.issuperset(digits) for each in possible)
