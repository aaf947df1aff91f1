"""The small annotated picture of a page that the report shows."""

from collections.abc import Sequence

import cv2

from ocr_sudoku.inputs.page import Page
from ocr_sudoku.pictures.annotation import annotate
from ocr_sudoku.puzzles import all_legal
from ocr_sudoku.results import Puzzle
from ocr_sudoku.vision.readings import PageReading

# A problem is worth a closer look; the many legal pages should take little space.
PROBLEM_SIDE, LEGAL_SIDE = 640, 320
JPEG_QUALITY = 70


def make_thumbnail(page: Page, reading: PageReading, puzzles: Sequence[Puzzle]) -> bytes:
    """A JPEG."""
    side = LEGAL_SIDE if all_legal(puzzles) else PROBLEM_SIDE
    pixels = annotate(page, reading, puzzles, side)
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()
