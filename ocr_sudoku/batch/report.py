"""Collect a run's pages on disk as they come, and write them as a report, problems first."""

import base64
import hashlib
import json
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from ocr_sudoku.batch.discovery import THUMBNAILS_MARKER, kind_of
from ocr_sudoku.batch.output_file import replacing, writing
from ocr_sudoku.batch.stored import Run
from ocr_sudoku.errors import UsageError
from ocr_sudoku.execution.tasks import Task
from ocr_sudoku.pipeline import Inspection
from ocr_sudoku.render.report import page as report_page
from ocr_sudoku.render.rows import Row
from ocr_sudoku.render.tally import Tally
from ocr_sudoku.render.wording import OUTCOMES
from ocr_sudoku.results.phrases import printable

# A browser lays out this many cards at once without a pause.
CARDS_PER_GROUP = 200
# So many thumbnails go into the page itself, which makes a small report a single file.
MAX_EMBEDDED = 200


def thumbnail_of(inspection: Inspection) -> bytes | None:
    """Runs in a worker, which has loaded OpenCV if the page is a picture."""
    if not (inspection.page and inspection.reading):
        return None
    from ocr_sudoku.render.report.thumbnails import make_thumbnail

    return make_thumbnail(inspection.page, inspection.reading, inspection.result.puzzles)


class Report:
    """`run` is given if the run can be resumed. Its thumbnails then stay, even if embedded."""

    def __init__(self, path: Path, run: Run | None) -> None:
        self._path = path
        self._folder = path.parent / f"{path.stem}_thumbnails"
        self._run = run
        self._needs_folder = run is not None
        self._embedded = 0
        self._cards: Counter[str] = Counter()
        self._cleanup = ExitStack()
        marker = self._folder / THUMBNAILS_MARKER
        if path.exists() and not path.is_file():
            raise UsageError(f"{path}: --report needs a regular file")
        with writing(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
            if not marker.exists() and any(self._folder.iterdir()):
                raise UsageError(f"{self._folder}: the report needs this folder, but it is in use")
            marker.touch()
            self._spools = {
                outcome: self._cleanup.enter_context(
                    tempfile.TemporaryFile("w+", encoding="ascii", dir=self._folder)  # noqa: SIM115
                )
                for outcome in OUTCOMES
            }

    def can_show(self, task: Task, page: int, model: str) -> bool:
        """Whether a page from an earlier run has all that it needs to be in the report."""
        thumbnail = self._thumbnail(printable(task.name), task.revision, page, model)
        return thumbnail.exists() or kind_of(task) in ("text", None)

    def save_thumbnail(self, row: Row, revision: str, jpeg: bytes) -> None:
        """Call it before the page is stored, so that a stored page has its thumbnail."""
        draft = self._folder / ".draft"
        with writing(self._folder):
            draft.write_bytes(jpeg)
            draft.replace(self._thumbnail(row.source, revision, row.page))

    def add(self, rows: Sequence[Row], revision: str, pages: int, model: str | None) -> None:
        """Take one page: a new one, or one that this `model` read in an earlier run."""
        outcomes = {row.outcome for row in rows}
        outcome = next(each for each in OUTCOMES if each in outcomes)
        with writing(self._folder):
            self._spools[outcome].write(json.dumps([rows, revision, pages, model]) + "\n")
        self._cards[outcome] += 1

    def write(self, tally: Tally, summary: str, is_complete: bool) -> None:
        """Replace the page in one step."""
        with replacing(self._path) as file:
            top = report_page.render_top(tally.outcomes, self._cards, summary, is_complete)
            file.write(top.encode())
            for outcome in OUTCOMES:
                file.writelines(part.encode(errors="replace") for part in self._section(outcome))
            file.write(report_page.CLOSING.encode())
        if not self._needs_folder:
            with writing(self._folder):
                for thumbnail in self._folder.glob(f"{'[0-9a-f]' * 24}.jpg"):
                    thumbnail.unlink()

    def close(self) -> None:
        """Remove the temporary files, and the folder if nothing is in it."""
        with suppress(OSError):
            self._cleanup.close()
            if all(path.name == THUMBNAILS_MARKER for path in self._folder.iterdir()):
                (self._folder / THUMBNAILS_MARKER).unlink()
                self._folder.rmdir()

    def _section(self, outcome: str) -> Iterator[str]:
        total, spool = self._cards[outcome], self._spools[outcome]
        if total:
            yield report_page.render_heading(outcome)
        spool.seek(0)
        for start in range(0, total, CARDS_PER_GROUP):
            cards, sources = [], []
            for values, revision, pages, model in map(json.loads, islice(spool, CARDS_PER_GROUP)):
                rows = [Row(*each) for each in values]
                thumbnail = self._thumbnail(rows[0].source, revision, rows[0].page, model)
                picture = self._address(thumbnail)
                cards.append(report_page.render_card(rows, pages, outcome, picture))
                sources.append(rows[0].source)
            title = f"{start + 1:,} to {start + len(cards):,} of {total:,}, from {sources[0]}"
            is_folded = total > CARDS_PER_GROUP
            yield report_page.render_group(cards, title if is_folded else None, start == 0)

    def _address(self, thumbnail: Path) -> str | None:
        if not thumbnail.exists():
            return None
        if self._embedded < MAX_EMBEDDED:
            self._embedded += 1
            return f"data:image/jpeg;base64,{base64.b64encode(thumbnail.read_bytes()).decode()}"
        self._needs_folder = True
        return quote(f"{self._folder.name}/{thumbnail.name}", errors="surrogateescape")

    def _thumbnail(self, source: str, revision: str, page: int, model: str | None = None) -> Path:
        run = self._run._replace(model=model) if self._run and model else self._run
        key = json.dumps([source, revision, page, run]).encode()
        return self._folder / f"{hashlib.blake2b(key, digest_size=12).hexdigest()}.jpg"
