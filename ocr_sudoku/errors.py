"""Failures that are the user's to fix, and so are shown as one line."""

import errno
import sys
from typing import Literal

# A result's `error_code`. Programs rely on these: add to them, and rename none.
ErrorCode = Literal[
    "no_grid",
    "not_found",
    "unreadable",
    "empty",
    "unsupported",
    "damaged",
    "too_large",
    "password_protected",
    "malformed_board",
    "no_such_page",
    "no_such_grid",
    "bad_correction",
    "cannot_write",
    "missing_extra",
    "engine_failed",
    "out_of_memory",
    "timeout",
    "crashed",
    "internal",
]


class SudokuError(Exception):
    """Base of every error that this package raises on purpose."""

    exit_code = 2
    code: ErrorCode = "internal"

    def __init__(self, message: str = "", code: ErrorCode | None = None) -> None:
        super().__init__(message)
        self.code = code or self.code


class InputError(SudokuError):
    """An input cannot be read."""

    code = "damaged"


class UsageError(SudokuError, ValueError):
    """The options make no sense, alone or for this input."""


class EngineError(SudokuError):
    """An OCR engine is missing or failed."""

    code = "engine_failed"


class WorkerError(SudokuError):
    """A worker crashed, or was stopped for taking too long."""

    code = "crashed"


def timeout_error(seconds: float) -> WorkerError:
    """The failure of a page that ran out of time."""
    return WorkerError(f"stopped at the time limit of {seconds:g} s a page", "timeout")


def code_of(error: BaseException) -> ErrorCode:
    """The kind of any failure, for programs."""
    if isinstance(error, SudokuError):
        return error.code
    if isinstance(error, OSError):
        return "not_found" if error.errno in (errno.ENOENT, errno.ENOTDIR) else "unreadable"
    return "out_of_memory" if isinstance(error, MemoryError) else "internal"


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
