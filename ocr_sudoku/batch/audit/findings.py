"""What is wrong with a collection: one finding for each fault. None gives a solution away."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from ocr_sudoku.batch.audit.order import misplaced
from ocr_sudoku.batch.audit.pairing import Pairing, contradicted_givens, differing_cells, pair_up
from ocr_sudoku.batch.collection import Entry
from ocr_sudoku.results.phrases import count, join
from ocr_sudoku.sudoku.layout import Layout
from ocr_sudoku.sudoku.symmetry import name_disguise

Kind = Literal[
    "illegal",
    "uncertain",
    "no_solution",
    "multiple_solutions",
    "duplicate",
    "unmatched_solution",
    "missing_solution",
    "solution_order",
]
KINDS: tuple[Kind, ...] = get_args(Kind)

# With fewer solutions a puzzle, they are strays, and the collection does not print solutions.
MIN_SHARE_OF_SOLUTIONS = 0.1
MAX_COPIES_DESCRIBED = 5


@dataclass(frozen=True)
class Finding:
    """The first of `entries` is where to look."""

    kind: Kind
    entries: tuple[Entry, ...]
    text: str


@dataclass(frozen=True)
class Audit:
    """`notes` say what could not be checked."""

    findings: list[Finding]
    notes: list[str]
    puzzles: int
    solutions: int


def audit(entries: Sequence[Entry]) -> Audit:
    """The findings come by kind, and then in the collection's order."""
    puzzles = [entry for entry in entries if not entry.is_solution]
    solutions = [entry for entry in entries if entry.is_solution]
    place_of = {entry: place for place, entry in enumerate(entries)}
    findings, notes = list(_duplicates(puzzles)), []
    solution_of: dict[Entry, Entry] = {}
    sharing: set[Entry] = set()
    shelves = _by_layout(puzzles)
    for layout, printed in _by_layout(solutions).items():
        pairing = pair_up(shelves[layout], printed)
        findings += _of_solutions(printed, pairing)
        findings += _out_of_order(printed, pairing, place_of)
        solution_of |= {puzzle: solution for solution, puzzle in pairing.puzzle_of.items()}
        sharing |= pairing.sharing
    findings += filter(None, (_of_puzzle(each, solution_of.get(each)) for each in puzzles))

    without = [each for each in puzzles if each not in solution_of and each not in sharing]
    if solution_of and len(solutions) >= MIN_SHARE_OF_SOLUTIONS * len(puzzles):
        text = "No printed solution fits it."
        findings += [Finding("missing_solution", (each,), text) for each in without]
    elif solution_of:
        notes.append("so few solutions are printed that puzzles without one are not listed")
    notes += [
        f"{each.place}: the search for a solution reached its limit"
        for each in puzzles
        if each.solutions == "unknown" and not each.row.layout.flaws
    ]
    findings.sort(key=lambda finding: (KINDS.index(finding.kind), place_of[finding.entries[0]]))
    return Audit(findings, notes, len(puzzles), len(solutions))


def _by_layout(entries: Sequence[Entry]) -> dict[Layout, list[Entry]]:
    """By boxes or regions alone, as a solution is often printed without cages or diagonals."""
    groups = defaultdict(list)
    for entry in entries:
        groups[replace(entry.row.layout, diagonals=False, cages=())].append(entry)
    return groups


def _of_verdict(entry: Entry, more: str = "") -> Finding | None:
    row = entry.row
    if row.verdict == "illegal":
        return Finding("illegal", (entry,), (row.conflicts or "A digit repeats.") + more)
    if row.verdict == "uncertain":
        return Finding("uncertain", (entry,), (row.reason or "The reading is in doubt.") + more)
    return None


