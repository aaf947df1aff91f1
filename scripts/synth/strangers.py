"""Hands that no one has: for each digit, a borrowed form with a twist of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from synth.glyphs import DIGITS, GLYPH_HEIGHT, Writer, random_typeface, tight
from synth.haste import HurriedDigit

Form = Callable[[np.random.Generator], Pixels]
# The side of the square in which a glyph is twisted.
FIELD = GLYPH_HEIGHT + 24
_Y, _X = np.mgrid[:FIELD, :FIELD].astype(np.float32) - FIELD / 2


@dataclass(frozen=True)
class Sources:
    """The scanned handwriting that strangers borrow from."""

    writers: Sequence[Writer]
    crowd: Writer | None  # many people's digits, unsorted

    def form(self, rng: np.random.Generator, digit: str) -> Form:
        kind = rng.random()
        if kind < 0.38:
            writer = self.writers[rng.integers(len(self.writers))]
            if kind < 0.2:
                return partial(writer.glyph, character=digit)
            return _one_of(writer.alike(rng, digit, 4))
        if kind < 0.64 and self.crowd:
            return _one_of(self.crowd.alike(rng, digit, 3))
        if kind < 0.97:
            return HurriedDigit(rng, digit).draw
        return partial(random_typeface(rng, hand_like=True).glyph, character=digit)


class Stranger:
    """A hand in which each digit keeps its form and its twist."""

    def __init__(self, rng: np.random.Generator, sources: Sources) -> None:
        self._forms = {digit: sources.form(rng, digit) for digit in DIGITS}
        self._twists = {digit: _twist(rng, rng.uniform(0.2, 1)) for digit in DIGITS}
        self._retraces = rng.choice([0.01, 0.01, 0.15])
        self._skips = rng.choice([0.02, 0.02, 0.4])

    def glyph(self, rng: np.random.Generator, character: str) -> Pixels:
        form = self._forms[character](rng)
        rows, columns = form.shape
        width = int(np.clip(columns * GLYPH_HEIGHT / rows, 2, FIELD - 10))
        field = np.zeros((FIELD, FIELD), np.uint8)
        top, left = (FIELD - GLYPH_HEIGHT) // 2, (FIELD - width) // 2
        field[top : top + GLYPH_HEIGHT, left : left + width] = cv2.resize(
            form, (width, GLYPH_HEIGHT)
        )
        glyph = _displace(field, self._twists[character])
        if rng.random() < self._retraces:
            again = _displace(glyph, _smooth_noise(rng, 4, 2) * 2 + np.float32(rng.normal(0, 1.5)))
            glyph = cv2.max(glyph, _fade(again, 0.8 + _smooth_noise(rng, 3)))
        if rng.random() < self._skips:
            glyph = _fade(glyph, np.maximum(1 + 0.45 * _smooth_noise(rng, 12), 0.15))
        return tight(glyph)


def _one_of(samples: Sequence[Pixels]) -> Form:
    return lambda rng: samples[rng.integers(len(samples))]


def _twist(rng: np.random.Generator, strength: float) -> Floats:
    """A displacement that leans, widens and bends a glyph, and pulls at two spots of it."""
    lean, widen, tip = rng.normal(0, [0.17, 0.17, 0.1]).astype(np.float32)
    twist = np.dstack([lean * _Y + widen * _X, tip * _X]) + 2.6 * _smooth_noise(rng, 4, 2)
    for x, y in rng.uniform(-1, 1, (2, 2)).astype(np.float32) * np.float32([14, 20]):
        spot = np.exp(((_X - x) ** 2 + (_Y - y) ** 2) / -130)
        twist += spot[..., None] * rng.normal(0, 3, 2).astype(np.float32)
    return twist * np.float32(strength)


def _smooth_noise(rng: np.random.Generator, knots: int, channels: int = 1) -> Floats:
    coarse = rng.standard_normal((knots, knots, channels), np.float32)
    return cv2.resize(coarse, (FIELD, FIELD), interpolation=cv2.INTER_CUBIC)


def _displace(glyph: Pixels, by: Floats) -> Pixels:
    return cv2.remap(glyph, by, None, cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP)


def _fade(glyph: Pixels, strength: Floats) -> Pixels:
    return cv2.convertScaleAbs(glyph * np.clip(strength, 0, 1))
