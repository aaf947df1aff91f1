"""The `review` command."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from ocr_sudoku.batch.corrections_file import corrections_beside
from ocr_sudoku.batch.review.editor import ResultsEditor
from ocr_sudoku.batch.review.session import Review
from ocr_sudoku.batch.review.sources import Sources
from ocr_sudoku.cli.console import Console
from ocr_sudoku.cli.reading import open_results
from ocr_sudoku.execution.pool import WorkerPool
from ocr_sudoku.inputs.limits import MAX_SECONDS_PER_PAGE
from ocr_sudoku.options import Options
from ocr_sudoku.render.next_steps import command
from ocr_sudoku.results.phrases import count
from ocr_sudoku.web.review.preview import encode_preview
from ocr_sudoku.web.serve import needing_extra, run_server


def run_review(arguments: Namespace) -> int:
    """Serve until interrupted, and return the exit code."""
    with needing_extra():
        from ocr_sudoku.web.review.app import create_review_app

    console = Console()
    with open_review(arguments.results, console) as review:
        if any(not item.problem for item in review.queue()):
            console.say(f"{_describe(review)} Answers are saved in {review.corrections_path}.")
            app = partial(create_review_app, review)
            run_server(app, arguments.host, arguments.port, opens_browser=True)
        console.say(_describe(review))
    console.say(f"To proofread the collection: {command('audit', str(arguments.results))}")
    return 2 if review.editor.problem else 0


@contextmanager
def open_review(path: Path, console: Console) -> Iterator[Review]:
    """No other run can have the results meanwhile."""
    results = open_results(path, console)
    with (
        closing(ResultsEditor(path, results, console.warn)) as editor,
        closing(WorkerPool(1, MAX_SECONDS_PER_PAGE)) as workers,
    ):
        solve = any(row.solution for page in results.pages for row in page.rows)
        sources = Sources(path.parent, Options(solve=solve), workers, encode_preview)
        yield Review(results, editor, corrections_beside(path), sources, console.warn)


def _describe(review: Review) -> str:
    waiting = sum(item.waiting for item in review.queue())
    return f"Left to review: {count(waiting, 'problem')}." if waiting else "Nothing needs a person."
