"""The steps from which every kind of training page is made."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from synth.camera import compress, photograph, random_camera, screenshot
from synth.canvas import ILLEGIBLE, Canvas, Truth, like
from synth.filling import Habits, fill_in
from synth.glyphs import DIGITS, Glyphs, Recut, random_typeface
from synth.paper import print_puzzle
from synth.pen import Pen, random_nib
from synth.strangers import Stranger
from synth.strokes import InventedHand
from synth.wear import wear
from synth.writers import Crowd
from training.photos import Photo

LABELS = "." + DIGITS + ILLEGIBLE
# Only the grid is cut, so little else is drawn or photographed.
MARGIN, FRAME = 0.5, 11


@dataclass(frozen=True)
class Picture:
    """A page, where its grid is, and what the cells hold."""

    pixels: Pixels
    crossings: Floats
    truths: Sequence[Truth]
    ink_known: bool = True  # the real photos with handwriting do not say which digits it is


@dataclass(frozen=True)
class Stock:
    """What pages are made from."""

    crowd: Crowd
    wider_crowd: Crowd
    photos: Sequence[Photo]
    backdrops: Sequence[Photo]  # those photos, and any that were learnt from


def any_newspaper(rng: np.random.Generator, photos: Sequence[Photo]) -> Canvas:
    photos = [photo for photo in photos if photo.folder == "newspaper"]
    return photos[rng.integers(len(photos))].flattened()


def as_jpeg(rng: np.random.Generator, canvas: Canvas) -> Picture:
    pixels = compress(screenshot(canvas), int(rng.integers(55, 98)))
    return Picture(pixels, canvas.crossings, canvas.truths)


def random_board(rng: np.random.Generator, filled: float, illegible: float) -> str:
    chances = np.array([1 - filled, *[filled / 9] * 9, illegible])
    return "".join(rng.choice(list(LABELS), 81, p=chances / chances.sum()))


def random_entries(rng: np.random.Generator) -> str:
    return random_board(rng, min(1, rng.uniform(0.2, 1.4)), rng.choice([0, 0, 0, 0.03]))


def any_typeface(rng: np.random.Generator) -> Glyphs:
    face = random_typeface(rng, hand_like=False)
    return Recut(rng, face) if rng.random() < 0.3 else face


def any_hand(rng: np.random.Generator, crowd: Crowd) -> Glyphs:
    kind = rng.random()
    if kind < 0.04:  # so neat that it is hard to tell from print
        return InventedHand(rng, rng.uniform(0.12, 0.35))
    return crowd.writer(rng) if kind < 0.55 else Stranger(rng, crowd)


def household(rng: np.random.Generator, crowd: Crowd) -> list[Glyphs]:
    """Mostly one hand. Now and then someone has helped, or many have."""
    kind = rng.random()
    if kind < 0.07:
        return [any_hand(rng, crowd) for _ in range(10)]
    return [any_hand(rng, crowd)] * 8 + [any_hand(rng, crowd)] * (kind < 0.15)


def print_in_colour(rng: np.random.Generator, board: str, face: Glyphs) -> Canvas:
    scatter = rng.uniform(0.02, 0.1) if rng.random() < 0.12 else 0
    canvas = print_puzzle(rng, board, face, cell=44, margin=MARGIN, scatter=scatter)
    ink = rng.uniform(0, 0.06 if rng.random() < 0.85 else 0.55, 3)
    paper = 1 - rng.uniform(0, rng.choice([0.04, 0.1, 0.15, 0.35]), 3) * [1, 0.6, 0.6]
    tone = canvas.pixels
    canvas.colour_in(np.float32(ink), np.float32(paper))
    if rng.random() < 0.15:  # shading and thin lines in a second colour
        tint = cv2.merge(
            [tone * (1 - tone) * np.float32(gain) for gain in rng.uniform(-0.6, 0.9, 3)]
        )
        canvas.pixels += tint
    return canvas


def write_in(
    rng: np.random.Generator,
    canvas: Canvas,
    board: str,
    hands: Sequence[Glyphs],
    habits: Habits,
    softness: float = 0,
) -> None:
    nib = random_nib(rng)
    nib = replace(nib, softness=0 if nib.digital else softness)
    fill_in(rng, canvas, board, Pen(rng, hands[0], rng.uniform(0.1, 0.8), nib), habits, hands)


def capture(
    rng: np.random.Generator, canvas: Canvas, harshness: float, may_be_one_bit: bool = False
) -> Picture:
    wear(rng, canvas)
    if rng.random() < 0.08:  # a PDF, or a good scan
        return Picture(screenshot(canvas), canvas.crossings, canvas.truths)
    camera = replace(random_camera(rng, harshness), frame=FRAME)
    pixels, crossings = photograph(rng, canvas, camera)
    is_plain = not any(truth.handwritten for truth in canvas.truths) and may_be_one_bit
    if is_plain and camera.shadow < 0.3 and camera.blur < 0.03 and rng.random() < 0.25:
        grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
        pixels = cv2.cvtColor(cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)[1], cv2.COLOR_GRAY2BGR)
    return Picture(pixels, crossings, canvas.truths)


def cover_some(rng: np.random.Generator, canvas: Canvas) -> None:
    """Lay a thumb, a pen or glare over some cells."""
    cover = np.zeros(canvas.pixels.shape[:2], np.float32)
    for _ in range(2):
        start = canvas.origin + rng.uniform(0, 9, 2) * canvas.cell
        end = start + rng.normal(0, 2.5, 2) * canvas.cell
        width = int(rng.uniform(0.7, 2) * canvas.cell)
        cv2.line(cover, start.astype(int).tolist(), end.astype(int).tolist(), 1, width)
    cover = cv2.GaussianBlur(cover, (0, 0), rng.uniform(0.7, 3))
    colour = rng.uniform(0.15, 0.9) * rng.uniform(0.7, 1.1, 3)
    tone = cv2.resize(colour + rng.normal(0, 0.07, (16, 16, 1)), cover.shape).astype(np.float32)
    canvas.pixels += like(cover, tone) * (tone - canvas.pixels)
    grid = cover[canvas.origin : -canvas.origin, canvas.origin : -canvas.origin]
    quarter = canvas.cell // 4
    cells = grid.reshape(9, canvas.cell, 9, canvas.cell)[:, quarter:-quarter, :, quarter:-quarter]
    for index in np.flatnonzero(cells.mean(axis=(1, 3)) > 0.3):
        canvas.truths[index] = Truth(ILLEGIBLE)
