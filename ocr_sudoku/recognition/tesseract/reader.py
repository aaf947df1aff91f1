"""The Tesseract engine: three batched readings of every inked cell, which must agree."""

import os
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytesseract
from PIL import Image

from ocr_sudoku.arrays import Floats, Mask, Pixels
from ocr_sudoku.errors import EngineError
from ocr_sudoku.recognition.builtin.network_io import network_input
from ocr_sudoku.recognition.builtin.reader import BuiltinReader
from ocr_sudoku.recognition.reader import Readings
from ocr_sudoku.recognition.tesseract.cleaning import isolate_digit

TIMEOUT_SECONDS = 15


@dataclass(frozen=True)
class Attempt:
    """One way to clean and read the cells. They differ so that their errors do."""

    page_mode: int
    level: float
    sharpen: float
    height: int


ATTEMPTS = (Attempt(7, 0.4, 3.0, 24), Attempt(6, 0.55, 1.5, 32), Attempt(13, 0.55, 1.5, 22))
# The chance that an answer is right, by how many attempts gave it when none gave another.
AGREED = {3: 0.9995, 2: 0.94, 1: 0.8}
# What is shared out among answers that disagree.
DISPUTED = 0.9
# Tesseract was not made for handwriting, and repeats its mistakes on it.
HANDWRITING_TRUST = 0.85


class TesseractReader:
    def find_turn(self, crops: Pixels) -> tuple[int, float]:
        return BuiltinReader().find_turn(crops)

    def read(self, crops: Pixels, hidden: Mask) -> Readings:
        # A digit that Tesseract drops would look like an empty cell, so it does not judge those.
        builtin = BuiltinReader().read(crops, hidden)
        empty = builtin.chances[:, 0]
        inked = np.flatnonzero(builtin.chances.argmax(axis=1) > 0)
        inputs = network_input(crops)[inked, 0]
        answers = [_ask(inputs, attempt) for attempt in ATTEMPTS]

        digits = np.full((len(crops), 9), 1 / 9)
        for place, cell in enumerate(inked):
            given = [answer[place] for answer in answers if place in answer]
            digits[cell] = _pool(given, handwritten=builtin.handwritten[cell] > 0.5)
        chances = np.column_stack([empty, digits * (1 - empty[:, None])])
        return replace(builtin, chances=chances)


def _pool(answers: list[int], handwritten: bool) -> Floats:
    """The chances of 1 to 9, from the attempts' answers."""
    if not answers:
        return np.full(9, 1 / 9)
    trust = AGREED[len(answers)] if len(set(answers)) == 1 else DISPUTED
    if handwritten:
        trust = min(trust, HANDWRITING_TRUST)
    # Among equal votes the earlier attempt, which is the better one, leads.
    votes = np.bincount(answers, 1 - 0.01 * np.arange(len(answers)), minlength=10)[1:]
    return np.asarray(trust * votes / votes.sum() + (1 - trust) / 9)


def _ask(inputs: Floats, attempt: Attempt) -> dict[int, int]:
    """One call for all cells, as the pages of a TIFF. Gives the digit of each that got one."""
    pages = {}
    for place, crop in enumerate(inputs):
        glyph = isolate_digit(crop, attempt.level, attempt.sharpen, attempt.height)
        if glyph is not None:
            pages[place] = Image.fromarray(glyph)
    if not pages:
        return {}
    # Tesseract's threads only slow it down on pictures this small.
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")
    config = f"--psm {attempt.page_mode} -c tessedit_char_whitelist=123456789"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cells.tif")
        first, *rest = pages.values()
        first.save(path, save_all=True, append_images=rest, dpi=(300, 300))
        try:
            words = pytesseract.image_to_data(
                str(path), config=config, output_type="dict", timeout=TIMEOUT_SECONDS
            )
        except (RuntimeError, OSError) as error:
            raise EngineError(f"tesseract failed: {' '.join(str(error).split())}") from error

    texts = [""] * len(pages)
    for page, text in zip(words.get("page_num", []), words.get("text", []), strict=True):
        texts[page - 1] += str(text).strip()
    return {place: int(text) for place, text in zip(pages, texts, strict=True) if len(text) == 1}
