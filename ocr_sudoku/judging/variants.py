"""What is said of a grid whose layout is not the variant that was asked for."""

from ocr_sudoku.options import Variant
from ocr_sudoku.results import GridDoubt, Puzzle
from ocr_sudoku.results.phrases import join
from ocr_sudoku.sudoku.layout import CLASSIC, Layout
from ocr_sudoku.sudoku.validator import conflicts_in

_HOW = "--variant auto checks it by its own rules"


def why_refused(layout: Layout, variant: Variant) -> str | None:
    """For a board that comes with no picture to read a layout from."""
    if variant == "classic" and (layout.regions or layout.size != CLASSIC.size):
        return f"no classic 9x9 Sudoku: this is a {layout.name} Sudoku; {_HOW}"
    if variant == "jigsaw" and not layout.regions:
        return "no jigsaw Sudoku: this board has no regions, which are read from a picture"
    if variant == "killer" and not layout.cages:
        return "no Killer Sudoku: this board has no cages, which are read from a picture"
    return None


def note_on_unapplied(seen: Layout, name: str) -> str:
    """For a grid that was judged as a classic one. `name` is `the grid` or `grid 2`."""
    return f"{name} looks like a {seen.name} Sudoku, and was checked as a classic one; {_HOW}"


def doubt_by_unapplied(puzzle: Puzzle, seen: Layout) -> GridDoubt | None:
    """A board that keeps the classic rules, but breaks its own, must not pass for legal."""
    if puzzle.verdict == "illegal":
        return None
    broken = [each for each in conflicts_in(puzzle.board, seen) if each not in puzzle.conflicts]
    if not broken:
        return None
    place = f"the rule of a {broken[0].unit} at {join(broken[0].cells)}"
    return GridDoubt(1.0, f"This looks like a {seen.name} Sudoku, and breaks {place}; {_HOW}.")
