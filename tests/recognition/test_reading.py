"""Each kind of digit and mark gives the exact board."""

import io
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from grids import assert_reads, photo, plain, write_digits
from labelled import labelled_pictures
from make_samples import LEGAL
from synth.boards import random_solution
from synth.camera import Camera, photograph, screenshot
from synth.canvas import Canvas
from synth.glyphs import Typeface
from synth.lookalikes import ruled
from synth.paper import draw_cages
from synth.pen import Pen
from synth.scenes import half_solved, newspaper_photo
from synth.strokes import InventedHand

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize(
    ("name", "units"),
    [("legal", []), *((f"illegal-{unit}", [unit]) for unit in ("row", "column", "box"))],
)
def test_samples(name, units):
    (board,) = dict(labelled_pictures(SAMPLES))[SAMPLES / f"{name}.jpg"]
    puzzle = assert_reads(SAMPLES / f"{name}.jpg", board, "illegal" if units else "legal")
    assert [conflict.unit for conflict in puzzle.conflicts] == units
    assert {cell.ink for cell in puzzle.cells} == {"printed", None}


@pytest.mark.parametrize("quarters", range(4))
def test_turned_photos_give_the_upright_board_and_its_corners(rng, quarters):
    upright, crossings = photograph(rng, plain(), Camera())
    puzzle = assert_reads(np.rot90(upright, quarters).copy())
    corners = crossings[[0, 0, 9, 9], [0, 9, 9, 0]]
    for _ in range(quarters):
        corners = np.column_stack([corners[:, 1], len(upright) - 1 - corners[:, 0]])
    assert np.abs(np.array(puzzle.corners) - corners).max() < 4


def test_a_stale_exif_tag_does_not_matter(rng):
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    Image.fromarray(newspaper_photo(rng, LEGAL, Camera())).save(file, "JPEG", exif=exif)
    assert_reads(file.getvalue())


def test_every_digit_in_every_place(rng):
    board = random_solution(rng)
    assert_reads(photo(plain(board)), board)


def test_show_through_is_not_read(rng):
    canvas = plain()
    back = write_digits(Canvas(40, 1.2, 1.0), random_solution(rng), tone=0.87)
    canvas.pixels *= cv2.GaussianBlur(back.pixels, (0, 0), 1)[:, ::-1]
    assert_reads(photo(canvas))


def test_killer_cages_and_their_sums_are_notes(rng):
    canvas = plain()
    draw_cages(rng, canvas, Typeface(), 0.2)
    assert_reads(photo(canvas))


@pytest.mark.parametrize("seed", range(4))
def test_handwriting(seed):
    rng = np.random.default_rng(seed)
    canvas, board = half_solved(rng, InventedHand(rng, wobble=0.2), repeat=seed % 2 == 1)
    puzzle = assert_reads(photo(canvas), board, "illegal" if seed % 2 else "legal")
    inks = [
        cell.ink == ("handwritten" if truth.handwritten else "printed")
        for cell, truth in zip(puzzle.cells, canvas.truths, strict=True)
        if truth.value != "."
    ]
    assert np.mean(inks) > 0.9


def test_notes_are_empty_and_a_large_digit_among_them_is_that_digit(rng):
    canvas, pen = plain(), Pen(rng, InventedHand(rng), distortion=0.3)
    for column in (5, 6, 7, 8):
        pen.notes(canvas, column + 0.5, 0.5, beside_digit=False)
    pen.write(canvas, 2.5, 0.5, "4")
    pen.notes(canvas, 2.5, 0.5, beside_digit=True)
    assert_reads(photo(canvas), "534" + LEGAL[3:])


def test_hairlines_and_coloured_cells_on_a_phone_screen():
    image = Image.new("RGB", (1080, 2340), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(80)
    for index, value in enumerate(LEGAL):
        x, y = 18 + index % 9 * 116, 400 + index // 9 * 116
        fill, ink = {"6": ("#1565c0", "white"), "8": ("#ffe082", "red")}.get(
            value, ("white", "navy")
        )
        draw.rectangle((x, y, x + 116, y + 116), fill, "#d8d8d8")
        draw.text((x + 58, y + 58), value.strip("."), ink, font, "mm")
    assert_reads(image)


def test_a_lone_small_five_is_a_note_among_large_digits():
    canvas = plain()
    write_digits(canvas, "..5" + "." * 78, height=0.22)
    assert_reads(screenshot(canvas))
    assert_reads(screenshot(write_digits(ruled(9, (3, 3), cell=80), height=0.24)))
