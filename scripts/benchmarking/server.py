"""`ocr-sudoku serve` as a child process, on a free port of the loopback interface."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

SERVE = (sys.executable, "-m", "ocr_sudoku", "serve", "--host", "127.0.0.1", "--port", "0")


@dataclass(frozen=True)
class Server:
    url: str
    process: "subprocess.Popen[str]"


@contextmanager
def running_server(stderr: int | None = None) -> Iterator[Server]:
    """The port is bound before its address is printed, so requests can be sent at once."""
    with subprocess.Popen(SERVE, stdout=subprocess.PIPE, stderr=stderr, text=True) as process:
        try:
            assert process.stdout
            first_line = process.stdout.readline()
            if not first_line.startswith("Open "):
                raise RuntimeError(f"the server did not start: {first_line!r}")
            yield Server(first_line.split()[1], process)
        finally:
            process.terminate()
