"""Tell which way up a grid is, from its digits."""

import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.recognition.builtin.network_io import (
    CLASSES,
    ILLEGIBLE,
    TURNED,
    ink_amounts,
    network_input,
)
from ocr_sudoku.recognition.builtin.networks import run_network, softmax

# This many of the most inked cells nearly always settle it.
FIRST_VOTERS = 12
# The lead, in log-odds, after which no more cells are asked.
CLEAR_LEAD = 15.0
# Most pictures are upright. This head start, in log-odds, decides for an empty grid.
UPRIGHT_PRIOR = np.array([3.0, 0, 0, 0])
# No one cell is trusted beyond these odds against a turn.
VOTE_FLOOR = 0.003


def find_turn(crops: Pixels) -> tuple[int, float]:
    """By how many quarters, anticlockwise, the digits are turned, and the chance of an error."""
    inputs = network_input(crops)
    inked = np.argsort(-ink_amounts(crops))[:FIRST_VOTERS]
    votes = _votes(run_network("quick", inputs[inked]).scores)
    if np.diff(np.sort(votes))[-1] < CLEAR_LEAD:
        scores = run_network("quick", inputs).scores
        votes = _votes(scores)
        if np.diff(np.sort(votes))[-1] < CLEAR_LEAD:
            inked = np.flatnonzero(softmax(scores[:, :CLASSES])[:, 0] < 0.5)
            if len(inked) == 0:
                return 0, 0.0
            votes = (votes + _votes(run_network("careful", inputs[inked]).scores)) / 2
    chances = softmax(votes)
    return int(chances.argmax()), float(1 - chances.max())


def _votes(scores: Floats) -> Floats:
    chances = softmax(scores[:, :CLASSES])
    by_turn = np.column_stack([chances[:, 1:ILLEGIBLE].sum(axis=1), chances[:, TURNED:]])
    # The networks saw few turned digits, and so lean to upright: even that out.
    by_turn[:, 1:] *= 9
    abstaining = chances[:, [0]] + chances[:, [ILLEGIBLE]]
    return np.asarray(UPRIGHT_PRIOR + np.log(by_turn + 9 * abstaining + VOTE_FLOOR).sum(axis=0))
