"""A picture that is decoded only as finely as it is needed."""

from typing import Protocol

import cv2

from ocr_sudoku.arrays import Pixels


class Page(Protocol):
    """One image or page, as a viewer shows it (EXIF applied, transparency flattened)."""

    @property
    def size(self) -> tuple[int, int]:
        """Width and height at full size. Every reported coordinate is in these pixels."""

    def grey(self, long_side: int) -> Pixels:
        """The whole page, (h, w), at whatever size is cheapest with at least this long side.

        It is never enlarged, and may be much larger than asked. Callers must not write to it.
        """

    def colour(self, long_side: int) -> Pixels:
        """As `grey`, but (h, w, 3) in BGR order, for pictures shown to people."""


class ArrayPage:
    """A page whose pixels, grey or BGR, are already in memory."""

    def __init__(self, pixels: Pixels) -> None:
        self._pixels = pixels
        self._grey = pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)

    @property
    def size(self) -> tuple[int, int]:
        return self._grey.shape[1], self._grey.shape[0]

    def grey(self, long_side: int) -> Pixels:
        return self._grey

    def colour(self, long_side: int) -> Pixels:
        if self._pixels.ndim == 2:
            return cv2.cvtColor(self._pixels, cv2.COLOR_GRAY2BGR)
        return self._pixels
