"""Choose where the command's tasks run: one photo here, anything more in worker processes."""

from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import chain, islice
from typing import TypeVar

from ocr_sudoku.batch.discovery import kind_of
from ocr_sudoku.execution.here import run_last_task_here
from ocr_sudoku.execution.tasks import Checked, Settings, Task

Ready = TypeVar("Ready")

# About 200 boards, which are checked in less time than a worker takes to start.
MAX_TEXT_BYTES_HERE = 16_000
# How far the other workers may run ahead of a slow page. It bounds what waits in memory.
TASKS_AHEAD_PER_JOB = 16


def run_batch(
    items: Iterable[Task | Ready], settings: Settings, jobs: int, seconds: float
) -> Generator[Checked | Ready, None, None]:
    """Results in input order, allowing `seconds` a page. Closing it ends the workers."""
    upcoming = iter(items)
    opening = list(islice(upcoming, 2))
    only = opening[0] if len(opening) == 1 else None
    if only is not None and not isinstance(only, Task):
        yield only
    elif only is not None and is_small(only):
        yield from run_last_task_here(only, settings, seconds)
    else:
        # Executors and processes are slow to import, and a lone photo needs neither.
        from ocr_sudoku.execution import pool, running

        with closing(pool.WorkerPool(jobs, seconds)) as workers:
            window = TASKS_AHEAD_PER_JOB * jobs
            yield from running.run_tasks(chain(opening, upcoming), settings, workers, window)


def is_small(task: Task) -> bool:
    """Whether an input is a single picture or a few boards, and so over in a moment."""
    kind = kind_of(task)
    return task.size <= MAX_TEXT_BYTES_HERE if kind == "text" else kind not in ("PDF", "TIFF")
