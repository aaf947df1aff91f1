"""Filters for the few values of a mesh. The linear ones are matrices: a product is quickest."""

from functools import lru_cache

import numpy as np

from ocr_sudoku.arrays import Floats


@lru_cache(256)
def blur(size: int, sigma: float, reach: int = 3) -> Floats:
    """A Gaussian blur, with nothing beyond the ends."""
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    matrix = sum(share * np.eye(size, k=k) for k, share in enumerate(bell / bell.sum(), -reach))
    return np.asarray(matrix, np.float32)


@lru_cache(64)
def slope(size: int) -> Floats:
    """The step from one value to the next, centred on each."""
    return np.asarray(np.gradient(np.eye(size), axis=0), np.float32)


@lru_cache(64)
def zigzag(size: int) -> Floats:
    """The part of the values that alternates from each to the next."""
    bends = np.zeros((size, size), np.float32)
    bends[1:-1] = np.diff(np.eye(size), 2, axis=0)
    return np.diff(np.concatenate([bends[:1], bends, bends[-1:]]), 2, axis=0) / np.float32(16)


@lru_cache(64)
def to_ends(size: int) -> Floats:
    """From values at the edges of a line to their means at its crossings: (size + 1, size)."""
    touching = np.eye(size + 1, size) + np.eye(size + 1, size, k=-1)
    return np.asarray(touching / touching.sum(axis=1, keepdims=True), np.float32)


def quantile(values: Floats, share: float) -> float:
    """As NumPy's, which takes ten times as long and first imports its masked arrays."""
    ranked = np.sort(values, axis=None)
    return float(np.interp(share * (len(ranked) - 1), np.arange(len(ranked)), ranked))
