"""The terminal: results on stdout; progress and diagnostics on stderr."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn, TextIO

from ocr_sudoku.batch.writing import STDOUT, writing
from ocr_sudoku.cli.arguments import PROGRAM
from ocr_sudoku.results.phrases import printable

if TYPE_CHECKING:
    from tqdm import tqdm


class Console:
    """Keeps lines of text from running into the progress bar."""

    def __init__(self) -> None:
        self._bar: tqdm[NoReturn] | None = None
        self._shares_screen = is_terminal(sys.stdout)

    def write_text(self, text: str) -> None:
        """Results for people, in the terminal's encoding."""
        with self._bar_hidden(self._shares_screen), writing(STDOUT):
            sys.stdout.write(text)
            sys.stdout.flush()

    def write_data(self, text: str) -> None:
        """Results for programs: the same bytes in every locale and on every system."""
        with self._bar_hidden(self._shares_screen), writing(STDOUT):
            sys.stdout.buffer.write(text.encode())
            sys.stdout.buffer.flush()

    def warn(self, message: str) -> None:
        """One line of diagnosis."""
        self.say(f"{PROGRAM}: {message}")

    def say(self, line: str) -> None:
        """One line on stderr."""
        if sys.stderr:
            with self._bar_hidden(True):
                print(printable(line), file=sys.stderr, flush=True)

    def start_progress(self, inputs: int) -> None:
        """Show the bar. Each input counts as one page until it is known to have more."""
        from tqdm import tqdm

        self._bar = tqdm(total=inputs, unit=" pages", leave=False, miniters=1, smoothing=0.05)

    def advance(self, more_pages: int, is_new: bool) -> None:
        """Count a page. One from an earlier run leaves the total instead, to keep the rate true."""
        if self._bar is not None:
            self._bar.total = (self._bar.total or 0) + more_pages - (not is_new)
            self._bar.update(is_new)

    def stop_progress(self) -> None:
        """Clear the bar."""
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    @contextmanager
    def _bar_hidden(self, is_in_the_way: bool) -> Iterator[None]:
        if self._bar is None or not is_in_the_way:
            yield
        else:
            self._bar.clear()
            yield
            self._bar.refresh()


def is_terminal(stream: TextIO | None) -> bool:
    """A stream that was closed at start-up is None."""
    return stream is not None and stream.isatty()


def wants_colour() -> bool:
    """On a terminal, subject to the NO_COLOR and FORCE_COLOR conventions."""
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR", "") not in ("", "0"):
        return True
    # The old Windows console shows the codes as text; its successors set one of these.
    understands = os.name != "nt" or bool({"WT_SESSION", "TERM", "TERM_PROGRAM"} & set(os.environ))
    return is_terminal(sys.stdout) and understands and os.environ.get("TERM") != "dumb"
