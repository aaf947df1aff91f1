"""Measure the built-in engine on the validation crops of `make_crops.py`.

For each band of murk it prints the best temperature, for `engines/calibration.py`, and the errors
that the present calibration expects and makes. For written cells the best is near 1 if the context
network is calibrated. It also shows what comparing cells is worth.
"""

import argparse
from pathlib import Path

import numpy as np
from ocr_sudoku.engines.builtin import class_odds, score_cells

from ocr_sudoku.arrays import Floats, Integers
from ocr_sudoku.recognition.builtin.calibration import MURK, murk_of
from ocr_sudoku.recognition.builtin.handwriting import cells_written_in
from ocr_sudoku.recognition.builtin.network_io import TURNED, network_input
from ocr_sudoku.recognition.builtin.networks import confidence_of, softmax
from scoring import table_row

TEMPERATURES = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.15, 1.3, 1.5, 1.8)
HEADER = ("murk up to", "kind", "cells", "best temperature", "expected wrong", "wrong")


def best_temperature(scores: Floats, labels: Integers) -> float:
    def log_loss(temperature: float) -> float:
        chances = softmax(scores.astype(np.float64) / temperature)
        return -np.log(chances[np.arange(len(labels)), labels]).mean()

    return min(TEMPERATURES, key=log_loss)


def report(path: Path) -> None:
    crops = np.load(path)
    labels = crops["label"]
    alone, joint, written, bands = [], [], [], []
    for page in crops.reshape(-1, 81):
        inputs = network_input(page["pixels"])
        scores, features = score_cells(inputs)
        alone.append(scores[:, :TURNED])
        joint.append(class_odds(page["pixels"], inputs, scores, features))
        written.append(np.isin(np.arange(81), cells_written_in(inputs, scores)))
        bands.append(np.full(81, np.searchsorted(MURK, murk_of(scores))))
    alone, joint, written, bands = map(np.concatenate, (alone, joint, written, bands))
    wrong_alone, wrong = (scores.argmax(axis=1) != labels for scores in (alone, joint))
    doubts = 1 - confidence_of(joint)

    print(f"\n{path.stem}: {wrong_alone.sum()} wrong alone, {wrong.sum()} after comparing cells")
    print(table_row(HEADER), table_row(["---"] * len(HEADER)), sep="\n")
    for band, limit in enumerate((*MURK, 1)):
        for kind, cells, scores in (
            ("print or blank", ~written, alone),
            ("written", written, joint),
        ):
            if (cells := cells & (bands == band)).any():
                best = best_temperature(scores[cells], labels[cells])
                expected = f"{doubts[cells].sum():.1f}"
                print(table_row([limit, kind, cells.sum(), best, expected, wrong[cells].sum()]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("crops", type=Path, help="a folder from make_crops.py")
    for path in sorted(parser.parse_args().crops.glob("validation-*.npy")):
        report(path)


if __name__ == "__main__":
    main()
