"""Loaded by each process of a test's command: logs every page, and breaks those it is told to.

FAULTS looks like `a.sdm:1=crash book.sdm:7=hang`.
"""

import ctypes
import os
import signal

from ocr_sudoku import pipeline

FAULTS = dict(fault.split("=") for fault in os.environ["FAULTS"].split())
inspect_pages = pipeline.inspect_pages


def inspect_with_faults(*arguments, **keywords):
    for inspection in inspect_pages(*arguments, **keywords):
        page = f"{os.path.basename(inspection.result.source)}:{inspection.result.page}"
        with open(os.environ["PAGE_LOG"], "a", encoding="utf-8") as log:
            print(page, os.getpid(), file=log)
        match FAULTS.get(page):
            case "crash":
                os.kill(os.getpid(), signal.SIGKILL)
            case "hang":
                ctypes.CDLL(None).sleep(600)
            case "freeze":  # holding the interpreter lock, so that no other thread can run
                ctypes.PyDLL(None).sleep(600)
            case "spin":  # in and out of native code
                while True:
                    list(inspect_pages(*arguments, **keywords))
            case "raise":
                raise ZeroDivisionError("a bug")
            case "print":
                os.write(1, b"a library's chatter\n")
        yield inspection


pipeline.inspect_pages = inspect_with_faults
