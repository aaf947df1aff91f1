"""Write labelled pictures of variants in many styles: a folder for each kind."""

import argparse
import json
from pathlib import Path

import numpy as np

from labelled import MORE_LABELS, write_labelled
from ocr_sudoku.sudoku.layout_record import layout_to_record
from variants.scenes import KINDS, MEDIA, random_scene


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=40, help="pictures of each kind")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    for number, kind in enumerate(KINDS):
        labels = {}
        for index in range(arguments.count):
            rng = np.random.default_rng([arguments.seed, number, index])
            medium = MEDIA[index % len(MEDIA)]
            scene, name = random_scene(rng, kind, medium), f"{index:03}-{medium}"
            write_labelled(arguments.folder / kind / f"{name}.jpg", scene.pixels, [scene.board])
            labels[name] = {"layout": layout_to_record(scene.layout)}
        (arguments.folder / kind / MORE_LABELS).write_text(json.dumps(labels))


if __name__ == "__main__":
    main()
