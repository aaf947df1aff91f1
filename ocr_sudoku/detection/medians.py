"""A median that is quick to start: NumPy's own imports its masked arrays, for 15 ms."""

import numpy as np

from ocr_sudoku.arrays import Floats


def median(values: Floats, last_axes: int = 1) -> Floats:
    """The upper median over the last axes."""
    flat = values.reshape(*values.shape[:-last_axes], -1)
    return np.asarray(np.sort(flat, kind="stable")[..., flat.shape[-1] // 2], np.float64)
