"""What a person adds to a printed puzzle: digits, candidate notes and corrections."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from ocr_sudoku.arrays import Pixels
from synth.canvas import ILLEGIBLE, Box, Canvas, Truth, seen_from
from synth.glyphs import DIGITS, GLYPH_HEIGHT, Glyphs, tight
from synth.strokes import scribble


class Pen:
    """One hand with one pen or pencil."""

    def __init__(self, rng: np.random.Generator, hand: Glyphs, distortion: float = 1) -> None:
        self._rng, self._hand, self._distortion = rng, hand, distortion
        self._opacity = rng.uniform(0.3, 0.6) if rng.random() < 0.25 else rng.uniform(0.6, 1)
        self._height = rng.triangular(0.4, 0.62, 0.88)
        self._slant = rng.normal(0.03, 0.1) * distortion
        self._stretch = np.exp(rng.normal(0, 0.12) * distortion)
        self._stroke = rng.triangular(0.05, 0.08, 0.15)  # of the digit's height
        self._note_height = min(self._height * rng.uniform(0.35, 0.6), 0.42)

    def write(self, canvas: Canvas, x: float, y: float, digit: str) -> Truth:
        rng = self._rng
        height = float(np.clip(self._height * rng.normal(1, 0.1), 0.36, 0.98))
        dx, dy = np.clip(rng.normal(0, 0.075, 2), -0.2, 0.2)
        box = self._draw(canvas, self._glyph(digit), x + dx, y + dy, height)
        return Truth(digit, True, height, seen_from(x, y, box))

    def erased(self, canvas: Canvas, x: float, y: float) -> None:
        glyph = cv2.blur(self._glyph(self._any_digit()), (4, 4))
        self._draw(canvas, glyph, x, y, self._height, self._rng.uniform(0.04, 0.13))

    def notes(self, canvas: Canvas, x: float, y: float, beside_digit: bool) -> None:
        rng = self._rng
        count = int(rng.choice([1, 1, 2, 2, 2, 3, 3, 4, 5]))
        height = self._note_height * rng.uniform(0.85, 1.1)
        if beside_digit or count > 3:
            height = min(height, rng.uniform(0.18, 0.27))
        reach = 0.44 - height / 2
        if beside_digit or rng.random() < 0.3:
            ring = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
            if beside_digit or (count == 1 and height > 0.3):
                ring = [(a, b) for a, b in ring if a and b]
            spots = rng.permutation(ring)[:count] * [reach + 0.04, reach]
        else:
            pitch = min(height * rng.uniform(0.65, 0.9), 0.85 / min(count, 4))
            slack = max(0.0, 0.43 - pitch * min(count, 4) / 2)
            left = rng.choice([-1, -1, 0, 1]) * slack - pitch * (min(count, 4) - 1) / 2
            top = rng.choice([-1, -1, -1, 1] if count == 1 or height > 0.36 else [-1, -1, 0, 1])
            spots = np.array(
                [(left + i % 4 * pitch, top * reach + i // 4 * height * 1.1) for i in range(count)]
            )
        for dx, dy in spots + rng.normal(0, 0.018, spots.shape):
            self._draw(canvas, self._glyph(self._any_digit(), 1.4), x + dx, y + dy, height)
            if rng.random() < 0.06:
                self._draw(canvas, scribble(rng), x + dx, y + dy, height * 0.9)

    def spoil(self, canvas: Canvas, x: float, y: float) -> Truth:
        """A digit struck out, or written over with another."""
        rng = self._rng
        first, second = rng.choice(list(DIGITS[1:]), 2, replace=False)
        self._draw(canvas, self._glyph(first), x, y, self._height)
        over = self._glyph(second) if rng.random() < 0.35 else scribble(rng)
        dx, dy = rng.normal(0, 0.05, 2)
        box = self._draw(canvas, over, x + dx, y + dy, self._height * rng.uniform(0.9, 1.2))
        return Truth(ILLEGIBLE, True, box=seen_from(x, y, box))

    def _any_digit(self) -> str:
        return DIGITS[self._rng.integers(9)]

    def _glyph(self, digit: str, boldness: float = 1) -> Pixels:
        """The hand's digit, a little bent, redrawn with this pen's width and uneven pressure."""
        rng = self._rng
        glyph = self._hand.glyph(rng, digit)
        zoom = GLYPH_HEIGHT / glyph.shape[0]
        glyph = cv2.resize(glyph, (max(2, round(glyph.shape[1] * zoom)), GLYPH_HEIGHT))
        glyph = cv2.copyMakeBorder(glyph, 8, 8, 8, 8, cv2.BORDER_CONSTANT)
        size = glyph.shape[::-1]
        bend = rng.normal(0, 1.7 * self._distortion, (4, 3, 2)).astype(np.float32)
        bend = cv2.resize(bend, size, interpolation=cv2.INTER_CUBIC)
        glyph = cv2.remap(glyph, bend, None, cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP)

        inked = (glyph > 100).view(np.uint8)
        rim = cv2.countNonZero(inked - cv2.erode(inked, np.ones((3, 3), np.uint8)))
        change = self._stroke * boldness * GLYPH_HEIGHT - 2.4 * cv2.countNonZero(inked) / (rim + 1)
        if change >= 1:
            pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(change) + 1,) * 2)
            glyph = cv2.dilate(glyph, pen)
        elif change < -2.5:
            glyph = cv2.erode(glyph, np.ones((3, 3), np.uint8))
        pressure = cv2.resize(rng.uniform(0.6, 1.15, (5, 4)).astype(np.float32), size)
        return tight(cv2.convertScaleAbs(glyph * pressure))

    def _draw(
        self, canvas: Canvas, glyph: Pixels, x: float, y: float, height: float, fade: float = 1
    ) -> Box:
        rng = self._rng
        return canvas.stamp(
            glyph,
            (x, y),
            height,
            0.05,
            stretch=self._stretch * rng.normal(1, 0.06),
            slant=self._slant,
            turn=rng.normal(0, 0.06),
            opacity=min(1, self._opacity * rng.uniform(0.85, 1.15)) * fade,
        )


class SharedPen(Pen):
    """A pen that passes at random between hands, so that only shape tells them apart.

    A share of the digits, `lapses`, has another pen, another size and a less central place.
    """

    def __init__(
        self,
        rng: np.random.Generator,
        hands: Sequence[Glyphs],
        distortion: float,
        lapses: float = 0,
    ) -> None:
        super().__init__(rng, hands[0], distortion)
        self._hands, self._lapses = hands, lapses

    def write(self, canvas: Canvas, x: float, y: float, digit: str) -> Truth:
        rng = self._rng
        self._hand = self._hands[rng.integers(len(self._hands))]
        if self._lapses and rng.random() < self._lapses:
            dx, dy = rng.uniform(-0.15, 0.15, 2)
            other = Pen(rng, self._hand, self._distortion)
            other._height = rng.uniform(0.36, 0.75)
            truth = other.write(canvas, x + dx, y + dy, digit)
            truth = replace(truth, box=seen_from(-dx, -dy, truth.box))
        else:
            truth = super().write(canvas, x, y, digit)
        return replace(truth, hand=self._hands.index(self._hand))
