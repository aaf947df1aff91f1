"""A file that is written as a run goes, and that one run at a time may have."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ocr_sudoku.errors import SudokuError, UsageError, describe_failure


class OutputError(SudokuError):
    """Results cannot be written, as when the disk is full."""


class OutputFile:
    """What the file held stays until the first `append`, so a refused run changes nothing."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.size = 0  # Set it before the first `append` to keep so many of the old bytes.
        self._is_new = not os.path.lexists(path)
        self._is_trimmed = False
        with writing(path):
            if not path.parent.exists():
                path.parent.mkdir(parents=True)
            self._file = path.open("ab", buffering=0)
        if path.is_file():
            self._lock()

    def append(self, data: bytes) -> None:
        """Once this returns, killing the process cannot lose the data."""
        with writing(self.path):
            if not self._is_trimmed and self.path.is_file():
                self._file.truncate(self.size)
            self._is_trimmed = True
            unwritten = memoryview(data)
            while unwritten:
                unwritten = unwritten[self._file.write(unwritten) :]
        self.size += len(data)

    def close(self) -> None:
        """A file that was made for nothing is removed."""
        with writing(self.path):
            self._file.close()
            if self._is_new and not self._is_trimmed:
                self.path.unlink(missing_ok=True)

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                self._file.close()
                raise UsageError(f"{self.path}: another run is writing to it") from None
            except OSError:
                pass  # Some network file systems have no locks.


@contextmanager
def writing(path: Path | str) -> Iterator[None]:
    """Give a failure to write the name of its file. A closed pipe is no failure."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {describe_failure(error)}") from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a new version of a file, which takes its place at once or not at all."""
    target = Path(os.path.realpath(path))
    # A fixed name, so that what a killed run leaves is cleared by the next.
    draft = target.with_name(f".{target.name}.draft")
    try:
        with writing(path):
            draft.unlink(missing_ok=True)
            with draft.open("xb") as file:
                with suppress(OSError):
                    draft.chmod(target.stat().st_mode)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
