"""From a grid's readings to a verdict, by the chance that the verdict is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import prod

from ocr_sudoku.results import Cell, Conflict, GridDoubt, Question, Verdict
from ocr_sudoku.results.phrases import describe_readings
from ocr_sudoku.sudoku.layout import CLASSIC, Layout
from ocr_sudoku.sudoku.validator import conflicts_in

# A verdict that is more likely than this to be wrong is `uncertain`.
MAX_VERDICT_RISK = 0.05
# A cell read with less confidence is doubtful: alone, it could put a verdict at risk.
MIN_CELL_CONFIDENCE = 1 - MAX_VERDICT_RISK
# Beside handwriting many cells come near that, and together they would often hide a misreading.
MIN_CONFIDENCE_BESIDE_HANDWRITING = 0.98
# A misread digit mostly collides with a peer. At most this often does it fit in and hide a repeat.
MISREAD_FITS = 0.15
# Beside handwriting, a mark in a blank is mostly a note or erased. Its odds count this many times.
MARK_IS_ENTRY = 0.33
# With no more confidence than this, a cell is a blot or a guess, and fitting in says nothing.
MIN_LEGIBLE = 0.5
# A digit that collides may be a misreading of one that fits. Those odds count once for each chance
# to err: in print each doubtful cell, and beside handwriting each entry, at least this many.
MIN_HAND_SUSPICION = 4
# A reason that names more cells than this is no longer read.
MAX_CELLS_IN_REASON = 6
DEFAULT_ADVICE = "A closer, sharper picture with more light would help."


@dataclass(frozen=True)
class Judgement:
    """The fields of a puzzle record that follow from its cells."""

    verdict: Verdict
    conflicts: tuple[Conflict, ...]
    uncertain_cells: tuple[str, ...]
    reason: str | None
    questions: tuple[Question, ...]


def judge(
    cells: Sequence[Cell],
    doubt: GridDoubt | None = None,
    advice: str | None = None,
    layout: Layout = CLASSIC,
) -> Judgement:
    """Judge a board as it was read. No reading is changed."""
    values = [cell.value for cell in cells]
    conflicts = tuple(conflicts_in(values, layout))
    risk, culprits = (
        _risk_of_illegal(cells, conflicts, layout) if conflicts else _risk_of_legal(cells, layout)
    )
    grid_risk = doubt.chance if doubt else 0.0
    enough = MIN_CONFIDENCE_BESIDE_HANDWRITING if is_written_in(cells) else MIN_CELL_CONFIDENCE
    doubtful = {i for i, cell in enumerate(cells) if cell.confidence < enough}

    verdict: Verdict = "illegal" if conflicts else "legal"
    reason = None
    questions: list[Question] = []
    if 1 - (1 - risk) * (1 - grid_risk) > MAX_VERDICT_RISK:
        verdict = "uncertain"
        if doubt and grid_risk >= min(risk, MAX_VERDICT_RISK):
            reason = doubt.reason
        else:
            doubtful.update(culprits)
            for index in culprits:
                readings = (values[index], *(other.value for other in cells[index].alternatives))
                questions.append(Question((layout.cell_name(index),), readings))
            reason = f"{_explain(cells, culprits, layout)} {advice or DEFAULT_ADVICE}"
    names = tuple(map(layout.cell_name, sorted(doubtful)))
    return Judgement(verdict, conflicts, names, reason, tuple(questions))


def is_written_in(cells: Sequence[Cell]) -> bool:
    """Whether any digit is handwritten."""
    return any(cell.ink == "handwritten" for cell in cells)


def _risk_of_legal(cells: Sequence[Cell], layout: Layout) -> tuple[float, list[int]]:
    """The chance that a misreading hides a repeat, and the cells behind most of it."""
    values = [cell.value for cell in cells]
    unsure = {i: _chances(cell, layout) for i, cell in enumerate(cells) if cell.confidence < 1}
    risks = {}
    blank_weight = MARK_IS_ENTRY if is_written_in(cells) else 1
    for index, chances in unsure.items():
        risks[index] = sum(chances[digit] for digit in _taken(values, index, layout))
        if cells[index].confidence > MIN_LEGIBLE:
            weight = blank_weight if values[index] == "." else MISREAD_FITS
            risks[index] = _reweighed(risks[index], weight)
    # Two doubtful peers can also hide a digit that neither was read as.
    doubtful = [i for i in unsure if cells[i].confidence < MIN_CELL_CONFIDENCE]
    for first, second in combinations(doubtful, 2):
        if second in layout.peers[first]:
            unread = sorted(set(layout.values[1:]) - {values[first], values[second]})
            shared = sum(unsure[first][digit] * unsure[second][digit] for digit in unread)
            risks[first] += shared / 2
            risks[second] += shared / 2
    total = 1 - prod(1 - min(risk, 1) for risk in risks.values())

    culprits: list[int] = []
    remaining = sum(risks.values())
    for index in sorted(risks, key=risks.__getitem__, reverse=True):
        if culprits and remaining <= MAX_VERDICT_RISK:
            break
        culprits.append(index)
        remaining -= risks[index]
    return total, culprits


def _risk_of_illegal(
    cells: Sequence[Cell], conflicts: Sequence[Conflict], layout: Layout
) -> tuple[float, list[int]]:
    """The chance that even the surest repeat is a misreading, and the cells in doubt.

    Misreadings in one picture share their cause, so several weak repeats add up to no more.
    """
    pairs = [
        pair
        for conflict in conflicts
        for pair in combinations(map(layout.cell_index, conflict.cells), 2)
    ]
    trust = {index: _trust_in_repeat(cells, index, layout) for index in set().union(*pairs)}
    risk = min(1 - trust[a] * trust[b] for a, b in pairs)
    weaker = {min(pair, key=trust.__getitem__) for pair in pairs}
    return risk, sorted(weaker, key=trust.__getitem__)


def _trust_in_repeat(cells: Sequence[Cell], index: int, layout: Layout) -> float:
    """The chance that a digit was read rightly, given that it repeats another."""
    cell = cells[index]
    taken = _taken([other.value for other in cells], index, layout)
    fitting = sum(chance for value, chance in _chances(cell, layout).items() if value not in taken)
    if cell.ink == "unknown" or is_written_in(cells):
        suspicion = max(MIN_HAND_SUSPICION, sum(other.ink == "handwritten" for other in cells))
    else:
        suspicion = 1 + sum(other.confidence < MIN_CELL_CONFIDENCE for other in cells)
    return cell.confidence / (1 + (suspicion - 1) * fitting)


def _taken(values: Sequence[str], index: int, layout: Layout) -> list[str]:
    """The digits that a cell's peers hold."""
    return sorted(set(map(values.__getitem__, layout.peers[index])) - {"."})


def _reweighed(chance: float, factor: float) -> float:
    """A chance with its odds multiplied."""
    return factor * chance / (1 + (factor - 1) * chance)


def _chances(cell: Cell, layout: Layout) -> dict[str, float]:
    listed = {other.value: other.confidence for other in cell.alternatives}
    listed[cell.value] = cell.confidence
    share = max(0.0, 1 - sum(listed.values())) / max(1, len(layout.values) - len(listed))
    return dict.fromkeys(layout.values, share) | listed


def _explain(cells: Sequence[Cell], culprits: Sequence[int], layout: Layout) -> str:
    named = []
    for index in culprits[:MAX_CELLS_IN_REASON]:
        cell = cells[index]
        listed = cell.confidence + sum(other.confidence for other in cell.alternatives)
        legible = listed > MIN_LEGIBLE
        named.append(
            f"{layout.cell_name(index)}, {describe_readings(cell) if legible else 'illegible'}"
        )
    if len(culprits) > MAX_CELLS_IN_REASON:
        named.append(f"and {len(culprits) - MAX_CELLS_IN_REASON} more")
    return f"The verdict hangs on {'; '.join(named)}."
