"""What the built-in networks take and give. Training uses the same definitions."""

import numpy as np

from ocr_sudoku.arrays import Floats, Pixels

# Outputs 0 to 9 are an empty cell and the upright digits. All up to CLASSES share one softmax.
ILLEGIBLE = 10
TURNED = 11  # three classes: a digit turned anticlockwise by one, two and three quarters
CLASSES = 14
HANDWRITTEN = 14  # a logit
HEIGHT = 15  # of the digit, in cells
OUTPUTS = 16
# A hand network's features, which are alike for one hand's way with one digit.
STYLE_FEATURES = 32
# The widths of what the context network takes for each cell: the classes above, up to illegible;
# the hand networks' 1 to 9 and illegible; their features; measures of the mark, and of the grid.
EVIDENCE = (TURNED, 10, 2 * STYLE_FEATURES, 6, 6)

# The middle of a crop, clear of the grid lines.
_MIDDLE = np.s_[:, 8:-8, 8:-8]
# Contrast is raised only so far beyond that of the grid's ink and lines, so that show-through
# stays faint, and never so far as to raise the grain of a blank cell.
INK_FLOOR, LINE_FLOOR, NOISE_FLOOR = 0.25, 0.08, 1.0
# Heavy lines beside a faint digit are cut off at this many times its contrast.
MAX_INPUT = 4.0


def ink_amounts(crops: Pixels) -> Floats:
    """How much the middle of each crop varies."""
    return _moments(crops[_MIDDLE])[1]


def levels(crops: Pixels) -> tuple[Floats, Floats]:
    """For the crops of one grid, the mean and gain that give dark ink of a standard contrast."""
    means, spreads, skews = _moments(crops[_MIDDLE])
    ink = np.sort(spreads)[len(crops) * 9 // 10]
    lines = np.sort(_moments(crops[:, ::3])[1])[len(crops) // 2]
    # Ink is the minority of a cell, so the skew says whether it is darker or lighter than paper.
    sign = -1 if skews.sum() > 0 else 1
    return means, sign / (spreads + INK_FLOOR * ink + LINE_FLOOR * lines + NOISE_FLOOR)


def standardise(crops: Pixels, means: Floats, gains: Floats) -> Floats:
    """Crops as the networks take them: (n, 1, CROP_SIZE, CROP_SIZE)."""
    inputs = crops[:, None].astype(np.float32)
    inputs -= means[:, None, None, None]
    inputs *= gains[:, None, None, None]
    return np.clip(inputs, -MAX_INPUT, MAX_INPUT, out=inputs)


def network_input(crops: Pixels) -> Floats:
    """The crops of one grid, standardised together."""
    return standardise(crops, *levels(crops))


def _moments(patches: Pixels) -> tuple[Floats, Floats, Floats]:
    """The mean, the deviation and the cube root of the third moment, all in grey levels."""
    values = patches.astype(np.float32).reshape(len(patches), -1)
    means = values.mean(axis=1)
    values -= means[:, None]
    squares = values * values
    return (
        means,
        np.sqrt(squares.mean(axis=1)),
        np.cbrt(np.vecdot(squares, values) / values.shape[1]),
    )
