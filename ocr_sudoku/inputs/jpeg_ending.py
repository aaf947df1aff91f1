"""Tell a JPEG that lacks only its end marker from one that was cut short."""

import io
import re
import zlib

from ocr_sudoku.errors import InputError
from ocr_sudoku.inputs import limits
from ocr_sudoku.inputs.decoders import explaining_damage, open_image

END_OF_IMAGE = b"\xff\xd9"
# Any data will do that does not decode to a grey block.
_FILLER = bytes(range(200, 0, -1)) * 4


def with_end_marker(content: bytes) -> bytes:
    """The file made whole, or an InputError if any of its picture is missing.

    The decoder paints what is missing grey, and says nothing. But a picture is whole just when
    more data changes none of its pixels.
    """
    # A half-copied file may be padded with zeros. One zero can be the data's own.
    data = content.rstrip(b"\0") + b"\0"
    # The decoder may be waiting for the scan's next restart marker.
    restarts = len(re.findall(rb"\xff[\xd0-\xd7]", data.rpartition(b"\xff\xda")[2]))
    more = _FILLER + bytes([0xFF, 0xD0 + restarts % 8]) + _FILLER
    if _checksum(data + END_OF_IMAGE) != _checksum(data + more + END_OF_IMAGE):
        raise InputError("the JPEG file is truncated")
    return data + END_OF_IMAGE


def _checksum(content: bytes) -> int:
    """Of the decoded pixels."""
    image = open_image(io.BytesIO(content), "JPEG")
    if image.width * image.height > limits.MAX_DECODED_PIXELS:
        if image.info.get("progressive"):  # Its last scans would show only at full size.
            raise InputError("the JPEG file is truncated")
        image.draft(image.mode, (1, 1))
    with explaining_damage("JPEG"):
        return zlib.crc32(image.tobytes())
