"""Settle cells by how the other digits of their grid look. The rules play no part."""

import numpy as np

from ocr_sudoku.arrays import Floats, Mask
from ocr_sudoku.medians import median
from ocr_sudoku.recognition.builtin.network_io import HANDWRITTEN, HEIGHT, ILLEGIBLE, TURNED
from ocr_sudoku.recognition.builtin.networks import softmax

# Cells whose features have this cosine count as one look-alike; the count falls off this fast.
LOOKALIKE, LOOKALIKE_SHARPNESS = 0.8, 25.0
# Look-alikes were read by the same network, so they are not worth a whole independent vote.
LOOKALIKE_SAY = 0.7
# Digits with lower log-odds of being handwritten show the height of the grid's type.
SURELY_PRINTED = -1.5
# Printed digits are measured within about this share of that height.
TYPE_HEIGHT_SPREAD = 0.09
# No evidence from other cells moves the log-odds of a digit's ink by more than this.
MAX_INK_SHIFT = 3.0
# A digit is a candidate note when it is below both this height, in cells...
MAX_NOTE_HEIGHT = 0.33
# ...and this share of the height of the grid's other digits.
MAX_NOTE_RATIO = 0.7
# The quick network may make a digit this many times too high, or too low.
ROUGH_MEASURE = 1.25
# Fewer digits than this give no measure of what is usual.
MIN_DIGITS = 5


def lean_to_lookalikes(scores: Floats, features: Floats) -> Floats:
    """Move each digit's scores towards the readings of like digits in the same kind of ink."""
    directions = features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-6)
    likeness = np.exp(LOOKALIKE_SHARPNESS * (directions @ directions.T - LOOKALIKE))
    handwritten = scores[:, HANDWRITTEN] > 0
    likeness *= handwritten == handwritten[:, None]
    np.fill_diagonal(likeness, 0)
    digits = scores[:, 1:ILLEGIBLE]
    votes = likeness @ softmax(scores[:, :TURNED])[:, 1:ILLEGIBLE]
    gain = LOOKALIKE_SAY * np.log1p(votes)
    # They say which digit a cell holds, and not whether it holds one.
    gain -= np.log((softmax(digits) * np.exp(gain)).sum(axis=1, keepdims=True))
    leaned = scores.copy()
    leaned[:, 1:ILLEGIBLE] += gain
    return leaned


def handwritten_chances(scores: Floats) -> Floats:
    """The chance that each digit is handwritten, given the grid's type size and its other ink."""
    odds = scores[:, HANDWRITTEN].astype(np.float64)
    is_digit = scores[:, :ILLEGIBLE].argmax(axis=1) > 0
    printed = is_digit & (odds < SURELY_PRINTED)
    if printed.sum() >= MIN_DIGITS:
        type_height = median(scores[printed, HEIGHT])
        off = (scores[:, HEIGHT] - type_height) / (TYPE_HEIGHT_SPREAD * type_height + 1e-6)
        odds += np.minimum(off**2 / 2 - 1, MAX_INK_SHIFT)
    if is_digit.any():
        share = np.clip(_logistic(odds[is_digit]).mean(), 1e-3, 1 - 1e-3)
        odds += np.clip(np.log(share / (1 - share)), -MAX_INK_SHIFT, MAX_INK_SHIFT)
    return _logistic(odds)


def look_small(scores: Floats) -> Mask:
    """The digits that may be too small for this grid to be entries."""
    is_digit, heights = scores[:, :ILLEGIBLE].argmax(axis=1) > 0, scores[:, HEIGHT]
    limit = _note_limit(heights, is_digit, scores[:, HANDWRITTEN] < 0)
    return np.asarray(is_digit & (heights < ROUGH_MEASURE * limit))


def demote_notes(chances: Floats, heights: Floats, handwritten: Floats) -> Floats:
    """Empty the cells whose lone, centred digit is too small for this grid to be an entry."""
    is_digit = chances[:, 0] < 0.5
    if is_digit.sum() < MIN_DIGITS:
        return chances
    # People vary their size, so a handwritten digit has to be smaller still.
    room = _note_limit(heights, is_digit, handwritten < 0.5) - 0.05 * handwritten - heights
    is_note = _logistic(room / 0.01)
    demoted = chances * (1 - is_note[:, None])
    demoted[:, 0] += is_note
    return np.asarray(demoted)


def _note_limit(heights: Floats, is_digit: Mask, printed: Mask) -> float:
    """The height below which a digit of this grid is a note."""
    # Small type stays type, however large the handwriting beside it.
    kinds = [kind for kind in (is_digit, is_digit & printed) if kind.sum() >= MIN_DIGITS]
    usual = min((float(median(heights[kind])) for kind in kinds), default=0)
    return min(MAX_NOTE_HEIGHT, MAX_NOTE_RATIO * usual)


def _logistic(odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(odds, -30, 30))))
