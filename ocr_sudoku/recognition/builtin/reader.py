"""The default engine: a quick network for every cell, and more work only where it is needed."""

import numpy as np

from ocr_sudoku.arrays import Floats, Mask, Pixels
from ocr_sudoku.inputs.saved_grids import mark_hidden
from ocr_sudoku.recognition.builtin.calibration import temperature_of
from ocr_sudoku.recognition.builtin.handwriting import (
    cells_written_in,
    may_be_written,
    read_handwriting,
)
from ocr_sudoku.recognition.builtin.network_io import HEIGHT, ILLEGIBLE, TURNED, network_input
from ocr_sudoku.recognition.builtin.networks import Output, confidence_of, run_network, softmax
from ocr_sudoku.recognition.builtin.orientation import find_turn
from ocr_sudoku.recognition.builtin.peers import (
    demote_notes,
    handwritten_chances,
    lean_to_lookalikes,
    look_small,
)
from ocr_sudoku.recognition.reader import Readings

# The quick network's word is taken from this confidence on, and never for handwriting.
QUICK_ENOUGH = 0.998
# Below this confidence a cell is read again from shifted crops.
CAREFUL_ENOUGH = 0.99
SHIFTS = ((-1, -2), (2, -1), (1, 2), (-2, 1))
# The quick network errs differently, so it keeps this share of the say on hard cells.
QUICK_SAY = 0.1


class BuiltinReader:
    def find_turn(self, crops: Pixels) -> tuple[int, float]:
        return find_turn(crops)

    def read(self, crops: Pixels, hidden: Mask) -> Readings:
        # A saved crop has lost this corner, and must read exactly as its picture did.
        crops = mark_hidden(crops, hidden)
        inputs = network_input(crops)
        scores, features = score_cells(inputs)
        classes = class_odds(crops, inputs, scores, features)
        handwritten = handwritten_chances(scores)
        chances = demote_notes(softmax(classes[:, :ILLEGIBLE]), scores[:, HEIGHT], handwritten)
        return Readings(chances, softmax(classes)[:, ILLEGIBLE], handwritten, scores[:, HEIGHT])


def class_odds(crops: Pixels, inputs: Floats, scores: Floats, features: Floats) -> Floats:
    """The calibrated log-odds of one grid's cells being empty, 1 to 9 or illegible."""
    odds = lean_to_lookalikes(scores, features)[:, :TURNED].astype(np.float64)
    temperature = temperature_of(scores)
    odds /= temperature
    if len(written := cells_written_in(inputs, scores)):
        # The context network calibrates itself, but has not seen ruined pictures.
        odds[written] = read_handwriting(crops, inputs, scores, written) / max(temperature, 1)
    return odds


def score_cells(inputs: Floats) -> Output:
    """The networks' joint scores, before calibration, and the quick network's features."""
    quick, features = run_network("quick", inputs)
    doubted = confidence_of(quick) < QUICK_ENOUGH
    hard = np.flatnonzero(doubted | may_be_written(quick) | look_small(quick))
    if len(hard) == 0:
        return Output(quick, features)
    careful = run_network("careful", inputs[hard]).scores
    unsure = confidence_of(_joint(quick[hard], careful)) < CAREFUL_ENOUGH
    if unsure.any():
        careful[unsure] = (careful[unsure] + _shifted_scores(inputs[hard[unsure]])) / (
            1 + len(SHIFTS)
        )
    quick[hard] = _joint(quick[hard], careful)
    return Output(quick, features)


def _joint(quick: Floats, careful: Floats) -> Floats:
    return QUICK_SAY * quick + (1 - QUICK_SAY) * careful


def _shifted_scores(inputs: Floats) -> Floats:
    """The sum of the careful network's scores over all shifts."""
    side = inputs.shape[-1]
    padded = np.pad(inputs, ((0, 0), (0, 0), (2, 2), (2, 2)), mode="edge")
    shifted = [padded[..., 2 + y : 2 + y + side, 2 + x : 2 + x + side] for x, y in SHIFTS]
    scores = run_network("careful", np.concatenate(shifted)).scores
    return np.asarray(scores.reshape(len(SHIFTS), len(inputs), -1).sum(axis=0))
