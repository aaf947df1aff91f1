"""A child process that runs one call at a time, and is replaced when it crashes or hangs."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from ocr_sudoku.errors import WorkerError, timeout_error
from ocr_sudoku.execution.cores import ONE_THREAD

Item = TypeVar("Item")

# Waiting is counted in ticks, so that time spent suspended or asleep is not held against a call.
TICK_SECONDS = 0.25
# Starting Python takes a fraction of a second, but a loaded machine can take much longer.
MAX_START_SECONDS = 120


class Worker:
    """The process starts on first use, and never outlives this one, even if this one is killed.

    One thread at a time may call `stream`; any thread may call `close`.
    """

    def __init__(self) -> None:
        self._child: _Child | None = None
        self._closed = False
        self._lock = threading.Lock()

    def stream(
        self, call: Callable[[], Iterable[Item]], seconds: float
    ) -> Generator[Item, None, None]:
        """Yield what the picklable `call` yields in the child, allowing `seconds` for each item.

        What it raises is raised here. A crash or a timeout raises WorkerError.
        """
        child = self._living_child()
        kind = "item"
        try:
            child.send(call)
            while kind == "item":
                kind, value = child.receive(seconds)
                if kind == "item":
                    yield value
        finally:
            if kind == "item":  # It is dead, hung, or busy with what nobody will read.
                child.kill()
        if kind == "raised":
            raise value

    def close(self) -> None:
        """End the process for good. A call in progress raises WorkerError."""
        with self._lock:
            self._closed = True
            if self._child:
                self._child.kill()

    def _living_child(self) -> "_Child":
        with self._lock:
            if self._closed:
                raise WorkerError("the worker has been shut down")
            if self._child is None or not self._child.is_alive():
                self._child = _Child()
            return self._child


class _Child:
    """The parent's end of one process."""

    def __init__(self) -> None:
        self._inbox: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self._ready = False
        # Linux ends the child with the thread that started it, so that thread must last as long.
        self._listener = threading.Thread(target=self._start_and_listen, daemon=True)
        self._listener.start()
        kind, value = self._inbox.get()
        if kind != "started":
            raise WorkerError(f"a worker process could not be started: {value}")
        self._process: subprocess.Popen[bytes] = value

    def is_alive(self) -> bool:
        return self._process.returncode is None

    def send(self, call: object) -> None:
        if not self._ready:
            self.receive(MAX_START_SECONDS)
            self._ready = True
        assert self._process.stdin
        message = pickle.dumps(call)
        # If the child has died, the next `receive` says how.
        with suppress(OSError, ValueError):
            self._process.stdin.write(message)
            self._process.stdin.flush()

    def receive(self, seconds: float) -> tuple[str, Any]:
        waited = 0.0
        while waited < seconds:
            try:
                kind, value = self._inbox.get(timeout=min(TICK_SECONDS, seconds))
            except Empty:
                waited += TICK_SECONDS
                continue
            if kind == "died":
                raise WorkerError(f"the worker process crashed ({_describe_exit(value)})")
            return kind, value
        raise timeout_error(seconds)

    def kill(self) -> None:
        if self.is_alive():
            _kill_with_children(self._process)
        self._listener.join()

    def _start_and_listen(self) -> None:
        try:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "ocr_sudoku.execution.worker_main"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
                # In a group of its own, it is out of reach of Ctrl-C, which is ours to handle.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            self._inbox.put(("failed", error))
            return
        self._inbox.put(("started", process))
        assert process.stdout
        with suppress(OSError), process:
            with suppress(Exception):  # The stream can end anywhere, so unpickling can fail anyhow.
                while True:
                    self._inbox.put(pickle.load(process.stdout))
            _kill_with_children(process)
        self._inbox.put(("died", process.wait()))


def _kill_with_children(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def _describe_exit(code: int) -> str:
    try:
        return f"signal {signal.Signals(-code).name}"
    except ValueError:
        return f"exit code {code}"
