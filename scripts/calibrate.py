"""Measure the built-in engine on the validation crops of `make_crops.py`, to set its temperature.

It also shows what comparing the cells of a grid with each other is worth.
"""

import argparse
from pathlib import Path

import numpy as np

from ocr_sudoku.engines.builtin import score_cells
from ocr_sudoku.engines.network_io import TURNED, network_input
from ocr_sudoku.engines.networks import softmax
from ocr_sudoku.engines.peers import lean_to_lookalikes
from scoring import table_row

TEMPERATURES = (0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.4)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("crops", type=Path, help="a folder from make_crops.py")
    header = ["crops", "cells", "wrong", *(f"log loss at {value}" for value in TEMPERATURES)]
    print(table_row(header), table_row(["---"] * len(header)), sep="\n")
    for path in sorted(parser.parse_args().crops.glob("validation-*.npy")):
        crops = np.load(path)
        labels = crops["label"]
        outputs = [score_cells(network_input(page["pixels"])) for page in crops.reshape(-1, 81)]
        for name, pages in (
            ("alone", [output.scores for output in outputs]),
            ("compared", [lean_to_lookalikes(*output) for output in outputs]),
        ):
            scores = np.concatenate(pages)[:, :TURNED].astype(np.float64)
            right = [softmax(scores / t)[np.arange(len(labels)), labels] for t in TEMPERATURES]
            losses = [f"{-np.log(chances).mean():.4f}" for chances in right]
            wrong = (scores.argmax(axis=1) != labels).sum()
            print(table_row([f"{path.stem}, {name}", len(labels), wrong, *losses]))


if __name__ == "__main__":
    main()
