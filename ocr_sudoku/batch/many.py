"""Check many inputs from Python, here or on any executor."""

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace
from functools import partial
from pathlib import Path

from ocr_sudoku.batch.discovery import Discovery
from ocr_sudoku.batch.ordering import Post, in_order
from ocr_sudoku.batch.tasks import (
    Checked,
    Settings,
    Task,
    after_first_page,
    failure,
    perform,
    perform_here,
)
from ocr_sudoku.errors import UsageError, describe_failure
from ocr_sudoku.inputs.sources import Source, is_one_source, name_of
from ocr_sudoku.options import EngineName, options_from_keywords
from ocr_sudoku.results import Result

Messages = Sequence[Checked | tuple[Task, ...]]


def check_many(
    sources: Iterable[Source],
    *,
    executor: Executor | None = None,
    max_in_flight: int = 32,
    engine: EngineName = "builtin",
    all_grids: bool = False,
    solve: bool = False,
    page: int | None = None,
    grid: int | None = None,
    debug_dir: str | os.PathLike[str] | None = None,
    annotate_dir: str | os.PathLike[str] | None = None,
    only_problems: bool = False,
) -> Iterator[Result]:
    """Check paths, folders, patterns, bytes, PIL images or arrays: one result a page, in order.

    Sources are taken only as results are asked for, and a failure is a result, not an exception.
    With an `executor`, at most `max_in_flight` tasks are submitted at a time, each an input or a
    few pages of one. The other options are those of `check`.
    """
    if max_in_flight < 1:
        raise UsageError("max_in_flight must be at least 1")
    options = options_from_keywords(
        engine=engine,
        all_grids=all_grids,
        solve=solve,
        page=page,
        grid=grid,
        debug_dir=debug_dir,
        annotate_dir=annotate_dir,
        only_problems=only_problems,
    )
    items = _expand([sources] if is_one_source(sources) else sources)
    if executor is None:
        return _check_here(items, Settings(options))
    return _check_on(executor, items, Settings(options), max_in_flight)


def _expand(sources: Iterable[Source]) -> Iterator[Task | Checked]:
    for source in sources:
        if isinstance(source, str | os.PathLike):
            yield from Discovery().expand(os.fsdecode(source))
        else:
            yield Task(name_of(source), source)


def _check_here(items: Iterable[Task | Checked], settings: Settings) -> Iterator[Result]:
    for item in items:
        for checked in perform_here(item, settings) if isinstance(item, Task) else [item]:
            yield checked.result


def _check_on(
    executor: Executor, items: Iterable[Task | Checked], settings: Settings, window: int
) -> Iterator[Result]:
    pending: set[Future[Messages]] = set()

    def start(task: Task, post: Post) -> None:
        if isinstance(task.source, Path):  # A worker may have another working directory.
            task = replace(task, source=task.source.absolute())
        try:
            future = executor.submit(partial(_perform_whole, task, settings))
        except Exception as error:
            future = Future()
            future.set_exception(error)
        pending.add(future)
        future.add_done_callback(partial(finish, task, post))

    def finish(task: Task, post: Post, future: Future[Messages]) -> None:
        pending.discard(future)
        try:
            messages = future.result()
        except BaseException as error:  # Cancellation is not always an Exception.
            messages = list(_fail_every_page(task, settings, error))
        for message in messages:
            post(message)
        post(None)

    try:
        for checked in in_order(items, start, window):
            yield checked.result
    finally:
        for future in pending.copy():
            future.cancel()


def _perform_whole(task: Task, settings: Settings) -> Messages:
    return list(perform(task, settings))


def _fail_every_page(task: Task, settings: Settings, error: BaseException) -> Iterator[Checked]:
    remaining: Task | None = task
    while remaining:
        cause = f"the executor failed: {describe_failure(error)}"
        yield failure(remaining, settings.options, cause)
        remaining = after_first_page(remaining)
