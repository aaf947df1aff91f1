import json
from concurrent.futures import Future

import pytest

from drawing import LEGAL
from ocr_sudoku.errors import InputError, WorkerError
from ocr_sudoku.execution.pool import WorkerPool
from ocr_sudoku.options import Options
from ocr_sudoku.web.uploads import Upload, check_upload


class FragilePool(WorkerPool):
    """Runs calls in this process, and crashes instead of giving some pages."""

    def __init__(self, *fatal_pages):
        self.fatal_pages = fatal_pages

    def submit(self, function, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future

    def stream(self, call, take):
        for checked in call():
            if checked.result.page in self.fatal_pages:
                raise WorkerError("the worker process crashed")
            take(checked)
        return self.submit(tuple)


def boards_file(count):
    return Upload("book.sdm", f"{LEGAL}\n".encode() * count, Options(), preview=False)


def test_a_crash_costs_only_its_own_page():
    records = json.loads(check_upload(FragilePool(1, 3), boards_file(4), lambda: True))
    statuses = [(record["page"], record["status"]) for record in records]
    assert statuses == [(1, "error"), (2, "ok"), (3, "error"), (4, "ok")]


def test_a_file_whose_only_page_crashes_is_unreadable():
    with pytest.raises(InputError, match=r"book\.sdm: the worker process crashed"):
        check_upload(FragilePool(1), boards_file(1), lambda: True)


def test_pages_that_nobody_waits_for_are_not_read():
    wanted = iter([True, True, False])
    assert len(json.loads(check_upload(FragilePool(), boards_file(9), lambda: next(wanted)))) == 2


def test_a_previewed_bad_page_is_a_record_only_if_there_are_others():
    def preview(content, page):
        upload = Upload(
            "book.sdm", content.encode(), Options.from_keywords({"page": page}), preview=True
        )
        return json.loads(check_upload(FragilePool(), upload, lambda: True))

    (record,) = preview(f"{LEGAL[:80]}\n{LEGAL}", 1)
    assert (record["status"], record["preview"]["page_count"]) == ("error", 2)
    for content, page in (LEGAL[:80], 1), (f"{LEGAL}\n{LEGAL}", 3):
        with pytest.raises(InputError):
            preview(content, page)
