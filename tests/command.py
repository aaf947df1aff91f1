"""Run the command, in this process or as a real one."""

import contextlib
import io
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from ocr_sudoku.cli.main import main

TESTS = Path(__file__).parent
COMMAND = [sys.executable, "-m", "ocr_sudoku"]


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def records(self):
        return parse_records(self.out)


def parse_records(text):
    return [json.loads(line) for line in text.splitlines()]


def check(*arguments, stdin=b""):
    """`ocr-sudoku check` in this process. Its workers, if it needs any, are real."""
    out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), io.StringIO()
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin))),
        mock.patch.dict(os.environ),
    ):
        code = main(["check", *map(str, arguments)])
    return Outcome(code, out.buffer.getvalue().decode(), err.getvalue())


def write_boards(path, *boards):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{board}\n" for board in boards))
    return path


class WatchedRun:
    """A real command, whose pages are logged and can be made to fail. See faults/."""

    def __init__(self, *arguments, faults="", **popen):
        self._log = Path(".pages.log").absolute()
        self._log.write_text("")
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(map(str, [TESTS / "faults", TESTS.parent])),
            "FAULTS": faults,
            "PAGE_LOG": str(self._log),
        }
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(
            [*COMMAND, "check", *map(str, arguments)], env=environment, text=True, **pipes | popen
        )

    @property
    def pages(self):
        """The process that checked each page so far, by `name:page`."""
        lines = self._log.read_text(encoding="utf-8").splitlines()
        return {page: int(process) for page, process in map(str.split, lines)}

    def finish(self):
        try:
            out, err = self.process.communicate(timeout=120)
        finally:
            self.process.kill()
        return Outcome(self.process.returncode, out, err)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
