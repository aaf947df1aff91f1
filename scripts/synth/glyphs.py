"""Shapes of characters. A glyph is a tight uint8 mask, 255 where there is ink."""

import subprocess
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ocr_sudoku.arrays import Floats, Pixels

DIGITS = "123456789"
GLYPH_HEIGHT = 44
FONT_PACKAGES = Path(__file__).with_name("font-packages.txt")
# Parts of the file names of typefaces that imitate a hand.
HAND_LIKE = (
    *("dkg", "breip", "becausewe", "humor", "rufscript", "delphine", "stevehand", "kristi"),
    *("purisa", "chilanka", "tomson", "setofont", "kiloji", "nanumpen", "nanumbrush", "yoz"),
)
# Files with symbols, keycaps, or inverted, outlined or vanishing digits.
NOT_TEXT = (
    *("symbol", "d050", "ding", "math", "initials", "linbiolinum_k", "hairline"),
    *("ocrbe", "ocrbf", "ocrbx"),
)


class Glyphs(Protocol):
    """A typeface or a hand."""

    def glyph(self, rng: np.random.Generator, character: str) -> Pixels: ...


def tight(mask: Pixels) -> Pixels:
    """The mask without its blank margins."""
    left, top, width, height = cv2.boundingRect((mask > 40).view(np.uint8))
    return mask[top : top + height, left : left + width] if width else np.zeros((2, 2), np.uint8)


class Typeface:
    """A font file, or Pillow's own font, which every machine has."""

    def __init__(self, path: str | None = None) -> None:
        size = GLYPH_HEIGHT * 1.4
        self._font = ImageFont.truetype(path, size) if path else ImageFont.load_default(size)
        self._drawn: dict[str, Pixels] = {}

    def glyph(self, rng: np.random.Generator, character: str) -> Pixels:
        if character not in self._drawn:
            image = Image.new("L", (GLYPH_HEIGHT * (2 + len(character)), GLYPH_HEIGHT * 4))
            ImageDraw.Draw(image).text((20, 30), character, 255, self._font)
            self._drawn[character] = tight(np.asarray(image)).copy()
        return self._drawn[character]

    def has_digits(self, rng: np.random.Generator) -> bool:
        return len({self.glyph(rng, digit).tobytes() for digit in DIGITS}) == len(DIGITS)


class Writer:
    """Scanned digits of one person."""

    def __init__(self, masks: Iterable[Pixels], digits: Iterable[int]) -> None:
        self._samples: dict[str, list[Pixels]] = {}
        for mask, digit in zip(masks, digits, strict=True):
            full = cv2.convertScaleAbs(mask, alpha=255 / np.percentile(mask[mask > 20], 85))
            self._samples.setdefault(str(digit), []).append(tight(full))
        self._thumbnails: dict[str, Floats] = {}

    def glyph(self, rng: np.random.Generator, character: str) -> Pixels:
        samples = self._samples[character]
        return samples[rng.integers(len(samples))]

    def alike(self, rng: np.random.Generator, digit: str, count: int) -> list[Pixels]:
        """A random sample of the digit, and those that look most like it."""
        samples = self._samples[digit]
        if digit not in self._thumbnails:
            small = np.array([cv2.resize(s, (7, 9), interpolation=cv2.INTER_AREA) for s in samples])
            flat = small.reshape(len(samples), -1).astype(np.float32)
            self._thumbnails[digit] = flat / np.linalg.norm(flat, axis=1, keepdims=True)
        likeness = self._thumbnails[digit] @ self._thumbnails[digit][rng.integers(len(samples))]
        return [samples[index] for index in np.argsort(-likeness)[:count]]


def load_writers(path: Path, wanted: Iterable[int], left_out: Collection[int] = ()) -> list[Writer]:
    """These writers of an archive with `images` (dark on light), `digits` and `writers`.

    `left_out` are the numbers of images to do without, counting from 0.
    """
    with np.load(path) as archive:
        images, digits, writers = archive["images"], archive["digits"], archive["writers"]
    writers[list(left_out)] = 0
    masks = np.maximum(np.median(images, axis=(1, 2), keepdims=True) - images, 0).astype(np.uint8)
    return [Writer(masks[writers == writer], digits[writers == writer]) for writer in wanted]


def random_typeface(rng: np.random.Generator, hand_like: bool) -> Typeface:
    """One of the installed typefaces."""
    families = installed_typefaces(hand_like)
    # The root keeps a package of fifty weights from drowning one that has a single face.
    weights = np.sqrt([len(family) for family in families])
    family = families[rng.choice(len(families), p=weights / weights.sum())]
    return family[rng.integers(len(family))]


@cache
def installed_typefaces(hand_like: bool) -> list[list[Typeface]]:
    """The typefaces of the Debian packages in `font-packages.txt`, a list for each package."""
    rng = np.random.default_rng(0)
    families = []
    for package in FONT_PACKAGES.read_text().split():
        listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True)
        if listing.returncode:
            raise SystemExit(f"fonts are missing: apt-get install $(cat {FONT_PACKAGES})")
        faces = [
            Typeface(path)
            for path in sorted(listing.stdout.splitlines())
            if (name := Path(path).name.lower()).endswith((".ttf", ".otf"))
            and not any(part in name for part in NOT_TEXT)
            and any(part in name for part in HAND_LIKE) == hand_like
        ]
        if usable := [face for face in faces if face.has_digits(rng)]:
            families.append(usable)
    return families
