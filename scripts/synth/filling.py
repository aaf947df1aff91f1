"""Fill in a printed puzzle as a person does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from synth.canvas import ILLEGIBLE, Canvas
from synth.glyphs import Glyphs
from synth.pen import Pen, random_nib


@dataclass(frozen=True)
class Habits:
    """The share of cells in which a person does each thing."""

    notes: float = 0.0
    erases: float = 0.0
    circles: float = 0.0
    corrects: float = 0.0
    lapses: float = 0.0  # writes with another pen, at another size


def random_habits(rng: np.random.Generator) -> Habits:
    """Most people have none, or one."""

    def sometimes(chance: float, least: float, most: float) -> float:
        return rng.uniform(least, most) if rng.random() < chance else 0

    return Habits(
        notes=sometimes(0.25, 0.1, 0.9),
        erases=sometimes(0.35, 0.02, 0.2),
        circles=sometimes(0.1, 0.02, 0.2) + sometimes(0.04, 0.8, 1),
        corrects=sometimes(0.25, 0.02, 0.15),
        lapses=sometimes(0.3, 0, 0.04) + sometimes(0.06, 0.1, 0.5),
    )


def fill_in(
    rng: np.random.Generator,
    canvas: Canvas,
    board: str,
    pen: Pen,
    habits: Habits,
    hands: Sequence[Glyphs] = (),
) -> None:
    """Write the board's digits into the cells that are empty. `hands` take turns at random."""
    hands, nib, height = hands or [pen.hand], pen.nib, pen.height
    other_nib = replace(random_nib(rng, faintest=0.35), softness=nib.softness)
    for index, value in enumerate(board):
        x, y = index % 9 + 0.5, index // 9 + 0.5
        printed = canvas.truths[index]
        if printed.value != ".":
            if 0 < printed.height < 0.62 and rng.random() < min(habits.circles, 0.1) / 2:
                pen.circle(canvas, x, y, printed.height)
            continue
        pen.hand = hands[rng.integers(len(hands))]
        lapses = rng.random() < habits.lapses
        pen.nib, pen.height = (other_nib, rng.uniform(0.36, 0.75)) if lapses else (nib, height)
        if rng.random() < habits.erases:
            pen.erased(canvas, x, y)
        if rng.random() < habits.notes * (1 if value == "." else 0.4):
            pen.notes(canvas, x, y, beside_digit=value != ".")
        if value == ILLEGIBLE:
            canvas.truths[index] = pen.spoil(canvas, x, y)
        elif value != ".":
            write = pen.write_circled if rng.random() < habits.circles else pen.write
            truth = (pen.correct if rng.random() < habits.corrects else write)(canvas, x, y, value)
            canvas.truths[index] = replace(truth, hand=hands.index(pen.hand))
