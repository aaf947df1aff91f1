"""The colours of an app."""

import colorsys
from dataclasses import dataclass

import numpy as np

from ocr_sudoku.arrays import Floats

# An app keeps its digits at least this far from their cell, in some colour.
MIN_CONTRAST = 0.27


@dataclass(frozen=True)
class Theme:
    """Each colour is blue, green and red, from 0 to 1."""

    ground: Floats
    ink: Floats  # of the givens and the lines
    entry: Floats  # of the player's digits
    error: Floats
    accent: Floats  # of highlights

    def shade(self, contrast: float) -> Floats:
        """From the cells' own colour at 0 to the ink at 1."""
        return np.clip(self.ground + contrast * (self.ink - self.ground), 0, 1)

    def tint(self, strength: float) -> Floats:
        return self.ground + strength * (self.accent - self.ground)

    def legible(self, ink: Floats, fill: Floats) -> Floats:
        """The ink or, where it would not show on this fill, black or white."""
        if np.abs(ink - fill).max() >= MIN_CONTRAST:
            return ink
        return np.full(3, float(fill.mean() < 0.5))


def random_theme(rng: np.random.Generator, dark: bool, colourful: bool = True) -> Theme:
    """Givens are the plainer and stronger ink, as nearly every app has it."""

    def colour(hue: float, saturation: float, value: float) -> Floats:
        rgb = np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value))
        return rgb[::-1] if colourful else np.full(3, rgb @ [0.3, 0.59, 0.11])

    def blue_or_any() -> float:
        return rng.normal(0.6, 0.04) if rng.random() < 0.6 else rng.random()

    tinged = rng.random() < 0.35
    if dark:
        ground = colour(blue_or_any(), tinged * rng.uniform(0, 0.7), rng.uniform(0, 0.35))
        ink = colour(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.72, 1))
        entry = colour(blue_or_any(), rng.uniform(0.35, 0.8), rng.uniform(0.75, 1))
    else:
        ground = colour(rng.random(), tinged * rng.uniform(0, 0.3), min(1, rng.uniform(0.8, 1.2)))
        ink = colour(blue_or_any(), rng.choice([0, 0.5]) * rng.random(), rng.uniform(0, 0.36))
        entry = colour(blue_or_any(), rng.uniform(0.6, 1), rng.uniform(0.55, 1))
    if not colourful or rng.random() < 0.15:
        entry = ground + rng.uniform(0.45, 0.72) * (ink - ground)
    error = colour(rng.normal(0, 0.02), rng.uniform(0.6, 1), rng.uniform(0.75, 1))
    accent = colour(blue_or_any(), rng.choice([0, 1, 1]) * rng.uniform(0.5, 1), rng.uniform(0.5, 1))
    return Theme(ground, ink, entry, error, accent)
