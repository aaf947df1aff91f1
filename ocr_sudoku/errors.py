"""Failures that are the user's to fix, and so are shown as one line."""

import errno
import sys


class SudokuError(Exception):
    """Base of every error that this package raises on purpose."""

    exit_code = 2


class InputError(SudokuError):
    """An input cannot be read."""


class UsageError(SudokuError, ValueError):
    """The options make no sense, alone or for this input."""


class EngineError(SudokuError):
    """An OCR engine is missing or failed."""


class WorkerError(SudokuError):
    """A worker crashed, or was stopped for taking too long."""


def describe_timeout(seconds: float) -> str:
    """The cause given for a page that ran out of time."""
    return f"stopped at the time limit of {seconds:g} s a page"


def describe_failure(error: BaseException) -> str:
    """Any exception as one line, without the number and file name that Python adds."""
    words = " ".join(str(error).split())
    if isinstance(error, SudokuError):
        return words
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    if isinstance(error, OSError):
        return "no such file" if error.errno == errno.ENOENT else (error.strerror or words).lower()
    return f"unexpected {type(error).__name__}: {words}".rstrip(": ")


def print_traceback(error: BaseException) -> None:
    """On stderr, for `--verbose`."""
    sys.excepthook(type(error), error, error.__traceback__)
