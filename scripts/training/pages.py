"""The random pages that the networks learn from. Their digits obey no rule of Sudoku."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from finding import drawn, weak
from synth.camera import compress, photograph, random_camera, screenshot
from synth.canvas import ILLEGIBLE, TYPE, Truth, seen_from
from synth.filling import Habits, fill_in, random_habits
from synth.foreign import ForeignSigns
from synth.glyphs import Didone, Glyphs, random_typeface
from synth.pen import Nib, Pen, random_nib
from synth.screen import show_puzzle
from synth.strokes import InventedHand
from synth.themes import random_theme
from training.drafting import (
    FRAME,
    MARGIN,
    Picture,
    Stock,
    any_hand,
    any_newspaper,
    any_typeface,
    as_jpeg,
    capture,
    cover_some,
    household,
    print_in_colour,
    random_board,
    random_entries,
    write_in,
)
from training.hand_pages import (
    begun_page,
    class_page,
    lopsided_page,
    one_hand_page,
    outsize_page,
    three_hands_page,
)
from variants.sums import killer_page

HANDS_ON_A_SHARED_PAGE = 3


def printed_page(rng: np.random.Generator, stock: Stock, face: Glyphs | None = None) -> Picture:
    """A puzzle or a solution, untouched but for a stray mark."""
    filled = rng.choice([rng.uniform(0.25, 0.5), 1, rng.uniform(0, 0.2)], p=[0.7, 0.23, 0.07])
    board = random_board(rng, filled, rng.choice([0, 0, 0.05]))
    canvas = print_in_colour(rng, board, face or any_typeface(rng))
    if rng.random() < 0.2:
        entries = random_board(rng, rng.uniform(0, 0.08), 0.005)
        write_in(rng, canvas, entries, [any_hand(rng, stock.crowd)], random_habits(rng))
    if rng.random() < 0.08:
        cover_some(rng, canvas)
    return capture(rng, canvas, rng.choice([0.6, 1]), may_be_one_bit=True)


def written_page(rng: np.random.Generator, stock: Stock) -> Picture:
    """One person's puzzle: in progress, finished, or copied by hand."""
    givens = 0 if rng.random() < 0.08 else rng.uniform(0.25, 0.48)
    canvas = print_in_colour(rng, random_board(rng, givens, 0), any_typeface(rng))
    write_in(rng, canvas, random_entries(rng), household(rng, stock.crowd), random_habits(rng))
    if rng.random() < 0.03:
        cover_some(rng, canvas)
    return capture(rng, canvas, rng.choice([0.3, 0.5, 0.5, 0.8]))


def shared_page(rng: np.random.Generator, stock: Stock) -> Picture:
    """Handwriting in nearly every cell, by several hands with one pen: only their shapes differ."""
    canvas = print_in_colour(rng, random_board(rng, 0.1, 0), any_typeface(rng))
    hands = [any_hand(rng, stock.crowd) for _ in range(HANDS_ON_A_SHARED_PAGE)]
    habits = random_habits(rng) if rng.random() < 0.4 else Habits()
    write_in(rng, canvas, random_board(rng, 1, 0.015), hands, habits)
    return capture(rng, canvas, rng.choice([0.3, 0.5, 0.5, 0.8]))


def overwritten_photo(rng: np.random.Generator, stock: Stock) -> Picture:
    """A real newspaper photo, filled in."""
    canvas = any_newspaper(rng, stock.photos)
    habits = random_habits(rng) if rng.random() < 0.3 else Habits()
    softness = rng.uniform(0.003, 0.03)
    write_in(rng, canvas, random_entries(rng), household(rng, stock.crowd), habits, softness)
    return as_jpeg(rng, canvas)


def varied_page(rng: np.random.Generator, stock: Stock) -> Picture:
    """A real newspaper photo, filled in plainly, or with a pen or in a way that few people use."""
    canvas, hands = any_newspaper(rng, stock.backdrops), household(rng, stock.crowd)
    nib, habits = replace(random_nib(rng), softness=rng.uniform(0.003, 0.025)), Habits()
    height = rng.triangular(0.35, 0.6, 0.9)
    match rng.choice(["marker", "gone over", "faint", "circled", *["small"] * 2, *["plain"] * 4]):
        case "marker":
            nib, height = replace(nib, width=rng.uniform(0.09, 0.2), fattest=0.25), height + 0.1
        case "gone over":
            nib = replace(nib, gone_over=rng.uniform(0.2, 0.7))
        case "faint":
            nib = Nib(0.08, rng.uniform(0.13, 0.35), nib.width, nib.softness, pressure=(0.45, 1.3))
        case "circled":
            nib = replace(nib, width=rng.uniform(0.018, 0.05))
            habits = Habits(circles=rng.choice([0.3, 1]), corrects=rng.choice([0, 0.2]))
        case "small":  # and heavy, by a whole class
            nib = replace(nib, opacity=1, width=None, digital=rng.random() < 0.7)
            height, hands = rng.uniform(0.33, 0.55), [stock.crowd.writer(rng) for _ in range(12)]
            habits = Habits(lapses=rng.choice([0, 0.5]))
    pen = Pen(rng, hands[0], rng.uniform(0.1, 0.6), nib)
    pen.height = height
    fill_in(rng, canvas, random_entries(rng), pen, habits, hands)
    return as_jpeg(rng, canvas)


