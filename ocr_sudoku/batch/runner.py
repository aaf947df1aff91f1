"""Choose where the command's tasks run: one photo here, anything more in worker processes."""

import threading
from collections.abc import Generator, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from ocr_sudoku.batch.discovery import kind_of
from ocr_sudoku.batch.tasks import Checked, Settings, Task, failure, perform_here

Ready = TypeVar("Ready")

# About 200 boards, which are checked in less time than a worker takes to start.
MAX_TEXT_BYTES_HERE = 16_000


def run_tasks(
    items: Iterable[Task | Ready], settings: Settings, jobs: int, seconds: float
) -> Generator[Checked | Ready, None, None]:
    """Replace each task by its results, in order; other items pass through."""
    upcoming = iter(items)
    opening = list(islice(upcoming, 2))
    only = opening[0] if len(opening) == 1 else None
    if only is not None and not isinstance(only, Task):
        yield only
    elif only is not None and is_small(only):
        yield from _run_here(only, settings, seconds)
    else:
        from ocr_sudoku.batch.pool import run_in_workers

        yield from run_in_workers(chain(opening, upcoming), settings, jobs, seconds)


def is_small(task: Task) -> bool:
    """Whether an input is a single picture or a few boards, and so over in a moment."""
    kind = kind_of(task)
    return task.size <= MAX_TEXT_BYTES_HERE if kind == "text" else kind not in ("PDF", "TIFF")


def _run_here(task: Task, settings: Settings, seconds: float) -> Iterator[Checked]:
    """A thread cannot be stopped, but it can be left behind, as nothing else is to be done."""
    results: list[Checked] = []
    errors: list[Exception] = []

    def run() -> None:
        try:
            results.extend(perform_here(task, settings))
        except Exception as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(seconds)
    if errors:
        raise errors[0]
    if thread.is_alive():
        from ocr_sudoku.batch.worker import describe_timeout

        yield failure(task, settings.options, describe_timeout(seconds))
    else:
        yield from results
