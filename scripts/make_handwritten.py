"""Fill in real newspaper photos with the digits of writers whom the networks never saw.

Every second grid holds one handwritten repeat. Score the folder with `evaluate.py`.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from labelled import MORE_LABELS, write_labelled
from ocr_sudoku.solving.search import search
from ocr_sudoku.sudoku.layout import CLASSIC
from synth.camera import screenshot
from synth.filling import Habits, fill_in
from synth.pen import Pen, random_nib
from training.photos import load_photos
from training.split import load_crowd

LOOK_ALIKES = {
    "1": "7",
    "2": "7",
    "3": "8",
    "4": "9",
    "5": "6",
    "6": "5",
    "7": "1",
    "8": "3",
    "9": "4",
}
LOOK_ALIKE_SHARE = 0.3


def played(rng: np.random.Generator, givens: str, solution: str, slips: bool) -> str:
    """The puzzle, finished or well under way."""
    progress = rng.choice([1, rng.uniform(0.3, 1)])
    board = [
        digit if given != "." or rng.random() < progress else "."
        for given, digit in zip(givens, solution, strict=True)
    ]
    is_look_alike = rng.random() < LOOK_ALIKE_SHARE
    while slips:
        cell = rng.choice([index for index, given in enumerate(givens) if given == "."])
        digit = LOOK_ALIKES[solution[cell]] if is_look_alike else str(rng.integers(1, 10))
        if any(board[peer] == digit for peer in CLASSIC.peers[cell]):
            board[cell], slips = digit, False
    return "".join(board)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the training data: see docs/model.md")
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    crowd = load_crowd(arguments.data, "test")
    photos = [
        (photo, solution)
        for photo in load_photos(arguments.data, "calibration")
        if photo.folder == "newspaper" and (solution := search(photo.board).solution)
    ]
    labels = {}
    for index in range(arguments.count):
        rng = np.random.default_rng([arguments.seed, index])
        photo, solution = photos[rng.integers(len(photos))]
        board, canvas = played(rng, photo.board, solution, slips=index % 2 == 1), photo.flattened()
        # The hand is what is being tested, so its shapes are left nearly as they were written.
        nib = replace(random_nib(rng, faintest=0.35), softness=rng.uniform(0.005, 0.025))
        fill_in(rng, canvas, board, Pen(rng, crowd.writer(rng), 0.3, nib), Habits())
        write_labelled(arguments.out / f"{index:04}.jpg", screenshot(canvas), [board], quality=85)
        labels[f"{index:04}"] = {"givens": photo.board}
    (arguments.out / MORE_LABELS).write_text(json.dumps(labels))


if __name__ == "__main__":
    main()