def misfit_page(rng: np.random.Generator, stock: Stock) -> Picture:
    """A real newspaper photo with some cells out of place, as by a fold or a pasted correction."""
    canvas = any_newspaper(rng, stock.backdrops)
    original, truths = canvas.pixels.copy(), list(canvas.truths)
    corners = np.ceil(canvas.crossings[:9, :9].reshape(81, 2)).astype(int)
    for target, source in rng.integers(81, size=(rng.choice([2, 6, 30]), 2)):
        inset = round(canvas.cell * rng.uniform(0, 0.16))
        side = canvas.cell - 2 * inset
        shift = (rng.normal(0, 0.11, 2).clip(-0.22, 0.22) * canvas.cell).astype(int)
        (x, y), (left, top) = corners[target] + inset, corners[source] + inset + shift
        patch = original[top : top + side, left : left + side]
        there = canvas.pixels[y : y + side, x : x + side]
        there[:] = patch * np.median(there, (0, 1)) / np.median(patch, (0, 1)).clip(min=0.01)
        canvas.truths[target] = truths[source]
    return as_jpeg(rng, canvas)


def real_photo(rng: np.random.Generator, stock: Stock) -> Picture:
    """A real photo, now and then softer than it was."""
    photo = stock.photos[rng.integers(len(stock.photos))]
    pixels = photo.pixels
    if rng.random() < 0.5:
        pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.2, 0.9))
    return Picture(pixels, photo.crossings, photo.truths, photo.folder == "newspaper")


def screen_page(rng: np.random.Generator, stock: Stock, face: Glyphs | None = None) -> Picture:
    """An app, as a screenshot or a photo."""
    givens = rng.uniform(0.25, 0.5) if rng.random() < 0.93 else rng.choice([0.05, 1])
    played = rng.choice([0, 0, rng.uniform(0, 0.15), rng.random(), rng.random(), 1])
    draws = rng.random(81)
    entries = np.flatnonzero((draws > givens) & (draws < givens + played * (1 - givens))).tolist()
    digits = random_board(rng, 1, rng.choice([0, 0, 0, 0.03]))
    board = "".join(d if draws[i] <= givens or i in entries else "." for i, d in enumerate(digits))
    canvas = show_puzzle(
        rng,
        board,
        face or any_typeface(rng),
        entries=entries,
        theme=random_theme(rng, dark=rng.random() < 0.35, colourful=rng.random() < 0.88),
        tiles=rng.random() < 0.2,
        notes=rng.choice([0, rng.uniform(0.1, 1)]),
        cell=int(rng.integers(24, 60)),
        margin=MARGIN,
    )
    if rng.random() < 0.2:
        camera = replace(random_camera(rng, 0.5), frame=FRAME)
        return Picture(*photograph(rng, canvas, camera), canvas.truths)
    pixels = screenshot(canvas)
    if rng.random() < 0.5:
        pixels = compress(pixels, int(rng.integers(60, 101)))
    return Picture(pixels, canvas.crossings, canvas.truths)


def app_page(rng: np.random.Generator, stock: Stock) -> Picture:
    """A crisp screenshot, for the many ways of setting givens apart."""
    theme = random_theme(rng, dark=rng.random() < 0.4)
    ways = ["ink"] * 5 + ["weight"] * 3 + ["ink weight", "ink fill", "ink disc", "disc", "fill"]
    apart, order = str(rng.choice(ways)).split(), rng.permutation(81)
    givens = int(rng.triangular(17, 30, 60))
    played = int(
        rng.choice([0, rng.integers(1, 8), rng.integers(1, 17), rng.integers(82 - givens)])
    )
    if played < 17 and rng.random() < 0.25:  # Too few to be a puzzle, they may have the plain ink.
        theme = replace(theme, ink=theme.entry, entry=theme.ink)
    digits = random_board(rng, 1, 0)
    board = "".join(d if i in order[: givens + played] else "." for i, d in enumerate(digits))
    canvas = show_puzzle(
        rng,
        board,
        random_typeface(rng, hand_like=False),
        entries=order[givens : givens + played].tolist(),
        theme=theme,
        apart=apart,
        tiles=rng.random() < 0.15,
        notes=rng.choice([0, rng.uniform(0.1, 1), 1]),
        cell=int(rng.integers(30, 52)),
        margin=MARGIN,
    )
    return Picture(screenshot(canvas), canvas.crossings, canvas.truths)


