"""Run tasks in this process, where a worker would cost more to start than it saves."""

import threading
from collections.abc import Generator, Iterable
from dataclasses import replace

from ocr_sudoku.errors import timeout_error
from ocr_sudoku.execution.tasks import Checked, Settings, Task, failure, perform


def run_here(items: Iterable[Task | Checked], settings: Settings) -> Generator[Checked, None, None]:
    """Replace each task by its results. A page is checked only when it is asked for."""
    for item in items:
        if isinstance(item, Checked):
            yield item
            continue
        others: tuple[Task, ...] = ()
        for message in perform(item, settings):
            if isinstance(message, Checked):
                yield message
            else:
                others = message[1:]
        if others:  # With nobody to share them with, the input is opened only once more.
            yield from run_here([replace(others[0], last=others[-1].last)], settings)


def run_last_task_here(task: Task, settings: Settings, seconds: float) -> list[Checked]:
    """With a time limit. A thread cannot be stopped, but a process that ends can leave it."""
    results: list[Checked] = []
    errors: list[Exception] = []

    def run() -> None:
        try:
            results.extend(run_here([task], settings))
        except Exception as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(seconds)
    if errors:
        raise errors[0]
    if thread.is_alive():
        return [failure(task, settings.options, timeout_error(seconds))]
    return results
