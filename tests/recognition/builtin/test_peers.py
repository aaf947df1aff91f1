import numpy as np
import pytest

from ocr_sudoku.recognition.builtin.network_io import HANDWRITTEN, OUTPUTS, TURNED
from ocr_sudoku.recognition.builtin.networks import softmax
from ocr_sudoku.recognition.builtin.peers import lean_to_lookalikes

LIKE_A_ONE, LIKE_A_SEVEN, UNLIKE_BOTH = np.eye(3)


def doubtful_cell_after_comparing(look, handwritten=True):
    """The chances of a cell that is 1, 7 or empty alike, beside a sure 1 and a sure 7 in pen."""
    scores = np.full((3, OUTPUTS), -20.0)
    scores[0, [0, 1, 7]] = scores[1, 1] = scores[2, 7] = 0
    scores[:, HANDWRITTEN] = [5 if handwritten else -5, 5, 5]
    leaned = lean_to_lookalikes(scores, np.array([look, LIKE_A_ONE, LIKE_A_SEVEN]))
    return softmax(leaned[0, :TURNED])[[0, 1, 7]]


def test_a_lookalike_settles_which_digit_but_not_whether_there_is_one():
    empty, one, seven = doubtful_cell_after_comparing(LIKE_A_SEVEN)
    assert seven > 10 * one
    assert empty == pytest.approx(1 / 3)


@pytest.mark.parametrize(("look", "handwritten"), [(UNLIKE_BOTH, True), (LIKE_A_SEVEN, False)])
def test_other_shapes_and_other_inks_have_no_say(look, handwritten):
    assert doubtful_cell_after_comparing(look, handwritten) == pytest.approx([1 / 3] * 3)