def hairline_page(rng: np.random.Generator, stock: Stock) -> Picture:
    """Type whose thin strokes all but vanish, so that a 4 is hardly more than a 1."""
    face = Didone(rng, random_typeface(rng, hand_like=False))
    return (screen_page if rng.random() < 0.7 else printed_page)(rng, stock, face)


def weakly_lined_page(rng: np.random.Generator, stock: Stock) -> Picture:
    """A grid with lines missing, broken or drawn on squared paper, or with specks all over."""
    blank, is_drawn = "." * 81, False
    match rng.choice(["box lines", "box lines", "broken", "specks", "shading", "squared"]):
        case "box lines":
            canvas = weak.box_lines_only(rng, blank, dark=False, border=rng.random() < 0.5)
        case "broken":
            canvas = weak.broken_lines(rng, blank, rng.uniform(0.1, 0.6), rng.random() < 0.4)
        case "specks":
            canvas = weak.specked(rng, blank, int(rng.integers(200, 2600)))
        case "shading":
            canvas = weak.lines_lost_in_shading(rng, blank)
        case _:
            squares, is_drawn = int(rng.integers(1, 4)), True
            hand = InventedHand(rng)
            canvas = drawn.on_squared_paper(rng, blank, hand, squares, rng.random() < 0.6)
    board = random_board(rng, 0 if is_drawn else rng.uniform(0.25, 0.6), 0)
    face, height, ink = any_typeface(rng), rng.uniform(0.42, 0.72), rng.uniform(0, 0.3)
    canvas.truths = [Truth(".")] * 81
    for index in np.flatnonzero([value != "." for value in board]):
        x, y = index % 9 + 0.5, index // 9 + 0.5
        box = seen_from(x, y, canvas.stamp(face.glyph(rng, board[index]), (x, y), height, ink))
        canvas.truths[index] = Truth(board[index], False, height, box, TYPE, given=True)
    canvas.colour_in(*np.float32([rng.uniform(0, 0.2, 3), rng.uniform(0.88, 1, 3)]))
    if is_drawn or rng.random() < 0.25:
        write_in(rng, canvas, random_entries(rng), household(rng, stock.crowd), Habits())
    elif rng.random() < 0.6:  # an app, or a scan
        canvas.pixels = 1 - canvas.pixels if rng.random() < 0.35 else canvas.pixels
        return Picture(screenshot(canvas), canvas.crossings, canvas.truths)
    camera = replace(random_camera(rng, 0.4), frame=FRAME)
    return Picture(*photograph(rng, canvas, camera), canvas.truths)


def killer(rng: np.random.Generator, stock: Stock) -> Picture:
    """Digits among cages and their sums."""
    return Picture(*killer_page(rng)[:3], ink_known=False)


def foreign_page(rng: np.random.Generator, stock: Stock) -> Picture:
    """A grid of letters, or of another script's numerals."""
    board = random_board(rng, rng.choice([rng.uniform(0.25, 0.5), 1]), 0)
    canvas = print_in_colour(rng, board, ForeignSigns(rng))
    canvas.truths = [t if t.value == "." else Truth(ILLEGIBLE, box=t.box) for t in canvas.truths]
    return capture(rng, canvas, 0.5)


PAGES: dict[str, Callable[[np.random.Generator, Stock], Picture]] = {
    "printed": printed_page,
    "written": written_page,
    "shared": shared_page,
    "overwritten": overwritten_photo,
    "real": real_photo,
    "screen": screen_page,
    "foreign": foreign_page,
    "hairline": hairline_page,
    "killer": killer,
    "app": app_page,
    "weak": weakly_lined_page,
    "varied": varied_page,
    "misfit": misfit_page,
    "one-hand": one_hand_page,
    "begun": begun_page,
    "lopsided": lopsided_page,
    "three-hands": three_hands_page,
    "class": class_page,
    "outsize": outsize_page,
}
