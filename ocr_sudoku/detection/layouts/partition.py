"""Group cells by the evidence for a border at each edge, and say which borders are in doubt."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from heapq import heapify, heappop, heappush
from typing import NamedTuple

import numpy as np

from ocr_sudoku.arrays import Floats, Integers, Mask
from ocr_sudoku.sudoku.layout import grouped, numbered

# In log-odds. One smudge can mislead by any amount, so no edge counts for more.
MAX_ODDS = 8.0
# However far apart the classes are, an edge in the middle third between them is in doubt.
STEEPEST = 24.0
# An edge with this much support is not questioned, and no more than so many are.
SURE_ODDS, MAX_RIVALS = 5.0, 24
FORCED = 1000.0


class Split(NamedTuple):
    """Measurements as two classes."""

    low: float
    high: float
    clarity: float  # the share of their variance that the two classes explain

    def odds(self, values: Floats, level: float = 0.5) -> Floats:
        """The log-odds of the high class, which are even at this level between the two."""
        share = (values - self.low) / (self.high - self.low + 1e-9)
        # As between two normal distributions of one spread.
        slope = min(4 * self.clarity / (1.001 - self.clarity), STEEPEST)
        return np.asarray(MAX_ODDS * np.tanh(slope * (share - level) / MAX_ODDS))


def split(values: Floats) -> Split:
    """Otsu's method, for classes that each hold a good part of the edges."""
    ranked = np.sort(values, axis=None).astype(np.float64)
    count = len(ranked)
    ranked = np.minimum(ranked, ranked[-count // 8])
    lower = np.arange(count // 6, count - count // 6)
    sums = ranked.cumsum()
    low, high = sums[lower - 1] / lower, (sums[-1] - sums[lower - 1]) / (count - lower)
    between = lower * (count - lower) * np.square(high - low) / count**2
    best = int(between.argmax())
    return Split(low[best], high[best], between[best] / (ranked.var() + 1e-9))


@cache
def cells_by_edge(size: int) -> Integers:
    """The cells before and after each edge: (2, by edge)."""
    cells = np.arange(size * size).reshape(size, size)
    both = np.stack([cells, cells.T])
    return np.stack([both[..., :-1], both[..., 1:]])


def borders_of(labels: tuple[int, ...], size: int) -> Mask:
    """By edge, whether it parts two groups."""
    before, after = np.array(labels)[cells_by_edge(size)]
    return np.asarray(before != after)


@dataclass(frozen=True, eq=False)
class Partition:
    """The groups that best fit the log-odds of a border at each edge. It knows of no sizes."""

    odds: Floats
    seeds: Mask | None = None  # by cell: a group has one, or none if it is plainly closed

    @cached_property
    def labels(self) -> tuple[int, ...]:
        """By cell. Groups join, the surest first, while the edges between them say so in all."""
        size = self.odds.shape[1]
        labels = list(range(size * size))
        seeded = [False] * len(labels) if self.seeds is None else self.seeds.tolist()
        between: list[dict[int, float]] = [{} for _ in labels]
        queue = list(zip(self.odds.ravel().tolist(), *_pairs(size), strict=True))
        for odds, one, other in queue:
            between[one][other] = between[other][one] = odds
        heapify(queue)
        while queue:
            odds, kept, joined = heappop(queue)
            if odds >= (0 if self.seeds is None else SURE_ODDS):
                break
            if between[kept].get(joined) != odds or (seeded[kept] and seeded[joined]):
                continue
            labels[joined], seeded[kept] = kept, seeded[kept] or seeded[joined]
            for other, more in between[joined].items():
                del between[other][joined]
                if other != kept:
                    total = more + between[kept].get(other, 0)
                    between[kept][other] = between[other][kept] = total
                    heappush(queue, (total, min(kept, other), max(kept, other)))
            between[joined] = {}
        for cell in range(len(labels)):  # each points to an earlier cell
            labels[cell] = labels[labels[cell]]
        return numbered(labels)

    @cached_property
    def groups(self) -> list[tuple[int, ...]]:
        return grouped(self.labels)

    @cached_property
    def borders(self) -> Mask:
        return borders_of(self.labels, self.odds.shape[1])

    @cached_property
    def support(self) -> Floats:
        """By edge, its log-odds of being what the groups make it."""
        return np.where(self.borders, self.odds, -self.odds)

    def rivals(self) -> Iterator[tuple[int, "Partition", float]]:
        """Each weak edge, the groups if it were surely otherwise, and the log-odds against them."""
        seen = {self.labels}
        for edge in np.argsort(self.support, axis=None)[:MAX_RIVALS]:
            if self.support.flat[edge] > SURE_ODDS:
                break
            odds = self.odds.copy()
            odds.flat[edge] = -FORCED if self.borders.flat[edge] else FORCED
            rival = Partition(odds, self.seeds)
            if rival.labels not in seen:
                seen.add(rival.labels)
                yield int(edge), rival, float(self.support[rival.borders != self.borders].sum())


@cache
def _pairs(size: int) -> list[list[int]]:
    return list(cells_by_edge(size).reshape(2, -1).tolist())
