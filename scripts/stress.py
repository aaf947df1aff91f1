"""Make generated photos worse, one way at a time, until reading fails.

Verdicts may turn `uncertain` and grids may be missed, but no verdict should turn wrong.
"""

import argparse
from dataclasses import replace

import numpy as np

import ocr_sudoku
from scoring import COLUMNS, Score, table_row
from synth.boards import random_puzzle, with_repeat
from synth.camera import Camera, photograph
from synth.canvas import Canvas
from synth.paper import print_puzzle
from synth.scenes import half_solved
from synth.strokes import InventedHand

# Each is a field of `Camera`, which gives its unit.
SWEEPS: dict[str, tuple[float, ...]] = {
    "blur": (0.03, 0.05, 0.07, 0.09, 0.12, 0.16),
    "noise": (10, 20, 35, 50, 80, 120),
    "cell": (24, 18, 14, 11, 9, 7),
    "tilt": (30, 45, 55, 65, 72),
    "shadow": (0.6, 0.8, 0.9, 0.96, 0.99),
    "glare": (0.6, 0.8, 0.9, 1.0),
    "quality": (30, 15, 8, 4, 1),
}


def stress_page(seed: int, number: int) -> tuple[Canvas, str]:
    """Printed and handwritten pages by turns. Half of each kind hold one repeat."""
    rng = np.random.default_rng([seed, number])
    repeat = number % 2 == 1
    if number % 4 >= 2:
        return half_solved(rng, InventedHand(rng), repeat)
    board = random_puzzle(rng, 30)
    if repeat:
        board = with_repeat(rng, board, int(rng.integers(81)))
    return print_puzzle(rng, board), board


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20, help="pictures for each level")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=SWEEPS, action="append")
    arguments = parser.parse_args()
    pages = [stress_page(arguments.seed, number) for number in range(arguments.count)]
    print(table_row(["sweep", *COLUMNS]), table_row(["---"] * (1 + len(COLUMNS))), sep="\n")
    wrong = []
    for name in arguments.only or SWEEPS:
        for level in SWEEPS[name]:
            score = Score()
            for number, (canvas, board) in enumerate(pages):
                rng = np.random.default_rng([arguments.seed, number])
                photo, _ = photograph(rng, canvas, replace(Camera(), **{name: level}))
                (result,) = ocr_sudoku.check(photo)
                score.add(f"{name} {level}, page {number}", [board], result.puzzles)
            print(table_row([f"{name} {level}", *(score.counts[c] for c in COLUMNS)]), flush=True)
            wrong += [failure for failure in score.failures if "wrong verdict" in failure]
    print("", *wrong, sep="\n")


if __name__ == "__main__":
    main()
