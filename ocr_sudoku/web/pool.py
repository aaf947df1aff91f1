"""The server's worker processes. A file that crashes a decoder must not take the server along."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ocr_sudoku.batch.worker import Worker


class WorkerPool:
    """Lends each worker to one request at a time, in the order in which they ask."""

    def __init__(self, size: int) -> None:
        self._workers = [Worker() for _ in range(size)]
        # A stack, so that a lone user keeps one process warm and never starts the others.
        self._idle = list(self._workers)
        self._turns = asyncio.Semaphore(size)

    @asynccontextmanager
    async def borrow(self) -> AsyncIterator[Worker]:
        async with self._turns:
            worker = self._idle.pop()
            try:
                yield worker
            finally:
                self._idle.append(worker)

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
