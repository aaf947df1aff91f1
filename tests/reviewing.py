"""A real `ocr-sudoku review`, on a free port of the loopback interface."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx

import ocr_sudoku
from command import COMMAND


class RunningReview:
    def __init__(self, process):
        self.process = process
        first_line = process.stdout.readline()
        assert first_line.startswith("Open "), process.stderr.read()
        self.url = first_line.split()[1]
        self.client = httpx.Client(base_url=self.url, trust_env=False, timeout=120)

    def queue(self):
        return self.client.get("/api/queue").json()["items"]

    def show(self, source, page=1):
        return self.client.get("/api/page", params={"source": source, "page": page})

    def answer(self, source, values, page=1, grid=1, **request):
        body = {"source": source, "page": page, "grid": grid, "values": values}
        return self.client.post("/api/answer", json=body, **request)

    def kill(self):
        """Returns what it said on stderr."""
        self.process.kill()
        return self.process.communicate()[1]


@contextmanager
def reviewing(results):
    environment = os.environ | {"PYTHONPATH": str(Path(ocr_sudoku.__file__).parents[1])}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [*COMMAND, "review", str(results)]
    with subprocess.Popen(command, env=environment, text=True, **pipes) as process:
        try:
            review = RunningReview(process)
            with review.client:
                yield review
        finally:
            process.kill()
