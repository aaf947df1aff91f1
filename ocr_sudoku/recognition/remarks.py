"""Tell the user what was found on a page and not read, and what to do about it."""

from collections import Counter
from collections.abc import Sequence

from ocr_sudoku.detection.kinds import Kind
from ocr_sudoku.detection.lattice import Rejection
from ocr_sudoku.recognition.readings import GridReading

_WRONG_PICTURE = "if there is a Sudoku too, take a closer picture of it"
_ONLY_CLASSIC = "only 9x9 grids with 3x3 boxes can be checked"
_ONE_AT_A_TIME = "to check one of its 9x9 grids, crop the picture to it or give its corners"
_NEXT_STEPS = {
    Kind.JIGSAW: _ONLY_CLASSIC,
    Kind.OTHER_SIZE: _ONLY_CLASSIC,
    Kind.SAMURAI: _ONE_AT_A_TIME,
    Kind.OVERLAPPING: _ONE_AT_A_TIME,
    Kind.SQUARED_PAPER: "if a Sudoku is drawn on it, give its corners or draw bolder boxes",
    Kind.NOT_DIGITS: "if they are digits, take a sharper picture",
    Kind.FRAGMENT: "take a picture of the whole Sudoku, in even light",
    Kind.CUT_OFF: "take a picture of the whole grid",
    Kind.UNCLEAR: "take a sharper picture in even light, or give the grid's corners",
}


def explain_no_grid(rejections: Sequence[Rejection]) -> str:
    """Why a page has nothing to report. The first refusal that is no mere guess explains it."""
    for miss in rejections:
        if miss.mesh is not None:
            next_step = _NEXT_STEPS.get(miss.kind, _WRONG_PICTURE)
            return f"no classic 9x9 Sudoku: found {miss.reason}; {next_step}"
    return "no Sudoku grid found"


def notes_on_left_out(rejections: Sequence[Rejection]) -> list[str]:
    """One note for each kind of thing that lies beside the grids that were read."""
    # Squared paper is what a grid is drawn on, and not a thing beside it.
    seen = (m for m in rejections if m.mesh is not None and m.kind is not Kind.SQUARED_PAPER)
    counts = Counter((miss.kind, miss.reason) for miss in seen)
    return [_left_out(kind, name, count) for (kind, name), count in counts.items()]


def notes_on_grids(grids: Sequence[GridReading]) -> list[str]:
    """What is remarkable about the grids that were read, which are in reading order."""
    notes = []
    for number, grid in enumerate(grids, 1):
        name = "the grid" if len(grids) == 1 else f"grid {number}"
        if all(cell.value == "." for cell in grid.cells):
            notes.append(f"no digit was found in {name}")
        if grid.mirrored:
            notes.append(f"{name} is mirrored in the picture, and was read as it was printed")
    return notes


def _left_out(kind: Kind, name: str, count: int) -> str:
    were = f"{'grid was' if count == 1 else 'grids were'} left out"
    if kind is Kind.SMALL:
        return f"{count} smaller {were}; --all-grids reports every grid"
    if kind is Kind.CUT_OFF:
        return f"{count} neighbouring {were}: rows or columns are missing"
    if kind is Kind.UNCLEAR:
        return f"{count} other {were}: the lines cannot all be made out"
    return f"{count} other {were}: {'it looks' if count == 1 else 'each looks'} like {name}"
