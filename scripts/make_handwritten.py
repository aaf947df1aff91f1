"""Compose photographed-looking grids from writers that the networks never saw.

Every second grid holds one handwritten repeat. Score the folder with `evaluate.py`.
"""

import argparse
from pathlib import Path

import numpy as np

from labelled import write_labelled
from synth.camera import photograph, random_camera
from synth.glyphs import load_writers
from synth.scenes import half_solved
from training.split import TEST_WRITERS, VALIDATION_WRITERS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="handwritten-digits.npz")
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--harshness", type=float, default=0.5, help="of the camera, from 0 to 1")
    parser.add_argument("--validation", action="store_true", help="use the writers kept for tuning")
    parser.add_argument("--without", type=int, nargs="+", default=[], help="digits, by number")
    arguments = parser.parse_args()
    numbers = VALIDATION_WRITERS if arguments.validation else TEST_WRITERS
    writers = load_writers(arguments.archive, numbers, arguments.without)
    for index in range(arguments.count):
        rng = np.random.default_rng([arguments.seed, index])
        writer = index // 2 % len(writers)
        canvas, board = half_solved(rng, writers[writer], repeat=index % 2 == 1)
        photo, _ = photograph(rng, canvas, random_camera(rng, arguments.harshness))
        write_labelled(arguments.out / f"writer{numbers[writer]:02}-{index:03}.jpg", photo, [board])


if __name__ == "__main__":
    main()
