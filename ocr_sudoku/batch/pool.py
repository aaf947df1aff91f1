"""Run tasks in worker processes. A crash or a hang costs the page that caused it."""

from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import LifoQueue

from ocr_sudoku.batch.ordering import Post, Ready, in_order
from ocr_sudoku.batch.tasks import Checked, Settings, Task, after_first_page, failure, perform
from ocr_sudoku.batch.worker import Worker, WorkerError

# How far the other workers may run ahead of a slow page. It bounds what waits in memory.
TASKS_AHEAD_PER_JOB = 16


def run_in_workers(
    items: Iterable[Task | Ready], settings: Settings, jobs: int, seconds: float
) -> Generator[Checked | Ready, None, None]:
    """Results in input order, allowing `seconds` a page. Closing it ends the workers."""
    workers = [Worker() for _ in range(jobs)]
    # The last one used comes first, so a worker that is never needed never starts.
    idle: LifoQueue[Worker] = LifoQueue()
    for worker in workers:
        idle.put(worker)

    def run(task: Task, post: Post) -> None:
        worker = idle.get()
        try:
            _supervise(worker, task, settings, seconds, post)
        except BaseException as error:
            post(error)
        finally:
            idle.put(worker)
            post(None)

    def start(task: Task, post: Post) -> None:
        supervisors.submit(run, task, post)

    supervisors = ThreadPoolExecutor(jobs)
    try:
        yield from in_order(items, start, TASKS_AHEAD_PER_JOB * jobs)
    finally:
        supervisors.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.close()


def _supervise(worker: Worker, task: Task, settings: Settings, seconds: float, post: Post) -> None:
    remaining: Task | None = task
    while remaining:
        try:
            for message in worker.stream(partial(perform, remaining, settings), seconds):
                post(message)
                if isinstance(message, tuple):
                    remaining = message[0]
                elif remaining:
                    remaining = after_first_page(remaining)
        except WorkerError as error:
            if remaining:
                post(failure(remaining, settings.options, str(error)))
                remaining = after_first_page(remaining)
