"""Cut the crops that `train.py` learns from, out of real photos and synthetic pages."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from training.crops import Hands, real_pages, synthetic_page
from training.split import TRAINING_WRITERS, VALIDATION_WRITERS

PAGES_PER_SHARD = 1000
VALIDATION_PAGES = 400
REAL_COPIES = 16


def write_shard(data: Path, out: Path, seed: int, name: str) -> None:
    cv2.setNumThreads(1)
    rng = np.random.default_rng([seed, *name.encode()])
    validation = name.startswith("validation")
    if name.endswith("real"):
        pages = list(real_pages(rng, data, validation, 1 if validation else REAL_COPIES))
    else:
        writers = VALIDATION_WRITERS if validation else TRAINING_WRITERS
        hands = Hands.load(data, writers, with_mnist=not validation)
        count = VALIDATION_PAGES if validation else PAGES_PER_SHARD
        pages = [synthetic_page(rng, hands) for _ in range(count)]
    np.save(out / f"{name}.npy", np.concatenate(pages))
    print(f"{name}: {len(pages)} pages", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of training data")
    parser.add_argument("out", type=Path)
    parser.add_argument("--shards", type=int, default=18, help="thousands of synthetic pages")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    names = ["training-real", "validation-real", "validation-synthetic"]
    names += [f"training-{shard:02}" for shard in range(arguments.shards)]
    with ProcessPoolExecutor(arguments.jobs) as pool:
        list(pool.map(partial(write_shard, arguments.data, arguments.out, arguments.seed), names))


if __name__ == "__main__":
    main()
