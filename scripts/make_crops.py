"""Cut the crops that `train.py` learns from, out of real photos and synthetic pages."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from training.crops import cut_page, real_pages
from training.pages import any_page, full_page, half_filled_page, load_sources
from training.split import TRAINING_WRITERS, VALIDATION_WRITERS

PAGES_PER_SHARD = 1000
REAL_COPIES = 16
CONTEXT_SHARDS = {"half": 8, "any": 2}
# For each kind of shard: its pages, and the share of them that the grid stage cuts.
KINDS = {"any": (any_page, 0.3), "full": (full_page, 0), "half": (half_filled_page, 0.3)}


def write_shard(data: Path, out: Path, seed: int, name: str) -> None:
    cv2.setNumThreads(1)
    rng = np.random.default_rng([seed, *name.encode()])
    use, kind = name.split("-")[:2]
    validation = use != "training"
    if kind == "real":
        pages = list(real_pages(rng, data, validation, 1 if validation else REAL_COPIES))
    else:
        writers = VALIDATION_WRITERS if validation else TRAINING_WRITERS
        sources = load_sources(data, writers, with_mnist=not validation)
        draw, share = KINDS[kind]
        pages = [
            cut_page(rng, draw(rng, sources), rng.random() < share) for _ in range(PAGES_PER_SHARD)
        ]
    np.save(out / f"{name}.npy", np.concatenate(pages))
    print(f"{name}: {len(pages)} pages", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of training data")
    parser.add_argument("out", type=Path)
    parser.add_argument("--shards", type=int, default=10, help="thousands of pages of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    names = ["training-real", "validation-real", "validation-any", "validation-half"]
    names += [
        f"training-{kind}-{n:02}" for n in range(arguments.shards) for kind in ("any", "full")
    ]
    names += [f"context-{kind}-{n}" for kind, count in CONTEXT_SHARDS.items() for n in range(count)]
    with ProcessPoolExecutor(arguments.jobs) as pool:
        list(pool.map(partial(write_shard, arguments.data, arguments.out, arguments.seed), names))


if __name__ == "__main__":
    main()
