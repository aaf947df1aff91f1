"""Puzzles as apps and web pages show them."""

import cv2
import numpy as np

from synth.canvas import ILLEGIBLE, Canvas, Truth
from synth.glyphs import DIGITS, Glyphs, Typeface
from synth.paper import FOREIGN, draw_cages


def show_puzzle(
    rng: np.random.Generator,
    board: str,
    face: Glyphs | None = None,
    *,
    dark: bool = False,
    tiles: bool = False,
    notes: float = 0.0,
    cell: int = 48,
    margin: float = 1.6,
) -> Canvas:
    """A screen with a puzzle, highlights, and a keypad under it."""
    face = face or Typeface()

    def tone(contrast: float) -> float:
        """From the cells' own tone at 0 to the strongest ink at 1."""
        return float(ground + contrast * (dark - ground))

    ground = rng.uniform(0, 0.35) if dark else min(1, rng.uniform(0.75, 1.2))
    gap_tone = np.clip(tone(rng.choice([-1, 1]) * rng.uniform(0.1, 0.3)), 0, 1)
    if abs(gap_tone - ground) < 0.06:
        gap_tone = tone(0.2)
    canvas = Canvas(cell, margin, gap_tone if tiles or rng.random() < 0.3 else ground)
    fills = _highlights(rng, board)
    inset = rng.uniform(0.025, 0.07) if tiles else 0
    round_by = rng.choice([0, rng.uniform(0.05, 0.22)]) if tiles else 0
    # Tiles huddle towards the middle of their box, which widens the gaps between boxes.
    huddle = rng.uniform(0.3, 1) * inset
    centres = [line + 0.5 + (1 - line % 3) * huddle for line in range(9)]
    half = 0.5 - inset
    for index, fill in enumerate(fills):
        x, y = centres[index % 9], centres[index // 9]
        canvas.box(x - half, y - half, x + half, y + half, tone(fill), round_by)
    if rng.random() < 0.12:
        _ornament(rng, canvas, ground)
    if not tiles:
        _rule(rng, canvas, tone(rng.uniform(0.12, 0.7)), tone(rng.uniform(0.5, 1)))
    if rng.random() < 0.04:
        draw_cages(rng, canvas, face, tone(0.7))

    height = rng.uniform(0.38, 0.72) if rng.random() < 0.65 else rng.uniform(0.18, 0.38)
    note_height = min(rng.uniform(0.15, 0.27), height * rng.uniform(0.45, 0.65))
    inks = [rng.uniform(0.7, 1), rng.uniform(0.3, 0.9)]
    note_ink, note_pitch = rng.uniform(0.3, 1), rng.uniform(0.26, 0.33)
    note_layout = rng.choice(["keypad", "keypad", "keypad", "top", "middle"])
    nudge = rng.normal(0, 0.025, 2)
    selected = rng.choice(list(DIGITS + "." * 3))
    marker = rng.choice(["none", "disc", "inverted", "inverted", "ring"])
    reach = rng.uniform(min(0.46, 0.2 + height / 2), 0.48)
    radius = rng.choice([0, 0.1, reach, reach])
    for index, value in enumerate(board):
        x, y = centres[index % 9], centres[index // 9]
        ink = tone(min(1, fills[index] + inks[int(rng.random() < 0.35)]))
        if value == selected != "." or rng.random() < 0.04:
            if marker == "ring":
                canvas.frame(x - 0.45, y - 0.45, 0.9, rng.uniform(0.03, 0.08), tone(0.7))
            elif marker == "disc":
                canvas.box(x - reach, y - reach, x + reach, y + reach, tone(0.25), radius)
                ink = tone(1)
            elif marker != "none":
                fill = tone(rng.uniform(0.45, 1))
                canvas.box(x - reach, y - reach, x + reach, y + reach, fill, radius)
                ink = tone(0)
                if value == "." and radius == reach:  # a bare disc cannot be told from a blot
                    canvas.truths.append(Truth(ILLEGIBLE))
                    continue
        truth = Truth(value, False, height)
        if value == ILLEGIBLE:
            canvas.stamp(face.glyph(rng, str(rng.choice(FOREIGN))), (x, y), max(height, 0.48), ink)
        elif value != ".":
            canvas.stamp(face.glyph(rng, value), (x + nudge[0], y + nudge[1]), height, ink)
        if rng.random() < notes * (1 if value == "." else 0.05):
            count = rng.choice([1, 2, 2, 3, 3, 4, 5, 7, 9])
            spots = _note_spots(rng, note_layout, count, note_pitch, note_height)
            if value != ".":
                spots = [spot for spot in spots if min(abs(spot[1]), abs(spot[2])) > 0.2]
            for digit, dx, dy in spots:
                if rng.random() < 0.03:
                    a, b = x + dx, y + dy
                    canvas.box(a - 0.15, b - 0.15, a + 0.15, b + 0.15, tone(0.4), 0.15)
                canvas.stamp(face.glyph(rng, digit), (x + dx, y + dy), note_height, tone(note_ink))
            if len(spots) == 1 and spots[0][1:] == (0, 0):
                # Only the rest of the grid can tell that this is a note.
                truth = Truth(spots[0][0], False, note_height)
        canvas.truths.append(truth)

    top = 9 + rng.uniform(0.2, 0.6)
    for column, digit in enumerate(DIGITS):
        canvas.box(column + 0.06, top, column + 0.94, top + 0.95, tone(0.15), 0.12)
        canvas.stamp(face.glyph(rng, digit), (column + 0.5, top + 0.48), 0.5, tone(0.9))
    return canvas


def _highlights(rng: np.random.Generator, board: str) -> list[float]:
    row, column = rng.integers(9, size=2)
    cross, boxes, givens, patches = rng.uniform(0.04, 0.25, 4) * (rng.random(4) < 0.3)
    return [
        max(
            cross * (index // 9 == row or index % 9 == column),
            boxes * ((index // 27 + index % 9 // 3) % 2),
            givens * (value != "."),
            patches * 1.5 * (rng.random() < 0.2),
        )
        for index, value in enumerate(board)
    ]


def _ornament(rng: np.random.Generator, canvas: Canvas, ground: float) -> None:
    """A faint figure, the same in every cell: a regular polygon or ring, outlined or filled."""
    sides, radius = rng.choice([4, 4, 6, 8, 32]), rng.uniform(0.36, 0.6)
    angles = (np.arange(sides) + rng.choice([0, 0.5])) * 2 * np.pi / sides
    figure = (0.5 + radius * np.column_stack([np.cos(angles), np.sin(angles)])) * canvas.cell
    tile = np.zeros((canvas.cell, canvas.cell), np.uint8)
    if rng.random() < 0.3:
        cv2.fillPoly(tile, [figure.astype(np.int32)], 255, cv2.LINE_AA)
    cv2.polylines(tile, [figure.astype(np.int32)], True, 255, int(rng.integers(1, 4)), cv2.LINE_AA)
    grid = canvas.pixels[canvas.origin : -canvas.origin, canvas.origin : -canvas.origin]
    tone = np.clip(ground + rng.choice([-1, 1]) * rng.uniform(0.04, 0.16), 0, 1)
    grid += np.tile(tile / 255, (9, 9)) * (tone - grid)


def _rule(rng: np.random.Generator, canvas: Canvas, thin_tone: float, heavy_tone: float) -> None:
    thin = rng.uniform(0.012, 0.045)
    heavy = thin * rng.uniform(1.2, 3.5)
    broken = rng.random() < 0.1
    for line in (1, 2, 4, 5, 7, 8):
        for start, end in [(at + 0.15, at + 0.85) for at in range(9)] if broken else [(0, 9)]:
            canvas.line(line, start, line, end, thin, thin_tone)
            canvas.line(start, line, end, line, thin, thin_tone)
    for line in (0, 3, 6, 9) if rng.random() < 0.85 else (3, 6):
        canvas.line(line, 0, line, 9, heavy, heavy_tone)
        canvas.line(0, line, 9, line, heavy, heavy_tone)


def _note_spots(
    rng: np.random.Generator, layout: str, count: int, pitch: float, height: float
) -> list[tuple[str, float, float]]:
    chosen = sorted(rng.permutation(9)[:count].tolist())
    if layout == "keypad":
        return [(DIGITS[i], (i % 3 - 1) * pitch, (i // 3 - 1) * pitch) for i in chosen]
    chosen, step = chosen[:4], height * 0.8
    left, y = (-0.32, -0.3) if layout == "top" else (-step * (len(chosen) - 1) / 2, 0)
    return [(DIGITS[i], left + place * step, y) for place, i in enumerate(chosen)]
