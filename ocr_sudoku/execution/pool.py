"""An executor of worker processes, in which a crash or a hang costs only the call at fault."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from queue import LifoQueue
from typing import Any, ParamSpec, TypeVar

from ocr_sudoku.execution.worker import Worker

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")


class WorkerPool(Executor):
    """A call that crashes its worker, or is silent for `seconds`, fails with WorkerError."""

    def __init__(self, size: int, seconds: float) -> None:
        self._seconds = seconds
        self._workers = [Worker() for _ in range(size)]
        # The last one used comes first, so a worker that is never needed never starts.
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._supervisors = ThreadPoolExecutor(size)

    def submit(
        self, fn: Callable[Arguments, Item], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Item]:
        results: list[Item] = []
        call = partial(_yield_result, partial(fn, *args, **kwargs))
        return self._schedule(call, results.append, results.pop)

    def stream(
        self, call: Callable[[], Iterable[Item]], take: Callable[[Item], None]
    ) -> Future[tuple[()]]:
        """Give each item to `take` as soon as it is made, so that a crash loses none of them.

        The future can be cancelled until it is done, which stops the call at its next item.
        """
        return self._schedule(call, take, lambda: ())

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End the workers. Unless they are waited for, unfinished calls fail with WorkerError."""
        self._supervisors.shutdown(wait and not cancel_futures)
        for worker in self._workers:
            worker.close()

    def close(self) -> None:
        """End the workers now, whatever they are doing."""
        self.shutdown(wait=False)

    def _schedule(
        self,
        call: Callable[[], Iterable[Item]],
        take: Callable[[Item], None],
        result: Callable[[], Any],
    ) -> Future[Any]:
        future: Future[Any] = Future()

        def supervise() -> None:
            if future.cancelled():
                return
            with suppress(InvalidStateError):  # It was cancelled at the last moment.
                try:
                    with (
                        self._borrow() as worker,
                        closing(worker.stream(call, self._seconds)) as items,
                    ):
                        for item in items:
                            if future.cancelled():
                                return
                            take(item)
                except Exception as error:
                    future.set_exception(error)
                else:
                    future.set_result(result())

        self._supervisors.submit(supervise)
        return future

    @contextmanager
    def _borrow(self) -> Iterator[Worker]:
        worker = self._idle.get()
        try:
            yield worker
        finally:
            self._idle.put(worker)


def _yield_result(call: Callable[[], Item]) -> Iterator[Item]:
    yield call()
