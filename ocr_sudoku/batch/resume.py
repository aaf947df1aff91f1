"""Write JSONL or CSV so that a broken run can go on, and work out what is left to do.

New pages are only ever appended, and a later copy of a page replaces an earlier one. When the
run is complete, the file is rewritten in input order if it is not in that order already.
"""

import io
import os
import sys
from array import array
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ocr_sudoku.batch.output_file import OutputFile, replacing, writing
from ocr_sudoku.batch.stored import Run, StoredPage, could_be_ours, encode_page, header, read_pages
from ocr_sudoku.errors import UsageError
from ocr_sudoku.execution.tasks import Checked, Task, tasks_for_pages
from ocr_sudoku.inputs.limits import MAX_TEXT_BYTES
from ocr_sudoku.options import Options
from ocr_sudoku.recognition.engines import model_version
from ocr_sudoku.results.phrases import printable

START_AGAIN = "add --overwrite to start again"
COPY_BYTES = 2**20


class Span(NamedTuple):
    """Where a finished page is in the file. Only this much of it is held in memory."""

    page: int
    start: int
    end: int
    model: str  # that read it


class _StoredInput(NamedTuple):
    revision: str
    pages: int
    spans: dict[int, Span]


class ResultsFile:
    """Call `plan` on the inputs, then `add` or `keep` for each page in order, then `finish`."""

    def __init__(
        self, path: Path, format_name: str, options: Options, resume: bool, overwrite: bool
    ) -> None:
        """With both `resume` and `overwrite`, a file that cannot be resumed is replaced."""
        self._format = format_name
        self._options = options
        self.run = Run(printable(options.stamp()), model_version())
        self._stored: dict[str, _StoredInput] = {}
        self._listed: dict[str, str | None] = {}  # this run's inputs and their revisions
        self._order = array("q")  # starts and ends of the byte ranges that make the final file
        self._has_header = True
        self._file = OutputFile(path)
        try:
            if resume:
                with writing(path):
                    self._index()
        except UsageError as error:
            if not overwrite:
                self.close()
                raise UsageError(f"{path} cannot be resumed: {error}; {START_AGAIN}") from None
            self._stored.clear()
            self._file.size = 0

    def plan(
        self, items: Iterable[Task | Checked], is_enough: Callable[[Task, int, str], bool]
    ) -> Iterator[Task | Checked | Span]:
        """Replace finished pages by their spans. `is_enough` can have a page done again."""
        for item in items:
            name = printable(item.name if isinstance(item, Task) else item.result.source)
            stored = self._stored.get(name)
            if self._stored:
                self._listed[name] = item.revision if isinstance(item, Task) else None
            if stored and isinstance(item, Task) and stored.revision == item.revision:
                spans = {
                    page: span
                    for page, span in stored.spans.items()
                    if is_enough(item, page, span.model)
                }
                yield from self._fill_gaps(item, stored.pages, spans)
            else:
                yield item

    def unlisted(self) -> Iterator[Span]:
        """After `plan`: the finished pages of inputs that this run was not given, by any path."""
        names = [name for name in self._stored if name not in self._listed]
        if not names:
            return
        places = {os.path.realpath(name) for name in self._listed}
        files = {(os.path.basename(name), revision) for name, revision in self._listed.items()}
        for name in names:
            stored = self._stored[name]
            has_twin = (os.path.basename(name), stored.revision) in files
            was_moved = has_twin and not os.path.exists(name)
            if not was_moved and os.path.realpath(name) not in places:
                yield from sorted(stored.spans.values())

    def add(self, checked: Checked) -> None:
        """Store a new page."""
        data = encode_page(checked, self.run, self._format)
        self._file.append(data if self._file.size else header(self._format) + data)
        self._place(self._file.size - len(data), self._file.size)

    def keep(self, span: Span) -> StoredPage:
        """Give a finished page its place in the order, and read it back."""
        self._place(span.start, span.end)
        with writing(self._file.path), self._file.path.open("rb") as file:
            file.seek(span.start)
            lines = io.BytesIO(file.read(span.end - span.start))
        page = next(read_pages(lines, self._format), None)
        if page is None:
            raise UsageError(f"{self._file.path}: another program changed it during the run")
        return page

    def finish(self) -> None:
        """Leave exactly the pages that were added or kept, in that order."""
        self._file.append(b"")  # This cuts off a torn line even if nothing was left to do.
        opening = header(self._format)
        if list(self._order) == [len(opening), self._file.size] and self._has_header:
            return
        with replacing(self._file.path) as new, self._file.path.open("rb") as old:
            new.write(opening)
            for start, end in zip(self._order[::2], self._order[1::2], strict=True):
                old.seek(start)
                for offset in range(start, end, COPY_BYTES):
                    new.write(old.read(min(COPY_BYTES, end - offset)))
            if os.name == "nt":  # An open file cannot be replaced there.
                self.close()

    def close(self) -> None:
        """Let go of the file, finished or not."""
        self._file.close()

    def _index(self) -> None:
        with self._file.path.open("rb") as file:
            for page in read_pages(file, self._format):
                self._refuse_other_options(page.stamp.run)
                self._remember(page)
                self._file.size = page.end
            file.seek(0)
            first_line = file.readline()
        if self._file.size:
            self._has_header = first_line.startswith(header(self._format))
        elif not could_be_ours(first_line, self._format):
            raise UsageError(f"it was not written by --output with --format {self._format}")

    def _refuse_other_options(self, run: Run) -> None:
        if run.options != self.run.options:
            before, now = (each.options or "none" for each in (run, self.run))
            raise UsageError(f"it was made with other options ({before}) than these ({now})")

    def _remember(self, page: StoredPage) -> None:
        row, stamp = page.rows[0], page.stamp
        # No input has more pages than a text file has bytes, so such a count is damage.
        if row.status == "error" or not 0 < stamp.pages <= MAX_TEXT_BYTES:
            return
        stored = self._stored.get(row.source)
        if not stored or (stored.revision, stored.pages) != (stamp.revision, stamp.pages):
            stored = self._stored[row.source] = _StoredInput(stamp.revision, stamp.pages, {})
        stored.spans[row.page] = Span(row.page, page.start, page.end, sys.intern(stamp.run.model))

    def _fill_gaps(self, task: Task, pages: int, spans: dict[int, Span]) -> Iterator[Task | Span]:
        if self._options.page or pages == 1:
            yield spans.get(self._options.page or 1, task)
            return
        for is_finished, group in groupby(range(1, pages + 1), key=spans.__contains__):
            numbers = list(group)
            if is_finished:
                yield from (spans[number] for number in numbers)
            else:
                yield from tasks_for_pages(task, numbers[0], numbers[-1], pages)

    def _place(self, start: int, end: int) -> None:
        if self._order and self._order[-1] == start:
            self._order[-1] = end
        else:
            self._order.extend((start, end))
