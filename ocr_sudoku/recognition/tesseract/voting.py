"""Turn Tesseract's answers into chances. The digits of one shape vote together."""

import numpy as np

from ocr_sudoku.arrays import Floats, Integers
from ocr_sudoku.recognition.builtin.networks import softmax

# The log-odds that one answer gives. Errors repeat, so more count by their square root.
VOTE = 5.5
# The answers for a digit's fellows count as at most this many, so that its own can raise doubt.
MAX_FELLOW_VOTES = 4
# The log-odds against a digit that another shape has a better claim to.
TAKEN = 4.0


def vote(votes: Floats, shapes: Integers) -> Floats:
    """The chances of 1 to 9, from each cell's count of answers, (n, 9), and its shape's number."""
    members = shapes[:, None] == np.unique(shapes)
    totals, sizes = members.T @ votes, members.sum(axis=0)
    pooled = members @ totals
    scores = VOTE * np.sqrt(votes + np.minimum(pooled - votes, MAX_FELLOW_VOTES))
    # One odd digit may be a smudged member of another shape. Several alike are not.
    owners = totals.argmax(axis=0)
    is_taken = (totals.max(axis=0) > pooled) & (totals.argmax(axis=1)[owners] == np.arange(9))
    alike = np.minimum((members @ sizes)[:, None], sizes[owners])
    return softmax(scores - TAKEN * is_taken * np.sqrt(alike))
