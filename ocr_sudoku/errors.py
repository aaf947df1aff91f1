"""Failures that are the user's to fix, and so are shown as one line."""


class SudokuError(Exception):
    """Base of every error that this package raises on purpose."""

    exit_code = 2


class InputError(SudokuError):
    """An input cannot be read."""


class UsageError(SudokuError, ValueError):
    """The options make no sense, alone or for this input."""


class EngineError(SudokuError):
    """An OCR engine is missing or failed."""
