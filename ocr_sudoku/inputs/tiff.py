"""The pages of a TIFF file."""

import ctypes
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from typing import BinaryIO, cast

import cv2
from PIL import _imaging
from PIL.TiffImagePlugin import TiffImageFile

from ocr_sudoku.errors import InputError
from ocr_sudoku.inputs import limits
from ocr_sudoku.inputs.decoders import (
    exif_orientation,
    explaining_damage,
    open_image,
    without_warnings,
)
from ocr_sudoku.inputs.flattening import upright_size
from ocr_sudoku.inputs.images import check_decodable, page_of_image
from ocr_sudoku.inputs.page import ArrayPage, Page

# A fax has 204 x 98 or 204 x 391 dpi. Pixels nearer to square than this need no stretching.
FAX_ASPECTS = (1.5, 2.5)
_SUBFILE_TYPE = 254
_THUMBNAIL_OR_MASK = 0b101


class TiffPages:
    """The pages of an open file. Where its chain of pages breaks, the last one is an error."""

    def __init__(self, stream: BinaryIO) -> None:
        with _without_complaints():
            self._image = cast(TiffImageFile, open_image(stream, "TIFF"))
            self._frames = self._find_frames()

    def __len__(self) -> int:
        return len(self._frames)

    def page(self, number: int) -> Page:
        frame = self._frames[number - 1]
        if frame is None:
            raise InputError(f"the TIFF file is truncated or damaged from page {number} on")
        with explaining_damage("TIFF"), _without_complaints():
            self._image.seek(frame)
            check_decodable(self._image)
            orientation = exif_orientation(self._image)  # Loading applies it, and removes it.
            self._image.load()
        page = page_of_image(self._image)
        return self._with_square_pixels(page, orientation) if self._image.mode == "1" else page

    def _find_frames(self) -> list[int | None]:
        frames: list[int | None] = []
        for frame in count():
            try:
                self._image.seek(frame)
                if not self._image.tag_v2.get(_SUBFILE_TYPE, 0) & _THUMBNAIL_OR_MASK:
                    frames.append(frame)
            except EOFError:
                break
            except Exception:
                frames.append(None)
                break
            limits.check_page_count(frame + 1)
        return frames or [0]

    def _with_square_pixels(self, page: Page, orientation: int) -> Page:
        across, down = map(float, upright_size(self._image.info.get("dpi", (1, 1)), orientation))
        coarse, fine = sorted((across, down))
        if not FAX_ASPECTS[0] * coarse < fine < FAX_ASPECTS[1] * coarse:
            return page
        x, y = fine / across, fine / down
        pixels = cv2.resize(page.grey(max(page.size)), None, fx=x, fy=y)
        return ArrayPage(pixels, (round(page.size[0] * x), round(page.size[1] * y)))


@contextmanager
def _without_complaints() -> Iterator[None]:
    """Keep libtiff and Pillow from printing what the InputError will say. Stderr is left alone."""
    with without_warnings(), ExitStack() as restore:
        log, nowhere = logging.getLogger(TiffImageFile.__module__), logging.NullHandler()
        log.addHandler(nowhere)
        restore.callback(log.removeHandler, nowhere)
        with suppress(OSError, AttributeError):  # Where Pillow hides libtiff, it may still print.
            set_handler = ctypes.CDLL(_imaging.__file__).TIFFSetErrorHandler
            set_handler.argtypes, set_handler.restype = [ctypes.c_void_p], ctypes.c_void_p
            restore.callback(set_handler, set_handler(None))
        yield