def _of_puzzle(puzzle: Entry, solution: Entry | None) -> Finding | None:
    # The printed solution shows which given is the misprint.
    cells = contradicted_givens(solution, puzzle) if solution else []
    more = (
        f" Its solution at {solution.place} differs in {join(cells)}." if solution and cells else ""
    )
    if finding := _of_verdict(puzzle, more):
        return finding
    if puzzle.row.uncertain_cells:
        more += f" The reading of {join(puzzle.row.uncertain_cells.split())} is in doubt."
    subject = "It has" if puzzle.puzzle == puzzle.row.values else "Its givens have"
    if puzzle.solutions == "none":
        return Finding("no_solution", (puzzle,), f"{subject} no solution.{more}")
    if puzzle.solutions == "multiple":
        return Finding("multiple_solutions", (puzzle,), f"{subject} more than one solution.{more}")
    return None


def _duplicates(puzzles: Sequence[Entry]) -> Iterator[Finding]:
    groups: dict[Hashable, list[Entry]] = defaultdict(list)
    for puzzle in puzzles:
        groups[puzzle.identity].append(puzzle)
    for first, *copies in groups.values():
        if copies:
            described = [_describe_copy(each, first) for each in copies[:MAX_COPIES_DESCRIBED]]
            if more := len(copies) - len(described):
                described.append(f"and at {count(more, 'more place')}")
            yield Finding("duplicate", (first, *copies), f"It comes again {'; '.join(described)}.")


def _describe_copy(copy: Entry, first: Entry) -> str:
    disguise = name_disguise(copy.puzzle, first.puzzle, first.row.layout)
    return f"at {copy.place}" + (f", {disguise}" if disguise else "")


def _of_solutions(solutions: Sequence[Entry], pairing: Pairing) -> Iterator[Finding]:
    for solution in solutions:
        verdict, puzzle = _of_verdict(solution), pairing.puzzle_of.get(solution)
        if puzzle and _is_misprinted(solution, puzzle):
            yield _unmatched(solution, puzzle)
            continue
        if verdict:
            yield verdict
        if first := pairing.original_of.get(solution):
            text = f"This solution is printed again at {solution.place}."
            yield Finding("duplicate", (first, solution), text)
        elif not puzzle:
            yield _unmatched(solution, pairing.nearest_to[solution])


def _is_misprinted(solution: Entry, puzzle: Entry) -> bool:
    """Whether the two differ, and neither a doubt nor a fault of the puzzle accounts for it."""
    if solution.row.verdict != "legal":
        return solution.row.verdict == "illegal"
    is_sound = puzzle.row.verdict != "uncertain" and puzzle.solutions != "none"
    return is_sound and bool(contradicted_givens(solution, puzzle))


def _unmatched(solution: Entry, nearest: Entry | None) -> Finding:
    if nearest is None:
        return Finding("unmatched_solution", (solution,), "The collection has no puzzle for it.")
    cells = differing_cells(solution, nearest)
    text = f"It fits no puzzle. The nearest is at {nearest.place}"
    text += f", and differs in {count(len(cells), 'cell')}: {join(cells)}." if cells else "."
    if not cells and solution.row.verdict == "legal":
        text = f"The only puzzle that it fits, at {nearest.place}, has another printed solution."
    conflicts = solution.row.conflicts if solution.row.verdict == "illegal" else ""
    return Finding("unmatched_solution", (solution, nearest), f"{text} {conflicts}".strip())


def _out_of_order(
    solutions: Sequence[Entry], pairing: Pairing, place_of: Mapping[Entry, int]
) -> Iterator[Finding]:
    puzzle_of, repeated = pairing.puzzle_of, set(pairing.original_of.values())
    # Where the copies of a puzzle and of its solution differ in number, none has one right place.
    paired = [
        each
        for each in solutions
        if each in puzzle_of and puzzle_of[each] not in pairing.sharing and each not in repeated
    ]
    for indexes in misplaced([place_of[puzzle_of[each]] for each in paired]):
        first, *others = (paired[index] for index in indexes)
        text = f"It solves the puzzle at {puzzle_of[first].place}, and "
        if others:
            text += f"has changed places with the solution at {others[0].place}."
        else:
            text += "stands out of that order."
        yield Finding("solution_order", (first, *(others or [puzzle_of[first]])), text)
