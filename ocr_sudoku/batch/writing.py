"""Write a file so that neither a failure nor a new version destroys what was there."""

import errno
import glob
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from ocr_sudoku.errors import SudokuError, describe_failure

STDOUT = "stdout"


class OutputError(SudokuError):
    """Results cannot be written, as when the disk is full."""


@contextmanager
def writing(path: Path | str) -> Iterator[None]:
    """Give a failure to write the name of its file. A closed pipe is no failure."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if path == STDOUT and sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError from error  # That is how Windows says it.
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


def backups_of(path: Path) -> Iterator[Path]:
    """Those that `back_up` has made."""
    return path.parent.glob(f"{glob.escape(path.name)}.[0-9]*.bak")


def back_up(path: Path) -> Path:
    """Copy a file to the first free name of `NAME.1.bak`, `NAME.2.bak` and so on."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    backup = next(name for name in names if not os.path.lexists(name))
    with replacing(backup) as new, path.open("rb") as old:
        with suppress(OSError):
            shutil.copymode(path, new.name)
        shutil.copyfileobj(old, new)
    return backup
