"""On how many pictures is `--mistakes` exactly right?

The folder holds pictures, a NAME.txt with each one's board, and a labels.json with its `givens`.
The true mistakes are the digits that differ from the one solution of the true givens.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from labelled import labelled_pictures
from ocr_sudoku import check
from ocr_sudoku.solving.search import search
from ocr_sudoku.sudoku.layout import CLASSIC


def true_mistakes(board: str, givens: str) -> tuple[str, ...] | None:
    found = search(givens)
    if found.solutions != "unique":
        return None
    wrong = (cell for cell, value in enumerate(board) if value not in (".", found.solution[cell]))
    return tuple(map(CLASSIC.cell_name, wrong))


def named_mistakes(picture: Path) -> tuple[str, ...] | None:
    """Of the grid with the most digits. None if they could not be told."""
    (result,) = check(picture, mistakes=True)
    puzzle = min(result.puzzles, key=lambda each: each.board.count("."), default=None)
    return puzzle.mistakes if puzzle and (puzzle.mistakes or puzzle.no_mistakes) else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--odd", action="store_true", help="only names that end in an odd digit")
    parser.add_argument("--limit", type=int, metavar="N", help="only the first N of them")
    arguments = parser.parse_args()
    labels = json.loads((arguments.folder / "labels.json").read_text(encoding="utf-8"))
    pictures = labelled_pictures(arguments.folder)
    chosen = [each for each in pictures if not arguments.odd or each[0].stem[-1] in "13579"]

    outcomes: Counter[str] = Counter()
    for picture, (board, *_) in chosen[: arguments.limit]:
        truth = true_mistakes(board, labels[picture.stem]["givens"])
        named = named_mistakes(picture)
        if truth is None:
            outcome = "labelled with givens that have no single solution"
        else:
            outcome = "exact" if named == truth else "not told" if named is None else "wrong"
        outcomes[outcome] += 1
        if outcome != "exact":
            print(f"{picture.name}: {outcome}: named {named}, true {truth}")
    for outcome, count in outcomes.most_common():
        print(f"{outcome}: {count} of {outcomes.total()} ({count / outcomes.total():.1%})")


if __name__ == "__main__":
    main()
