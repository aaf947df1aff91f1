"""Train the context network on what the other shipped networks say of hands they never saw."""

import argparse
from pathlib import Path

import numpy as np
import torch
from ocr_sudoku.engines.builtin import score_cells
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ocr_sudoku.recognition.builtin.handwriting import cells_written_in, evidence_of
from ocr_sudoku.recognition.builtin.network_io import EVIDENCE, network_input
from training.context import ContextNetwork
from training.weights import export

GRIDS_PER_BATCH = 32
RATE = 0.01
# The share of grids that keep only a few of their cells, as a puzzle just begun has.
SHARE_THINNED = 0.15
# The share of digits that take another page's shape: people have two ways with some digits.
SHARE_RESHAPED = 0.04
PADDING = -100  # the label that PyTorch's losses skip


def load_grids(paths: list[Path]) -> tuple[Tensor, Tensor]:
    """The evidence and the labels of each grid's written cells, padded to one length."""
    evidence, labels = [], []
    for path in paths:
        for page in np.load(path).reshape(-1, 81):
            inputs = network_input(page["pixels"])
            scores = score_cells(inputs).scores
            if len(cells := cells_written_in(inputs, scores)):
                known = evidence_of(page["pixels"], inputs, scores, cells)
                evidence.append(torch.from_numpy(known))
                labels.append(torch.from_numpy(page["label"][cells]))
    return pad_sequence(evidence, True), pad_sequence(labels, True, PADDING)


def scores_of(network: ContextNetwork, evidence: Tensor, labels: Tensor) -> Tensor:
    return network.read(evidence, (labels != PADDING)[..., None].float()).transpose(1, 2)


def reshape_some(evidence: Tensor, labels: Tensor) -> Tensor:
    """The evidence, in which some digits have the readings and style of a like digit elsewhere."""
    shape = slice(sum(EVIDENCE[:3]))
    reshaped = evidence.clone()
    for digit in range(1, 10):
        grids, cells = torch.nonzero(labels == digit, as_tuple=True)
        chosen = torch.rand(len(grids)) < SHARE_RESHAPED
        donors = torch.randperm(len(grids))[chosen]
        borrowed = evidence[grids[donors], cells[donors], shape]
        reshaped[grids[chosen], cells[chosen], shape] = borrowed
    return reshaped


def train(evidence: Tensor, labels: Tensor, steps: int) -> ContextNetwork:
    network = ContextNetwork()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps, pct_start=0.1)
    for _ in range(steps):
        grids = torch.randint(len(labels), (GRIDS_PER_BATCH,))
        kept = torch.where(torch.rand(len(grids), 1) < SHARE_THINNED, 0.15, 1)
        longest = int((labels[grids] != PADDING).sum(dim=1).max())
        given, wanted = evidence[grids, :longest], labels[grids, :longest]
        wanted = wanted.where(torch.rand(wanted.shape) < kept, PADDING)
        given = reshape_some(given, wanted)
        optimiser.zero_grad()
        functional.cross_entropy(scores_of(network, given, wanted), wanted).backward()
        optimiser.step()
        schedule.step()
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the ONNX file")
    parser.add_argument("crops", type=Path, help="a folder from make_crops.py")
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(arguments.seed)
    network = train(*load_grids(sorted(arguments.crops.glob("context-*.npy"))), arguments.steps)
    export(network, arguments.out, (2, sum(EVIDENCE)))


if __name__ == "__main__":
    main()
