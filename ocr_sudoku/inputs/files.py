"""A file's bytes, whether they lie on disk or in memory."""

import io
import os
import stat
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ocr_sudoku.errors import InputError
from ocr_sudoku.inputs import limits


class File(NamedTuple):
    """Content that can be read more than once."""

    content: Path | bytes
    size: int

    def open(self) -> BinaryIO:
        if isinstance(self.content, bytes):
            return io.BytesIO(self.content)
        return self.content.open("rb")

    def read(self, count: int = -1, start: int = 0) -> bytes:
        with self.open() as stream:
            stream.seek(start)
            return stream.read(count)

    def tail(self, count: int) -> bytes:
        return self.read(count, max(0, self.size - count))


def file_at(path: Path) -> File:
    """The file at a path. A pipe can be read only once, so it is read here."""
    status = status_of(path)
    if stat.S_ISREG(status.st_mode):
        return File(path, status.st_size)
    with path.open("rb") as stream:
        content = read_pipe(stream)
    return File(content, len(content))


def status_of(path: Path | str) -> os.stat_result:
    """As `os.stat`, but a name that no file can have is an InputError."""
    try:
        return os.stat(path)
    except ValueError:
        raise InputError("no such file: the name is not a valid path", "not_found") from None


def read_pipe(stream: BinaryIO) -> bytes:
    """All that comes through, up to the limit."""
    content = stream.read(limits.MAX_IMAGE_BYTES + 1)
    limits.check_bytes(len(content), limits.MAX_IMAGE_BYTES, "a pipe")
    return content


def read_open_file(stream: BinaryIO) -> bytes:
    """The rest of a caller's file, which stays open. An unbuffered one gives it in pieces."""
    if isinstance(stream, io.TextIOBase):
        raise InputError('the file is open as text: open it with "rb"', "unsupported")
    content = bytearray()
    try:
        while piece := stream.read(2**20):
            content += piece
            limits.check_bytes(len(content), limits.MAX_IMAGE_BYTES, "an open file")
    except (ValueError, TypeError):
        raise InputError(
            "the file is closed, or not open for reading bytes", "unreadable"
        ) from None
    return bytes(content)
