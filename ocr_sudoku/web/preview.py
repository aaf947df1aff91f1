"""A page and its crops as data URLs, since a browser cannot show a TIFF, a HEIC or a PDF page."""

from base64 import b64encode
from dataclasses import dataclass
from math import isqrt
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ocr_sudoku.arrays import Pixels
    from ocr_sudoku.pipeline import Inspection

# Sharp on a phone's screen, and about 200 kB.
PREVIEW_SIDE = 1280


@dataclass(frozen=True)
class Preview:
    """What a browser needs to show a record. A board given as text has no pictures."""

    page_count: int  # of the whole file
    image: str | None = None  # a JPEG of the page, reduced
    width: int | None = None  # at full size, in which `corners` are given
    height: int | None = None
    crops: tuple[str, ...] = ()  # a PNG for each puzzle: its crops as they lie, without gaps


def make_preview(inspection: "Inspection", page_count: int) -> Preview:
    import cv2  # only workers need it

    from ocr_sudoku.render.pictures.canvas import scaled_photo

    page, reading = inspection.page, inspection.reading
    if page is None or reading is None:
        return Preview(page_count)
    pixels, _ = scaled_photo(page, PREVIEW_SIDE)
    image = _data_url("jpeg", cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 80])[1])
    sheets = (cv2.imencode(".png", _tiled(grid.crops))[1] for grid in reading.grids)
    return Preview(page_count, image, *page.size, tuple(_data_url("png", png) for png in sheets))


def _tiled(crops: "Pixels") -> "Pixels":
    size, side = isqrt(len(crops)), crops.shape[1]
    tiles = crops.reshape(size, size, side, side, -1).swapaxes(1, 2)
    return tiles.reshape(size * side, size * side, -1)


def _data_url(kind: str, encoded: "Pixels") -> str:
    return f"data:image/{kind};base64,{b64encode(encoded.tobytes()).decode()}"
