"""The built-in engine: glance at every cell, look closely at the hard ones, then weigh them all."""

from typing import NamedTuple

import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.recognition.builtin import WEIGHTS
from ocr_sudoku.recognition.builtin.network_io import ILLEGIBLE, WHOLE_CELL, Evidence, Glance
from ocr_sudoku.recognition.builtin.networks import Networks, softmax
from ocr_sudoku.recognition.builtin.orientation import find_pose
from ocr_sudoku.recognition.builtin.tones import Tones, measure_tones, standardise
from ocr_sudoku.recognition.poses import UPRIGHT
from ocr_sudoku.recognition.reader import Readings

# Print and blanks that `quick` reads with more confidence than this need no closer look.
SURE_AT_A_GLANCE = 0.99

_SHIPPED = Networks(WEIGHTS)


class FirstLook(NamedTuple):
    tones: Tones
    inputs: Floats
    glance: Glance[Floats]


class BuiltinReader:
    def __init__(self, networks: Networks = _SHIPPED) -> None:
        self._networks = networks

    def read(self, crops: Pixels, upright: bool = False) -> Readings:
        first = self.glance_at(crops)
        pose, pose_doubt = (UPRIGHT, 0.0) if upright else find_pose(first.glance)
        if pose != UPRIGHT:
            first = self.glance_at(pose.undo_crops(crops))
        conclusion = self._networks.context(self.gather(first))
        scores = conclusion.classes.astype(np.float64)
        return Readings(
            chances=softmax(scores[:, :ILLEGIBLE]),
            illegible=softmax(scores)[:, ILLEGIBLE],
            handwritten=_chance(conclusion.handwritten),
            given=_chance(conclusion.given),
            pose=pose,
            pose_doubt=pose_doubt,
        )

    def read_sums(self, corners: Pixels) -> Floats:
        tones = measure_tones(corners)
        inputs = standardise(corners, tones.paper, tones.gain)
        boxes = np.tile(np.array(WHOLE_CELL, np.float32), (len(corners), 1))
        return softmax(self._networks.careful(inputs, boxes).sums.astype(np.float64))

    def glance_at(self, crops: Pixels) -> FirstLook:
        tones = measure_tones(crops)
        inputs = standardise(crops, tones.paper, tones.gain)
        return FirstLook(tones, inputs, self._networks.quick(inputs))

    def gather(self, first: FirstLook) -> Evidence[Floats]:
        """Add a close look at handwriting, and at whatever else is not sure."""
        tones, inputs, glance = first
        chances = softmax(glance.classes)
        is_written = (glance.handwritten > 0) & (chances.argmax(axis=1) > 0)
        hard = is_written | (chances.max(axis=1) < SURE_AT_A_GLANCE)
        look = self._networks.careful(inputs[hard], glance.box[hard])

        def for_all(values: Floats) -> Floats:
            spread = np.zeros((len(hard), *values.shape[1:]), np.float32)
            spread[hard] = values
            return spread

        return Evidence(
            quick=glance.classes,
            careful=for_all(look.classes),
            quick_style=glance.style,
            careful_style=for_all(look.style),
            inks=np.column_stack([glance.handwritten, for_all(look.handwritten)]),
            shapes=np.column_stack([glance.box, glance.weight]),
            tones=np.column_stack(tones),
        )


def _chance(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)
