"""Train one of the built-in networks on the crops of `make_crops.py`."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ocr_sudoku.arrays import Floats, Integers
from ocr_sudoku.engines.network_io import (
    CLASSES,
    HANDWRITTEN,
    HEIGHT,
    ILLEGIBLE,
    TURNED,
    standardise,
)
from training.crops import Crops
from training.networks import SHAPES, build_network, export

BATCH = 128
CHECKPOINT_STEPS = 3000
# The quick network finds the orientation; the careful one only breaks its ties.
SHARE_TURNED = {"quick": 0.25, "careful": 0.06}
# Crops that were easy last time are mostly skipped, and weigh more when they are not.
EASY_LOSS, EASY_SHARE = 0.01, 0.25


def inputs_of(crops: Crops) -> Tensor:
    return torch.from_numpy(standardise(crops["pixels"], crops["mean"], crops["gain"]))


def augment(inputs: Tensor) -> Tensor:
    """Move, bend and fade each crop a little, so that none is ever seen twice."""
    count = len(inputs)
    affine = torch.eye(2, 3) + torch.randn(count, 2, 3) * torch.tensor([0.04, 0.04, 0.03])
    coarse = functional.affine_grid(affine, [count, 1, 5, 5], align_corners=True)
    coarse = (coarse + 0.03 * torch.rand(count, 1, 1, 1) * torch.randn_like(coarse)).permute(
        0, 3, 1, 2
    )
    grid = functional.interpolate(coarse, inputs.shape[2:], mode="bilinear", align_corners=True)
    moved = functional.grid_sample(
        inputs, grid.permute(0, 2, 3, 1), padding_mode="border", align_corners=True
    )
    # Resampling softens a crop, and the network must know crisp ones too.
    inputs = torch.where(torch.rand(count, 1, 1, 1) < 0.7, moved, inputs)
    gain = torch.exp(0.12 * torch.randn(count, 1, 1, 1))
    return inputs * torch.where(torch.rand(count, 1, 1, 1) < 0.03, -gain, gain)


def losses_of(network: nn.Module, crops: Crops, share_turned: float) -> tuple[Tensor, Tensor]:
    """Each crop's loss on its class, and on its ink and height."""
    inputs = augment(inputs_of(crops))
    labels, handwritten, height = (
        torch.from_numpy(crops[field].copy()) for field in ("label", "handwritten", "height")
    )
    is_digit = (labels > 0) & (labels < ILLEGIBLE)
    per_turn = round(len(crops) * share_turned / 3)
    for turn in range(3):
        part = slice(turn * per_turn, (turn + 1) * per_turn)
        inputs[part] = torch.rot90(inputs[part], turn + 1, (2, 3))
        labels[part] = torch.where(is_digit[part], TURNED + turn, labels[part])
    scores = network(inputs.contiguous(memory_format=torch.channels_last))
    ink = functional.binary_cross_entropy_with_logits(
        scores[:, HANDWRITTEN], handwritten.clamp(min=0), reduction="none"
    )
    size = functional.smooth_l1_loss(scores[:, HEIGHT], height, reduction="none", beta=0.05)
    extras = is_digit * (0.15 * ink * (handwritten >= 0) + 0.5 * size * (height >= 0))
    return functional.cross_entropy(scores[:, :CLASSES], labels, reduction="none"), extras


def next_epoch(rng: np.random.Generator, last_loss: Floats) -> tuple[Integers, Floats]:
    """The crops to visit, shuffled, and the weight of every crop."""
    chance = np.where(last_loss < EASY_LOSS, EASY_SHARE, 1).astype(np.float32)
    chosen = np.flatnonzero(rng.random(len(chance)) < chance)
    return rng.permutation(chosen), 1 / chance / np.mean(1 / chance[chosen])


def report(network: nn.Module, folder: Path) -> str:
    network.eval()
    parts = []
    for path in sorted(folder.glob("validation-*.npy")):
        crops = np.load(path)
        with torch.no_grad():
            scores = torch.cat([network(batch) for batch in inputs_of(crops).split(BATCH)])
        labels = torch.from_numpy(crops["label"].copy())
        wrong = int((scores[:, :TURNED].argmax(dim=1) != labels).sum())
        loss = functional.cross_entropy(scores[:, :TURNED], labels)
        parts.append(f"{path.stem} {wrong}/{len(crops)} wrong, loss {loss:.4f}")
    network.train()
    return "; ".join(parts)


def train(arguments: argparse.Namespace) -> None:
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(arguments.seed)
    rng = np.random.default_rng(arguments.seed)
    paths = [path for folder in arguments.crops for path in sorted(folder.glob("training-*.npy"))]
    crops = np.concatenate([np.load(path, mmap_mode="r") for path in paths])
    network = build_network(arguments.network).to(memory_format=torch.channels_last)
    if arguments.start:
        network.load_state_dict(torch.load(arguments.start))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, arguments.rate, arguments.steps, pct_start=0.06, anneal_strategy="linear"
    )
    last_loss = np.ones(len(crops), np.float32)
    order, weights = next_epoch(rng, last_loss)
    started = time.monotonic()
    for step in range(1, arguments.steps + 1):
        if len(order) < BATCH:
            order, weights = next_epoch(rng, last_loss)
        chosen, order = order[:BATCH], order[BATCH:]
        losses, extras = losses_of(network, crops[chosen], SHARE_TURNED[arguments.network])
        last_loss[chosen] = losses.detach().numpy()
        optimiser.zero_grad()
        ((losses + extras) * torch.from_numpy(weights[chosen])).mean().backward()
        optimiser.step()
        schedule.step()
        if step % CHECKPOINT_STEPS == 0 or step == arguments.steps:
            minutes = (time.monotonic() - started) / 60
            print(f"step {step}, {minutes:.1f} min: {report(network, arguments.crops[-1])}")
            torch.save(network.state_dict(), arguments.out.with_suffix(".pt"))
            export(network, arguments.out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=SHAPES)
    parser.add_argument("out", type=Path, help="the ONNX file; a checkpoint is written beside it")
    parser.add_argument("crops", type=Path, nargs="+", help="folders from make_crops.py")
    parser.add_argument("--steps", type=int, default=24000)
    parser.add_argument("--rate", type=float, default=0.003, help="the peak learning rate")
    parser.add_argument("--start", type=Path, help="a checkpoint to go on from")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    train(parser.parse_args())


if __name__ == "__main__":
    main()
