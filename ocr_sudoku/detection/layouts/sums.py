"""Weigh the readings of a Killer's sums against the total of its grid. None is ever changed."""

from collections.abc import Sequence

import numpy as np

from ocr_sudoku.arrays import Floats
from ocr_sudoku.detection.layouts.doubts import DECIMALS, worth_naming
from ocr_sudoku.sudoku.layout import Layout
from ocr_sudoku.sudoku.layout_doubt import LayoutDoubt

MAX_ALTERNATIVES = 3
# However sure a network is, it errs about this often towards any one other sum.
LEAST_CHANCE = 1e-5
# The chance that a given sum is not the one that its puzzle needs.
MISPRINT = 0.01
# An alternative with less of the doubt about its sum is not listed.
MIN_ALTERNATIVE = 0.05


def sum_doubts(layout: Layout, places: Sequence[int], chances: Floats) -> tuple[LayoutDoubt, ...]:
    """`places` has the cell in which each cage's sum stands. `chances` are (cells, sums from 0)."""
    summed = [(cage, at) for cage, at in zip(layout.cages, places, strict=True) if cage.total]
    totals = np.array([cage.total for cage, _ in summed], int)
    reach = chances.shape[1]
    # By cage and by how far it is out: the odds of that sum against the one that was read.
    rivals = np.zeros((len(summed), 2 * reach + 1))
    for row, (cage, at), total in zip(rivals, summed, totals, strict=True):
        possible = np.array(layout.possible_totals(len(cage.cells)), int)
        row[reach + possible - total] = (chances[at, possible] + LEAST_CHANCE) / chances[at, total]
    rivals[:, reach] = 0

    missing = layout.size * sum(range(layout.size + 1)) - totals.sum()
    if sum(len(cage.cells) for cage, _ in summed) == layout.cell_count:
        if missing == 0:
            # One misread sum would show in the total, unless another made up for it.
            rivals *= (rivals.sum(axis=0) - rivals)[:, ::-1]
        elif abs(missing) < reach:
            # Either the sum that would put the total right was misread, or one was misprinted.
            rivals[:, reach + missing] /= MISPRINT

    doubts = [
        LayoutDoubt("sum", (layout.cell_name(at),), 1.0)
        for cage, at in zip(layout.cages, places, strict=True)
        if not cage.total
    ]
    for row, (_, at), total in zip(rivals, summed, totals, strict=True):
        odds, ranked = row.sum(), np.argsort(-row)[:MAX_ALTERNATIVES]
        others = tuple(int(total + i - reach) for i in ranked if row[i] > MIN_ALTERNATIVE * odds)
        chance = round(float(odds / (1 + odds)), DECIMALS)
        doubts.append(LayoutDoubt("sum", (layout.cell_name(at),), chance, others))
    return worth_naming(doubts)
