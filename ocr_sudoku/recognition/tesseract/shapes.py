"""A printed grid has only nine shapes. Find which digits share one, without reading them."""

from itertools import product

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Integers
from ocr_sudoku.detection.cells import CROP_MARGIN

# In pixels: the window round a digit that is compared, and the moves by which it may be fitted.
WINDOW, MOVES = (16, 22), np.linspace(-1.5, 1.5, 7)
# Blur leaves a digit's outline and hides its gaps, so only detail between these scales counts.
FINE, COARSE = 0.7, 2.0
# In newspaper photos, 99 digits in 100 correlate better than this with their like, and no other.
ONE_SHAPE = 0.94


def centre(crop: Floats) -> Floats:
    """A crop with dark ink on paper at 0, moved so that its ink is in the middle."""
    margin = 2 * CROP_MARGIN
    ink = np.maximum(-crop[margin:-margin, margin:-margin], 0)
    moments = cv2.moments(ink * ink + np.finfo(np.float32).eps)
    middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"] + margin
    return cv2.getRectSubPix(crop, crop.shape, middle.tolist())


def cluster(centred: Floats) -> Integers:
    """A number for each digit's shape. The likest groups are joined, for as long as they agree."""
    likeness, shapes = _likeness(centred), np.arange(len(centred))
    while len(names := np.unique(shapes)) > 1:
        members = (shapes == names[:, None]) / np.bincount(shapes)[shapes]
        between = np.triu(members @ likeness @ members.T, 1)
        first, second = np.unravel_index(between.argmax(), between.shape)
        if between[first, second] < ONE_SHAPE:
            break
        shapes[shapes == names[second]] = names[first]
    return shapes


def _likeness(centred: Floats) -> Floats:
    """The correlation of each digit with each, where they fit best."""
    details = [
        cv2.GaussianBlur(crop, (0, 0), FINE) - cv2.GaussianBlur(crop, (0, 0), COARSE)
        for crop in centred
    ]
    middle = (centred.shape[1] - 1) / 2

    def windows(right: float, down: float) -> Floats:
        place = (middle + right, middle + down)
        flat = np.array([cv2.getRectSubPix(each, WINDOW, place).ravel() for each in details])
        flat -= flat.mean(axis=1, keepdims=True)
        return np.asarray(flat / np.linalg.norm(flat, axis=1, keepdims=True).clip(min=1e-6))

    still = windows(0, 0)
    best = np.max([still @ windows(*move).T for move in product(MOVES, MOVES)], axis=0)
    return np.asarray((best + best.T) / 2)
