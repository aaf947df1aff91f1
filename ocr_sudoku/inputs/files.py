"""A file's bytes, whether they lie on disk or in memory."""

import errno
import io
import stat
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from ocr_sudoku.errors import InputError
from ocr_sudoku.inputs import limits


@dataclass(frozen=True)
class File:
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
    try:
        status = path.stat()
    except ValueError:
        raise InputError("no such file: the name is not a valid path") from None
    if stat.S_ISREG(status.st_mode):
        return File(path, status.st_size)
    with path.open("rb") as stream:
        content = stream.read(limits.MAX_IMAGE_BYTES + 1)
    limits.check_bytes(len(content), limits.MAX_IMAGE_BYTES, "a pipe")
    return File(content, len(content))


def describe_os_error(error: OSError) -> str:
    """The cause alone, without the number and file name that Python adds."""
    if error.errno == errno.ENOENT:
        return "no such file"
    return (error.strerror or str(error)).lower()
