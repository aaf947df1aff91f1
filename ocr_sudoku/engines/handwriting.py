"""Read a grid's handwriting as a whole: each digit from close up, then beside the others.

The context network is told how the digits look, and not where they are, so no rule can sway it.
"""

import numpy as np

from ocr_sudoku.arrays import Floats, Integers, Mask
from ocr_sudoku.engines.calibration import murk_of
from ocr_sudoku.engines.network_io import HANDWRITTEN, HEIGHT, TURNED, ink_amounts
from ocr_sudoku.engines.networks import confidence_of, run_network

# From this many handwritten digits on, someone has been writing in the grid...
MIN_HANDWRITTEN = 3
# ...and any cell read with less confidence than this may be theirs: small, faint or neat.
SURELY_NOT_WRITTEN = 0.9995
# The standardised contrast of a real mark, which grain and show-through seldom reach.
MIN_MARK = 0.55
# Notes come in numbers. When a grid has no more than this, each may be an entry that strayed.
MAX_LONE_NOTES = 3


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


def evidence_of(inputs: Floats, scores: Floats, cells: Integers) -> Floats:
    """What is known of each of these cells on its own, in the order of `EVIDENCE`."""
    close, style = run_network("hand", inputs[cells])
    columns = (
        scores[cells, :TURNED],
        close,
        style,
        scores[cells, HANDWRITTEN],
        scores[cells, HEIGHT],
        ink_amounts(inputs[cells, 0]),
        np.full(len(cells), murk_of(scores)),
        np.full(len(cells), _marked_blanks(inputs, scores).sum()),
    )
    return np.column_stack(columns).astype(np.float32)


def read_handwriting(inputs: Floats, scores: Floats, cells: Integers) -> Floats:
    """The calibrated log-odds of these cells being empty, 1 to 9 or illegible."""
    return run_network("context", evidence_of(inputs, scores, cells)).scores


def _is_blank(scores: Floats) -> Mask:
    return np.asarray(scores[:, :TURNED].argmax(axis=1) == 0)


def _is_handwriting(scores: Floats) -> Mask:
    return np.asarray((scores[:, HANDWRITTEN] > 0) & ~_is_blank(scores))


def _marked_blanks(inputs: Floats, scores: Floats) -> Mask:
    """The cells that are read as empty, but hold notes or some other real mark."""
    return np.asarray(_is_blank(scores) & (ink_amounts(inputs[:, 0]) > MIN_MARK))
