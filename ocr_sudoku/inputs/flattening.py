"""From any pixel format to the 8-bit grey or colour that a viewer shows."""

from collections.abc import Iterator
from math import ceil, sqrt

import cv2
import numpy as np
from PIL import Image

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.inputs import limits

# Converting this many pixels at a time keeps the copies of a huge picture small.
STRIP_PIXELS = 2_000_000
# Enough samples along a side to meet the lines and digits of a transparent picture.
INK_SAMPLES = 500
# With a smaller share of dark among its visible pixels, a picture was drawn for a dark page.
MIN_DARK_SHARE = 0.005
_MID_GREY = 128
_GREY_MODES = frozenset({"1", "L", "LA", "La", "LAB"})
_TURNS = {3: cv2.ROTATE_180, 6: cv2.ROTATE_90_CLOCKWISE, 8: cv2.ROTATE_90_COUNTERCLOCKWISE}


def flatten(image: Image.Image) -> Pixels:
    """An image of any mode as (h, w) grey or (h, w, 3) BGR, reduced if it is huge."""
    factor = ceil(sqrt(image.width * image.height / limits.MAX_DECODED_PIXELS))
    is_plain = factor == 1 and not image.has_transparency_data
    if is_plain and image.mode == "L":
        return np.asarray(image)
    if is_plain and image.mode == "RGB" and image.width * image.height <= 2 * STRIP_PIXELS:
        # Pillow holds four bytes a pixel, and OpenCV drops the fourth far more quickly.
        padded = np.frombuffer(image.tobytes("raw", "RGBX"), np.uint8).reshape(image.height, -1, 4)
        return cv2.cvtColor(padded, cv2.COLOR_RGBA2BGR)

    deep = image.mode[0] in "IF"
    if deep:
        ranges = [value_range(np.asarray(strip)) for strip in _strips(image, factor)]
        black, white = min(low for low, _ in ranges), max(high for _, high in ranges)
    backdrop = _backdrop(image) if image.has_transparency_data and not deep else None
    grey = deep or image.mode in _GREY_MODES
    shape = ceil(image.height / factor), ceil(image.width / factor)
    pixels = np.empty(shape if grey else (*shape, 3), np.uint8)
    top = 0
    for strip in _strips(image, factor):
        if deep:
            strip = Image.fromarray(to_eight_bits(np.asarray(strip), black, white))
        elif backdrop:
            strip = Image.alpha_composite(Image.new("RGBA", strip.size, backdrop), _to_rgba(strip))
        elif strip.mode == "LAB":
            strip = strip.getchannel("L")
        mode = "L" if grey else "RGB"
        strip = strip if strip.mode == mode else strip.convert(mode)
        rows = np.asarray(strip.reduce(factor) if factor > 1 else strip)
        pixels[top : top + len(rows)] = rows if grey else cv2.cvtColor(rows, cv2.COLOR_RGB2BGR)
        top += len(rows)
    return pixels


def value_range(values: Floats) -> tuple[float, float]:
    """Black and white of deep pixels. Scanners put 12 bits in 16, and floats end at 1 or 255."""
    finite = np.isfinite(values)
    low, high = float(values.min(initial=0, where=finite)), values.max(initial=1, where=finite)
    return low, float(2 ** round(float(high)).bit_length() - 1)


def to_eight_bits(values: Floats, black: float, white: float) -> Pixels:
    """Scale deep pixels. Pillow's own conversion clips them instead."""
    scaled = (values.astype(np.float32) - black) * (255 / (white - black))
    return np.nan_to_num(scaled, copy=False, nan=255).clip(0, 255).round().astype(np.uint8)


def turn_upright(pixels: Pixels, orientation: int) -> Pixels:
    """Apply an EXIF orientation."""
    if orientation in _TURNS:
        return cv2.rotate(pixels, _TURNS[orientation])
    if orientation in (2, 4):
        return cv2.flip(pixels, 1 if orientation == 2 else 0)
    if orientation in (5, 7):
        return cv2.transpose(pixels if orientation == 5 else cv2.flip(pixels, -1))
    return pixels


def upright_size(size: tuple[int, int], orientation: int) -> tuple[int, int]:
    """Width and height after `turn_upright`."""
    return (size[1], size[0]) if orientation in (5, 6, 7, 8) else size


def _strips(image: Image.Image, factor: int) -> Iterator[Image.Image]:
    step = factor * ceil(STRIP_PIXELS / image.width / factor)
    if step >= image.height:
        yield image
        return
    for top in range(0, image.height, step):
        yield image.crop((0, top, image.width, min(top + step, image.height)))


def _backdrop(image: Image.Image) -> str:
    """White, unless the drawing is all light and would vanish on it."""
    size = min(image.width, INK_SAMPLES), min(image.height, INK_SAMPLES)
    sample = np.asarray(_to_rgba(image.resize(size, Image.Resampling.NEAREST)).convert("LA"))
    visible = sample[..., 0][sample[..., 1] >= _MID_GREY]
    dark = np.count_nonzero(visible < _MID_GREY)
    return "black" if dark < MIN_DARK_SHARE * visible.size else "white"


def _to_rgba(image: Image.Image) -> Image.Image:
    return (image.convert("LA") if image.mode == "La" else image).convert("RGBA")
