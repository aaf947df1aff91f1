"""Run tasks on any executor: a bounded number at a time, with results in input order.

When a task fails as a whole, its first unfinished page gets an error result and the rest go on.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias, TypeVar

from ocr_sudoku.errors import UsageError, WorkerError, describe_failure
from ocr_sudoku.execution.pool import WorkerPool
from ocr_sudoku.execution.tasks import Checked, Settings, Task, after_first_page, failure, perform

Ready = TypeVar("Ready")
Message: TypeAlias = Checked | tuple[Task, ...]  # what `perform` yields
Outcome: TypeAlias = Future[Any]  # of the messages that were not posted on the way

# On Windows, Ctrl-C cannot break into a wait that has no end.
WAKE_SECONDS = 0.5


class _Place:
    """A place in the order: what is left of its task, and the results that await their turn."""

    def __init__(self, item: object) -> None:
        self.task = item if isinstance(item, Task) else None
        self.results: deque[Any] = deque(() if self.task else [item])


def run_tasks(
    items: Iterable[Task | Ready], settings: Settings, executor: Executor, window: int
) -> Generator[Checked | Ready, None, None]:
    """Replace each task by its results; other items keep their place and pass through.

    Only the first `window` places are started, so a slow page cannot make results pile up.
    Closing the generator cancels what it submitted.
    """
    upcoming = iter(items)
    run = _Run(settings, executor)
    places = run.places
    try:
        while True:
            places.extend(map(_Place, islice(upcoming, max(0, window - len(places)))))
            if not places:
                return
            for place in islice(places, window):
                if len(run.running) < window:
                    run.start(place)
            head = places[0]
            if head.results:
                result = head.results.popleft()
                if isinstance(result, UsageError):
                    raise result
                yield result
            elif head.task or head in run.running:
                run.wait()
            else:
                places.popleft()
    finally:
        for future in run.running.values():
            future.cancel()


class _Run:
    """Other threads only post to the inbox."""

    def __init__(self, settings: Settings, executor: Executor) -> None:
        self.places: deque[_Place] = deque()
        self.running: dict[_Place, Outcome] = {}
        self._settings = settings
        self._executor = executor
        self._inbox: SimpleQueue[tuple[_Place, Message | None]] = SimpleQueue()

    def start(self, place: _Place) -> None:
        """Submit what is left of a place's task, unless it is under way."""
        if place.task and place not in self.running:
            future = self._submit(place.task, lambda message: self._inbox.put((place, message)))
            self.running[place] = future
            future.add_done_callback(lambda _: self._inbox.put((place, None)))

    def wait(self) -> None:
        """Take in one piece of news, if any comes soon."""
        with suppress(Empty):
            place, message = self._inbox.get(timeout=WAKE_SECONDS)
            for each in self._last_messages(place) if message is None else [message]:
                self._take(place, each)

    def _submit(self, task: Task, post: Callable[[Message], None]) -> Outcome:
        try:
            if isinstance(task.source, Path):  # A worker may have another working directory.
                task = replace(task, source=task.source.absolute())
            call = partial(perform, task, self._settings)
            if isinstance(self._executor, WorkerPool):
                return self._executor.stream(call, post)
            return self._executor.submit(partial(_gather, call))
        except Exception as error:
            refused: Outcome = Future()
            refused.set_exception(error)
            return refused

    def _last_messages(self, place: _Place) -> Sequence[Message]:
        try:
            return list(self.running.pop(place).result())
        except UsageError as error:
            place.task = None
            place.results.append(error)
            return []
        except WorkerError as error:
            cause = error
        except BaseException as error:  # Cancellation is not always an Exception.
            cause = WorkerError(f"the executor failed: {describe_failure(error)}")
        return [failure(place.task, self._settings.options, cause)] if place.task else []

    def _take(self, place: _Place, message: Message) -> None:
        if isinstance(message, Checked):
            place.results.append(message)
            place.task = after_first_page(place.task) if place.task else None
            return
        place.task = message[0]
        after = self.places.index(place) + 1
        for task in reversed(message[1:]):
            self.places.insert(after, _Place(task))


def _gather(call: Callable[[], Iterable[Message]]) -> list[Message]:
    return list(call())
