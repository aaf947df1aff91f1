import os
import re
import signal
import subprocess
from concurrent.futures import Executor, Future
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from PIL import Image

from command import WatchedRun, check, in_empty_folder, parse_records, wait_until, write_boards
from drawing import ILLEGAL_ROW, LEGAL, OTHER_LEGAL, draw_grid
from ocr_sudoku.errors import WorkerError
from ocr_sudoku.execution import cores
from ocr_sudoku.execution.pool import WorkerPool
from ocr_sudoku.execution.running import run_tasks
from ocr_sudoku.execution.tasks import Settings, Task
from ocr_sudoku.options import Options

pytestmark = pytest.mark.usefixtures(in_empty_folder.__name__)
JSONL = ("--format", "jsonl")


def write_folder(count):
    for number in range(1, count + 1):
        write_boards(f"s/{number}.sdm", LEGAL)


def statuses(records):
    return [(Path(each["source"]).name, each["page"], each["status"]) for each in records]


def has_ended(process_id):
    try:
        return psutil.Process(process_id).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_mixed_folder_gives_the_same_records_with_one_job_and_two():
    legal, illegal, blank = draw_grid(LEGAL), draw_grid(ILLEGAL_ROW), Image.new("L", (99, 99), 255)
    write_boards("s/1.sdm", LEGAL, LEGAL[:80], OTHER_LEGAL)
    legal.save("s/2.pdf", save_all=True, append_images=[blank] * 4 + [illegal])
    legal.save("s/3.jpg")
    Path("s/4.jpg").write_bytes(Path("s/3.jpg").read_bytes()[:2000])
    illegal.copy().save("s/5.tif", save_all=True, append_images=[legal.copy()])
    Path("s/10.pdf").touch()
    one, two = (check("s", *JSONL, "--jobs", jobs) for jobs in (1, 2))
    assert one == two
    assert statuses(one.records) == [
        *[("1.sdm", 1, "ok"), ("1.sdm", 2, "error"), ("1.sdm", 3, "ok"), ("2.pdf", 1, "ok")],
        *[("2.pdf", page, "no_grid") for page in range(2, 6)],
        *[("2.pdf", 6, "ok"), ("3.jpg", 1, "ok"), ("4.jpg", 1, "error")],
        *[("5.tif", 1, "ok"), ("5.tif", 2, "ok"), ("10.pdf", 1, "error")],
    ]
    boards = [puzzle["board"] for record in one.records for puzzle in record["puzzles"]]
    assert boards == [LEGAL, OTHER_LEGAL, LEGAL, ILLEGAL_ROW, LEGAL, ILLEGAL_ROW, LEGAL]
    assert (
        "6 inputs (14 pages): 5 legal, 2 illegal, 0 uncertain, 4 with no grid, 3 errors" in one.err
    )


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_crash_or_a_bug_costs_only_its_page(jobs):
    write_folder(4)
    write_boards("s/book.sdm", *[LEGAL] * 9)
    faults = "1.sdm:1=crash 2.sdm:1=print 3.sdm:1=raise book.sdm:2=crash book.sdm:6=raise"
    outcome = WatchedRun("s", *JSONL, "--jobs", jobs, faults=faults).finish()
    errors = {
        (Path(r["source"]).name, r["page"]): r["error"] for r in outcome.records if r["error"]
    }
    crashed, raised = "the worker process crashed (signal SIGKILL)", "unexpected ZeroDivisionError"
    assert errors == {
        ("1.sdm", 1): crashed,
        ("3.sdm", 1): f"{raised}: a bug",
        ("book.sdm", 2): crashed,
        ("book.sdm", 6): f"{raised}: a bug",
    }
    assert [record["page"] for record in outcome.records] == [1] * 4 + list(range(1, 10))
    assert {r["error_code"] for r in outcome.records if r["error"]} == {"crashed", "internal"}
    assert outcome.code == 2
    assert "Traceback" not in outcome.err


def test_verbose_shows_the_traceback():
    write_folder(1)
    assert "Traceback" in WatchedRun("s", "-v", faults="1.sdm:1=raise").finish().err


@pytest.mark.parametrize(("inputs", "fault"), [(1, "hang"), (2, "freeze")])
def test_a_hang_ends_at_the_time_limit(inputs, fault):
    write_folder(inputs)
    run = WatchedRun("s", *JSONL, "--jobs", 1, "--timeout", 2, faults=f"1.sdm:1={fault}")
    records = run.finish().records
    errors = [record["error"] for record in records]
    assert records[0]["error_code"] == "timeout"
    assert errors == ["stopped at the time limit of 2 s a page", None][:inputs]
    assert has_ended(run.pages["1.sdm:1"])


