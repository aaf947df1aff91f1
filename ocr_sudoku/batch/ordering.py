"""Keep a bounded number of tasks going, and give their results back in input order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias, TypeVar

from ocr_sudoku.batch.tasks import Checked, Task

Ready = TypeVar("Ready")
# What `perform` yields, an exception that should end the run, or None when the task is over.
Message: TypeAlias = Checked | tuple[Task, ...] | BaseException | None
Post: TypeAlias = Callable[[Message], None]

# On Windows, Ctrl-C cannot break into a wait that has no end.
WAKE_SECONDS = 0.5


class _Place:
    """A place in the order, with the results that are waiting for their turn."""

    def __init__(self, item: object) -> None:
        self.task = item if isinstance(item, Task) else None
        self.results: deque[Any] = deque(() if self.task else [item])
        self.finished = self.task is None


def in_order(
    items: Iterable[Task | Ready], start: Callable[[Task, Post], None], window: int
) -> Iterator[Checked | Ready]:
    """Replace each task by its results; other items keep their place and pass through.

    `start` begins a task without waiting for it, and has its messages posted from any thread.
    Only the first `window` places are started, so a slow page cannot make results pile up.
    """
    upcoming = iter(items)
    places: deque[_Place] = deque()
    inbox: SimpleQueue[tuple[_Place, Message]] = SimpleQueue()
    running = 0

    def post(place: _Place, message: Message) -> None:
        inbox.put((place, message))

    while True:
        places.extend(map(_Place, islice(upcoming, max(0, window - len(places)))))
        if not places:
            return
        for place in islice(places, window):
            if place.task and running < window:
                start(place.task, partial(post, place))
                place.task = None
                running += 1

        head = places[0]
        if head.results:
            result = head.results.popleft()
            if isinstance(result, BaseException):
                raise result
            yield result
        elif head.finished:
            places.popleft()
        else:
            try:
                place, message = inbox.get(timeout=WAKE_SECONDS)
            except Empty:
                continue
            if message is None:
                place.finished = True
                running -= 1
            elif isinstance(message, tuple):
                after = places.index(place) + 1
                for task in reversed(message[1:]):
                    places.insert(after, _Place(task))
            else:
                place.results.append(message)
