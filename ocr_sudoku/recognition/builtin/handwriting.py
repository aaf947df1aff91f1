"""Read a grid's handwriting as a whole: each digit from close up, then beside the others.

The context network is told how the digits look, and not where they are, so no rule can sway it.
"""

import numpy as np

from ocr_sudoku.arrays import Floats, Integers, Mask, Pixels
from ocr_sudoku.recognition.builtin.calibration import murk_of
from ocr_sudoku.recognition.builtin.marks import measure_marks
from ocr_sudoku.recognition.builtin.network_io import (
    HANDWRITTEN,
    HEIGHT,
    ILLEGIBLE,
    TURNED,
    ink_amounts,
)
from ocr_sudoku.recognition.builtin.networks import Output, confidence_of, run_network

# From this many handwritten digits on, someone has been writing in the grid...
MIN_HANDWRITTEN = 3
# ...and any cell read with less confidence than this may be theirs: small, faint or neat.
SURELY_NOT_WRITTEN = 0.9995
# The standardised contrast of a real mark, which grain and show-through seldom reach.
MIN_MARK = 0.55
# Notes come in numbers. When a grid has no more than this, each may be an entry that strayed.
MAX_LONE_NOTES = 3
# The blank at this rank, by the depth of its mark, shows how strong the show-through is.
STAINED = 0.85
# Real hands are less regular than those the context network saw, so a digit's own look keeps a say.
CLOSE_UP_SAY = 0.1


def may_be_written(scores: Floats) -> Mask:
    """After a first reading: the handwriting, and with it the blanks, which may be faint pencil."""
    written = _is_handwriting(scores)
    return written | _is_blank(scores) if written.sum() >= MIN_HANDWRITTEN else written


def cells_written_in(inputs: Floats, scores: Floats) -> Integers:
    """The cells of one grid that may hold handwriting."""
    written, marked = _is_handwriting(scores), _marked_blanks(inputs, scores)
    if written.sum() >= MIN_HANDWRITTEN:
        written = written | marked | (confidence_of(scores) < SURELY_NOT_WRITTEN)
    elif marked.sum() <= MAX_LONE_NOTES:
        written = written | marked
    return np.flatnonzero(written)


def evidence_of(crops: Pixels, inputs: Floats, scores: Floats, cells: Integers) -> Floats:
    """What is known of each of these cells before they are compared, in the order of `EVIDENCE`."""
    marks = measure_marks(crops)
    close, style = _read_close_up(inputs[cells])
    mark = (scores[:, HANDWRITTEN], scores[:, HEIGHT], ink_amounts(inputs[:, 0]), *marks)
    blank = _is_blank(scores)
    printed = ~blank & ~_is_handwriting(scores)
    grid = (
        murk_of(scores),
        _marked_blanks(inputs, scores).sum(),
        _usual(marks.depth, blank),
        _usual(marks.depth, blank, STAINED),
        _usual(marks.depth, printed),
        _usual(scores[:, HEIGHT], printed),
    )
    columns = (scores[cells, :TURNED], close, style, np.transpose(mark)[cells], [grid] * len(cells))
    return np.hstack(columns, dtype=np.float32)


def read_handwriting(crops: Pixels, inputs: Floats, scores: Floats, cells: Integers) -> Floats:
    """The calibrated log-odds of these cells being empty, 1 to 9 or illegible."""
    evidence = evidence_of(crops, inputs, scores, cells)
    odds = run_network("context", evidence).scores
    close = evidence[:, TURNED : TURNED + 9]
    digits = (1 - CLOSE_UP_SAY) * odds[:, 1:ILLEGIBLE] + CLOSE_UP_SAY * close
    odds[:, 1:ILLEGIBLE] = digits - np.logaddexp.reduce(digits, axis=1, keepdims=True)
    return odds


def _read_close_up(inputs: Floats) -> Output:
    """The two networks err on different strangers. Features have length 1."""
    a, b = run_network("hand_a", inputs), run_network("hand_b", inputs)
    return Output((a.scores + b.scores) / 2, np.hstack([a.features, b.features]) / 2**0.5)


def _usual(values: Floats, among: Mask, rank: float = 0.5) -> float:
    """The value at this rank among some cells, or among all if there are none."""
    ranked = np.sort(values[among] if among.any() else values)
    return float(ranked[int(rank * len(ranked))])


def _is_blank(scores: Floats) -> Mask:
    return np.asarray(scores[:, :TURNED].argmax(axis=1) == 0)


def _is_handwriting(scores: Floats) -> Mask:
    return np.asarray((scores[:, HANDWRITTEN] > 0) & ~_is_blank(scores))


def _marked_blanks(inputs: Floats, scores: Floats) -> Mask:
    """The cells that are read as empty, but hold notes or some other real mark."""
    return np.asarray(_is_blank(scores) & (ink_amounts(inputs[:, 0]) > MIN_MARK))
