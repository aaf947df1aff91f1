"""From one upload to its records, through the pipeline in a worker process."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import partial

from ocr_sudoku import pipeline
from ocr_sudoku.batch.worker import Worker, WorkerError
from ocr_sudoku.errors import InputError, UsageError
from ocr_sudoku.inputs.limits import MAX_SECONDS_PER_PAGE
from ocr_sudoku.options import Options
from ocr_sudoku.records import to_record
from ocr_sudoku.results import Result
from ocr_sudoku.web.limits import MAX_PAGES_PER_ANSWER
from ocr_sudoku.web.preview import Preview, make_preview


@dataclass(frozen=True)
class Upload:
    """A file and what is asked of it."""

    name: str  # the client's word, only ever text
    content: bytes
    options: Options
    preview: bool


@dataclass(frozen=True)
class _PageAnswer:
    """A record, encoded in the worker so that the server's own process stays responsive."""

    json: bytes
    failure: str | None  # why to refuse the upload, if no other page is readable


def check_upload(worker: Worker, upload: Upload, is_wanted: Callable[[], bool]) -> bytes:
    """The JSON array of records. A file with no readable page raises InputError.

    A page that crashes or hangs the worker costs only its own record.
    """
    answers: list[_PageAnswer] = []
    total = 1
    while len(answers) < total and is_wanted():
        call = partial(_answer_pages, upload, len(answers) + 1)
        try:
            for item in worker.stream(call, MAX_SECONDS_PER_PAGE):
                if isinstance(item, int):
                    total = item
                    continue
                answers.append(item)
                if len(answers) < total and not is_wanted():
                    break
            break
        except WorkerError as error:
            answers.append(_encode(Result(upload.name, len(answers) + 1, "error", str(error))))
    if answers and all(answer.failure for answer in answers):
        raise InputError(f"{upload.name}: {answers[0].failure}")
    return b"[" + b",".join(answer.json for answer in answers) + b"]"


def _answer_pages(upload: Upload, first_page: int) -> Iterator[int | _PageAnswer]:
    """Runs in the worker. It yields how many records the whole answer has, and then each."""
    count = pipeline.count_pages(upload.content)
    total = 1 if upload.options.page else count
    if total > MAX_PAGES_PER_ANSWER:
        raise UsageError(
            f"{upload.name}: {count} pages are more than the {MAX_PAGES_PER_ANSWER} that one "
            "answer holds: ask for them by `page`, or use `ocr-sudoku check`"
        )
    if upload.options.corners and total > 1:
        raise UsageError(f"{upload.name}: `corners` is for one of its {count} pages: add `page`")
    yield total
    for inspection in pipeline.inspect_pages(
        upload.content, upload.options, name=upload.name, first_page=first_page
    ):
        answer = _encode(
            inspection.result, make_preview(inspection, count) if upload.preview else None
        )
        del inspection  # its pixels, before the next page is decoded
        yield answer


def _encode(result: Result, preview: Preview | None = None) -> _PageAnswer:
    record = to_record(result) | ({"preview": asdict(preview)} if preview else {})
    # A preview's page count lets its client go on to the other pages.
    has_others = preview is not None and preview.page_count >= max(2, result.page)
    failure = result.error if result.status == "error" and not has_others else None
    return _PageAnswer(json.dumps(record).encode(), failure)
