"""Labelled cell crops, cut as the product cuts them, and stored in shards."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from ocr_sudoku.arrays import Floats
from ocr_sudoku.detection.cells import CROP_SIZE, cut_crops
from ocr_sudoku.detection.lattice import cell_size
from training.drafting import LABELS, Picture, Stock
from training.pages import PAGES
from training.photos import load_photos
from training.split import Part, load_crowd, load_wider_crowd
from variants.sums import sum_crops

# `handwritten` and `given` are -1 where they are not known, and `box` and `weight` are 0.
CROP = np.dtype(
    [
        ("pixels", np.uint8, (CROP_SIZE, CROP_SIZE, 3)),
        ("label", np.int64),
        ("note", np.bool_),
        ("handwritten", np.float32),
        ("given", np.float32),
        ("weight", np.float32),
        ("box", np.float32, 4),
        ("hand", np.int64),  # equal for one hand on one page
    ]
)
Crops = NDArray[np.void]
# Scans, and the crops that earlier releases saved, have no colour.
GREY_SHARE = 0.25
SCREEN_KINDS = ("screen", "app", "hairline", "killer")


def write_shard(data: Path, path: Path, part: Part, kind: str, pages: int, seed: int) -> None:
    """Draw pages of one kind, and save their crops as (pages, 81)."""
    cv2.setNumThreads(1)
    rng = np.random.default_rng([seed, *path.stem.encode()])
    photos = load_photos(data, part)
    backdrops = photos if part == "training" else [*photos, *load_photos(data, "training")]
    stock = Stock(load_crowd(data, part), load_wider_crowd(data, part), photos, backdrops)
    shard = np.zeros((pages, 81), CROP)
    for crops in shard:
        if kind == "sums":  # not cells but their corners, labelled with the sums of Killer cages
            crops["pixels"], crops["label"] = sum_crops(rng)
            continue
        # A digit on a screen may differ from its cell only in hue. Those have grey themes instead.
        grey = kind not in SCREEN_KINDS and rng.random() < GREY_SHARE
        _cut(rng, PAGES[kind](rng, stock), grey, crops)
    unfinished = path.with_suffix(".part.npy")
    np.save(unfinished, shard)
    unfinished.replace(path)


def _cut(rng: np.random.Generator, picture: Picture, grey: bool, crops: Crops) -> None:
    pixels, truths = picture.pixels, picture.truths
    if grey:
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    crops["pixels"] = cut_crops(pixels, _shaken(rng, picture.crossings))
    crops["label"] = [LABELS.index(truth.value) for truth in truths]
    for field in ("note", "handwritten", "given", "weight", "box"):
        crops[field] = [getattr(truth, field) for truth in truths]
    crops["hand"] = rng.integers(2**62) + np.array([truth.hand for truth in truths])
    if not picture.ink_known:
        crops["handwritten"] = crops["given"] = -1


def _shaken(rng: np.random.Generator, crossings: Floats) -> Floats:
    """A lattice that fits a little worse than those that the product finds."""
    error = rng.normal(0, rng.uniform(0.002, 0.025), crossings.shape) + rng.normal(0, 0.015, 2)
    return (crossings + error * cell_size(crossings)).astype(np.float32)
