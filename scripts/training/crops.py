"""Labelled cell crops, cut by the product's own grid stage from real and synthetic pages."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from labelled import labelled_pictures
from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection.cells import CROP_SIZE, cut_cells
from ocr_sudoku.detection.finder import find_grids
from ocr_sudoku.detection.lattice import cell_size
from ocr_sudoku.inputs.page import ArrayPage
from ocr_sudoku.recognition.builtin.network_io import levels
from synth.canvas import Truth
from training.pages import LABELS, Picture
from training.split import is_validation_puzzle

# `handwritten` and `height` are -1 where they are not known, and `box` is 0.
CROP = np.dtype(
    [
        ("pixels", np.uint8, (CROP_SIZE, CROP_SIZE)),
        ("mean", np.float32),
        ("gain", np.float32),
        ("label", np.int64),
        ("handwritten", np.float32),
        ("height", np.float32),
        ("box", np.float32, 4),
        ("hand", np.int64),  # equal for one hand on one page
    ]
)
Crops = NDArray[np.void]


def cut_page(rng: np.random.Generator, picture: Picture, by_grid_stage: bool) -> Crops:
    """The 81 crops. The true lattice, shaken, is quicker than the grid stage and fits worse."""
    mesh = _shake(rng, picture.crossings)
    if by_grid_stage:
        for grid in find_grids(ArrayPage(picture.pixels))[0]:
            if np.abs(grid.crossings - picture.crossings).max() < 0.3 * cell_size(mesh):
                mesh = grid.crossings
    return _label(rng, cut_cells(picture.pixels, mesh), picture.truths)


def real_pages(
    rng: np.random.Generator, data: Path, validation: bool, copies: int
) -> Iterator[Crops]:
    """The crops of each real photo: as it is, then softened and along shaken lattices."""
    for name in ("newspaper", "pen", "curved"):
        for path, (board, *_) in labelled_pictures(data / name):
            if is_validation_puzzle(board) != validation:
                continue
            # These photos are stored upright, whatever their EXIF tags say.
            pixels = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE | cv2.IMREAD_IGNORE_ORIENTATION)
            grids, _ = find_grids(ArrayPage(pixels))
            if not grids:
                print(f"no grid in {path}")
                continue
            crossings = max((grid.crossings for grid in grids), key=cell_size)
            for copy in range(copies):
                source, mesh = pixels, crossings
                if copy:
                    blur = rng.uniform(0.002, 0.016) * cell_size(crossings)
                    source, mesh = cv2.GaussianBlur(pixels, (0, 0), blur), _shake(rng, crossings)
                crops = _label(rng, cut_cells(source, mesh), [Truth(value) for value in board])
                crops["handwritten"] = 0 if name == "newspaper" else -1
                crops["height"] = -1
                # Most cells are empty, and more copies of those would teach little.
                yield crops[(crops["label"] > 0) | (rng.random(81) < 0.4)] if copy else crops


def _shake(rng: np.random.Generator, crossings: Floats) -> Floats:
    error = rng.normal(0, rng.uniform(0.003, 0.028), crossings.shape) + rng.normal(0, 0.02, 2)
    return (crossings + error * cell_size(crossings)).astype(np.float32)


def _label(rng: np.random.Generator, cells: Pixels, truths: Sequence[Truth]) -> Crops:
    crops = np.zeros(81, CROP)
    crops["pixels"] = cells.reshape(81, CROP_SIZE, CROP_SIZE)
    crops["mean"], crops["gain"] = levels(crops["pixels"])
    crops["label"] = [LABELS.index(truth.value) for truth in truths]
    crops["handwritten"] = [truth.handwritten for truth in truths]
    crops["height"] = [truth.height for truth in truths]
    crops["box"] = [truth.box for truth in truths]
    crops["hand"] = rng.integers(2**62) + np.array([truth.hand for truth in truths])
    return crops