def test_ctrl_c_in_the_middle_of_a_lone_photo_ends_cleanly():
    draw_grid(LEGAL).save("photo.png")
    run = WatchedRun("photo.png", faults="photo.png:1=spin")
    wait_until(lambda: run.pages)
    run.process.send_signal(signal.SIGINT)
    assert run.finish() == (130, "", "ocr-sudoku: interrupted\n")


def test_one_books_pages_spread_over_workers_and_stream_in_order():
    write_boards("book.sdm", *[LEGAL] * 200)
    run = WatchedRun("book.sdm", "--output", "r.jsonl", "--jobs", 2, faults="book.sdm:3=hang")
    wait_until(lambda: {"book.sdm:3", "book.sdm:20"} <= set(run.pages))
    wait_until(lambda: Path("r.jsonl").read_text().count("\n") == 2)
    assert run.pages["book.sdm:3"] != run.pages["book.sdm:20"]
    os.kill(run.pages["book.sdm:3"], signal.SIGKILL)
    assert run.finish().code == 2
    assert statuses(parse_records(Path("r.jsonl").read_text())) == [
        ("book.sdm", page, "error" if page == 3 else "ok") for page in range(1, 201)
    ]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_no_worker_outlives_the_command(how):
    write_folder(4)
    faults = "2.sdm:1=hang 3.sdm:1=" + ("freeze" if psutil.LINUX else "hang")
    run = WatchedRun("s", "--jobs", 2, "--output", "r.csv", faults=faults, start_new_session=True)
    wait_until(lambda: len(run.pages) == 3 and Path("r.csv").stat().st_size)
    os.killpg(run.process.pid, how)  # as a terminal does
    outcome = run.finish()
    wait_until(lambda: all(map(has_ended, run.pages.values())))
    assert "1.sdm" in Path("r.csv").read_text()
    if how == signal.SIGINT:
        summary, advice = outcome.err.splitlines()
        assert outcome.code == 130
        assert "1 legal" in summary and "--resume" in advice


def test_a_closed_pipe_ends_the_run_quietly():
    write_boards("book.sdm", *[LEGAL] * 500)
    run = WatchedRun("book.sdm", *JSONL, "--jobs", 1)
    assert run.process.stdout.readline().startswith("{")
    run.process.stdout.close()
    assert run.process.stderr.read() == ""
    assert run.process.wait() == 141
    assert all(map(has_ended, run.pages.values()))


def test_a_terminal_gets_colour_and_a_progress_bar_and_then_the_summary(monkeypatch):
    import termios

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    write_folder(3)
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    run = WatchedRun("s", "--jobs", 1, stdout=terminal, stderr=terminal, stdin=subprocess.DEVNULL)
    os.close(terminal)
    shown = b""
    with suppress(OSError), open(screen, "rb", buffering=0) as file:
        while piece := file.read(4096):
            shown += piece
    assert run.finish().code == 0
    assert re.search(rb"1/3 \[\d\d:\d\d<\d\d:\d\d, +[\d.]+(s/ pages| pages/s)\]", shown)
    assert b"\x1b[1;32mlegal" in shown
    assert shown.splitlines()[-1].startswith(b"Checked 3 inputs: 3 legal")


class LastFirst(Executor):
    """Waits for five calls, and then finishes them in reverse."""

    def __init__(self):
        self.calls = []

    def submit(self, call):
        self.calls.append((call, Future()))
        if len(self.calls) == 5:
            for each, future in reversed(self.calls):
                future.set_result(each())
        return self.calls[-1][1]


def test_results_cannot_pile_up_behind_a_slow_task():
    taken = []

    def tasks():
        for number in range(1000):
            taken.append(number)
            yield Task(str(number), LEGAL.encode())

    pages = run_tasks(tasks(), Settings(Options()), LastFirst(), window=5)
    assert (next(pages).result.source, len(taken)) == ("0", 5)
    assert [next(pages).result.source for _ in range(4)] == ["1", "2", "3", "4"]


def test_the_pool_is_an_executor_that_outlasts_a_crash():
    with WorkerPool(1, seconds=60) as pool:
        assert list(pool.map(pow, [2, 3], [3, 2])) == [8, 9]
        assert isinstance(pool.submit(int, "x").exception(), ValueError)
        assert isinstance(pool.submit(os._exit, 3).exception(), WorkerError)
        worker = pool.submit(os.getpid).result()
    assert has_ended(worker)


@pytest.mark.parametrize(("quota", "usable"), [("150000 100000", 2), ("max 100000", 8)])
def test_a_containers_quota_limits_the_jobs(monkeypatch, quota, usable):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setattr(cores, "CGROUP_ROOT", Path())
    Path("cpu.max").write_text(quota)
    assert cores.usable_cores() == usable
