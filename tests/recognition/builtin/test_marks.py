"""A mark's depth is the pen's, whatever the light or the digit."""

import cv2
import numpy as np
import pytest

from ocr_sudoku.detection.cells import CROP_SIZE
from ocr_sudoku.recognition.builtin.marks import measure_marks


def crop(digit="8", paper=220, opacity=0.6, blur=0.5):
    ink = np.zeros((CROP_SIZE, CROP_SIZE), np.uint8)
    cv2.putText(ink, digit, (13, 28), cv2.FONT_HERSHEY_SIMPLEX, 0.75, 255, 2)
    return (paper * (1 - opacity * cv2.GaussianBlur(ink / 255, (0, 0), blur))).astype(np.uint8)


def test_shade_and_shape_leave_the_depth_but_a_fainter_pen_does_not():
    plain, shaded, thin, faint = measure_marks(
        np.array([crop(), crop(paper=90), crop("1"), crop(opacity=0.15)])
    ).depth
    assert np.exp([plain, shaded, thin, faint]) == pytest.approx([0.6, 0.6, 0.6, 0.15], rel=0.15)


def test_a_blurred_mark_is_less_sharp():
    crisp, blurred = measure_marks(np.array([crop(), crop(blur=1.5)])).sharpness
    assert crisp > blurred + 0.5


def test_light_ink_on_a_dark_page_measures_as_its_negative():
    crops = np.array([crop(), crop("1")])
    assert np.array_equal(measure_marks(255 - crops), measure_marks(crops))


@pytest.mark.parametrize("tone", [0, 255])
def test_flat_cells_have_finite_measures(tone):
    assert np.isfinite(measure_marks(np.full((81, CROP_SIZE, CROP_SIZE), tone, np.uint8))).all()
