"""Train one of the built-in networks on the crops of `make_crops.py`."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ocr_sudoku.arrays import Floats, Integers
from training.crops import Crops
from training.lessons import LESSONS, Lesson, inputs_of
from training.muon import Muon
from training.networks import build_network
from training.weights import export, take_up

BATCH = 192
CHECKPOINT_STEPS = 2000
WARM_UP_STEPS = 150
WEIGHT_DECAY = 0.05
# Crops with less loss than this are shown less often, down to this share, and weigh more then.
HARD_LOSS, EASY_SHARE = 0.15, 0.15


def load_crops(folders: list[Path], lesson: Lesson) -> Crops:
    paths = [path for folder in folders for path in sorted(folder.glob("training-*.npy"))]
    return np.concatenate([lesson.select(np.load(path, "r"), path.stem) for path in paths])


def next_epoch(rng: np.random.Generator, last_loss: Floats, group: int) -> tuple[Integers, Floats]:
    """The crops to visit, shuffled in groups, and the weight of every crop."""
    order = np.roll(np.arange(len(last_loss)), rng.integers(group))
    groups = order[: len(order) // group * group].reshape(-1, group)
    chance = np.clip(np.sqrt(last_loss[groups].max(axis=1) / HARD_LOSS), EASY_SHARE, 1)
    chosen = rng.random(len(chance)) < chance
    weights = np.zeros_like(last_loss)
    weights[groups] = (1 / chance / np.mean(1 / chance[chosen]))[:, None]
    return rng.permutation(groups[chosen]).ravel(), weights


def optimisers_of(network: nn.Module, rate: float) -> list[torch.optim.Optimizer]:
    """Muon for the hidden layers' matrices, and AdamW for the first, the last and the rest."""
    hidden, rest = [], []
    for name, weight in network.named_parameters():
        is_hidden = weight.ndim > 1 and weight.shape[1] > 1 and "head" not in name
        (hidden if is_hidden else rest).append(weight)
    return [Muon(hidden, rate, WEIGHT_DECAY), torch.optim.AdamW(rest, rate, fused=True)]


@torch.no_grad()
def examine(network: nn.Module, lesson: Lesson, crops: Crops) -> tuple[Tensor, Tensor]:
    """The scores of the crops as they are, and the index of each right one."""
    network.eval()
    answers = [lesson.examine(network, crops[i : i + BATCH]) for i in range(0, len(crops), BATCH)]
    network.train()
    scores, labels = map(torch.cat, zip(*answers, strict=True))
    return scores, labels


def losses_of(network: nn.Module, lesson: Lesson, crops: Crops) -> Floats:
    return functional.cross_entropy(*examine(network, lesson, crops), reduction="none").numpy()


def report(network: nn.Module, lesson: Lesson, folder: Path) -> str:
    parts = []
    for path in sorted(folder.glob("validation-*.npy")):
        crops = lesson.select(np.load(path)[: 200 * 81], path.stem)
        scores, labels = examine(network, lesson, crops)
        wrong = int((scores.argmax(dim=1) != labels).sum())
        loss = functional.cross_entropy(scores, labels)
        parts.append(f"{path.stem} {wrong}/{len(crops)} wrong, loss {loss:.4f}")
    return "; ".join(parts)


def train(arguments: argparse.Namespace) -> None:
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(arguments.seed)
    rng = np.random.default_rng(arguments.seed)
    lesson = LESSONS[arguments.network]
    crops = load_crops(arguments.crops, lesson)
    network = build_network(arguments.network).to(memory_format=torch.channels_last)
    if arguments.start and arguments.start.suffix == ".onnx":
        take_up(network, arguments.start, inputs_of(rng.choice(crops, 2000)))
    elif arguments.start:
        network.load_state_dict(torch.load(arguments.start))
    optimisers = optimisers_of(network, arguments.rate)
    last_loss = np.ones(len(crops), np.float32)
    if arguments.start:
        last_loss = losses_of(network, lesson, crops)
    order, weights = next_epoch(rng, last_loss, lesson.group)
    started = time.monotonic()
    for step in range(1, arguments.steps + 1):
        if len(order) < BATCH:
            order, weights = next_epoch(rng, last_loss, lesson.group)
        chosen, order = order[:BATCH], order[BATCH:]
        losses, extras = lesson.losses(network, crops[chosen])
        last_loss[chosen] = losses.detach().numpy()
        network.zero_grad()
        (losses * torch.from_numpy(weights[chosen]) + extras).mean().backward()
        rate = arguments.rate * min(step / WARM_UP_STEPS, 1 - (step - 1) / arguments.steps)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        if step % CHECKPOINT_STEPS == 0 or step == arguments.steps:
            minutes = (time.monotonic() - started) / 60
            results = report(network, lesson, arguments.crops[-1])
            print(f"step {step}, {minutes:.1f} min: {results}", flush=True)
            torch.save(network.state_dict(), arguments.out.with_suffix(".pt"))
            export(network, arguments.out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=LESSONS)
    parser.add_argument("out", type=Path, help="the ONNX file; a checkpoint is written beside it")
    parser.add_argument("crops", type=Path, nargs="+", help="folders from make_crops.py")
    parser.add_argument("--steps", type=int, default=24000)
    parser.add_argument("--rate", type=float, default=0.003, help="the peak learning rate")
    parser.add_argument("--start", type=Path, help="a checkpoint or ONNX file to go on from")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    train(parser.parse_args())


if __name__ == "__main__":
    main()
