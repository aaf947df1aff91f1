"""What runs inside a `Worker`: pickled calls come in on stdin, and their items go out on stdout."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO, NoReturn

from ocr_sudoku.execution.cores import limit_opencv_threads

Call = Callable[[], Iterable[object]]

PR_SET_PDEATHSIG = 1  # from Linux's prctl.h


def serve_calls() -> None:
    """Run calls until the parent goes away."""
    _die_with_parent()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What a library prints must not get into the replies, nor may it read the requests.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def reply(kind: str, value: object = None) -> None:
        message = pickle.dumps((kind, value))
        try:
            replies.write(message)
            replies.flush()
        except OSError:
            _exit_with_children()

    calls: SimpleQueue[Call] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, calls), daemon=True).start()
    reply("ready")
    while True:
        try:
            for item in calls.get()():
                reply("item", item)
                limit_opencv_threads()
        except Exception as error:
            reply("raised", error)
        else:
            reply("finished")


def _listen(requests: BinaryIO, calls: SimpleQueue[Call]) -> None:
    """The pipe closes however the parent ends, and a thread notices that even during a call."""
    try:
        while True:
            calls.put(pickle.load(requests))
    finally:
        _exit_with_children()


def _die_with_parent() -> None:
    """Linux can end even a worker that hangs in native code while no other thread may run."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


def _exit_with_children() -> NoReturn:
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


if __name__ == "__main__":
    serve_calls()
