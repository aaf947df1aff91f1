"""Refuse flags that do not fit together, or that would destroy a file, before any work is done."""

import os
from argparse import Namespace
from itertools import islice
from pathlib import Path

from ocr_sudoku.batch.corrections_file import corrections_beside
from ocr_sudoku.batch.discovery import STDIN_ARGUMENT, Discovery
from ocr_sudoku.batch.stored import JSONL_OPENING
from ocr_sudoku.batch.writing import backups_of
from ocr_sudoku.errors import UsageError, describe_failure
from ocr_sudoku.execution.tasks import Task
from ocr_sudoku.inputs import kinds
from ocr_sudoku.options import Options
from ocr_sudoku.render.report import OPENING

FORMAT_OF_EXTENSION = {
    "": "text",
    ".txt": "text",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".sdm": "line",
    ".line": "line",
}
RESUMABLE_FORMATS = ("jsonl", "csv")
READABLE_FORMATS = (*RESUMABLE_FORMATS, "json")  # by review, audit and export


def format_of(arguments: Namespace) -> str:
    """The format that was asked for, or that the extension of `--output` implies."""
    extension = arguments.output.suffix.lower() if arguments.output else ""
    name: str | None = arguments.format or FORMAT_OF_EXTENSION.get(extension)
    if name is None:
        known = ", ".join(filter(None, FORMAT_OF_EXTENSION))
        raise UsageError(f"{arguments.output}: add --format, or end the name in one of {known}")
    return name


def outputs_of(arguments: Namespace) -> list[Path]:
    """The files that the run writes."""
    return [path for path in (arguments.output, arguments.report) if path]


def files_of(arguments: Namespace) -> list[Path]:
    """The files that belong to the run, and so are no input even if a shell's `*` names them."""
    output = arguments.output
    beside = [corrections_beside(output), *backups_of(output)] if output and output.name else []
    return [*outputs_of(arguments), *filter(None, [arguments.corrections]), *beside]


def check_usage(arguments: Namespace, options: Options) -> None:
    """Raise UsageError for the first thing that is wrong."""
    if arguments.paths.count(STDIN_ARGUMENT) > 1:
        raise UsageError("stdin can be read only once, so give - only once")
    if options.only_problems and not (options.debug_dir or options.annotate_dir):
        raise UsageError("--only-problems limits --debug-dir and --annotate: add one of them")
    if options.fixes or options.corners:
        found = Discovery(files_of(arguments), read_pipes=False).expand_arguments(arguments.paths)
        if len(list(islice(found, 2))) > 1:
            flag = "--fix" if options.fixes else "--corners"
            raise UsageError(f"{flag} is for one grid, and there are several inputs")
    if len({os.path.realpath(path) for path in outputs_of(arguments)}) < len(outputs_of(arguments)):
        raise UsageError("--output and --report name the same file")
    corrections = arguments.corrections and os.path.realpath(arguments.corrections)
    for path in outputs_of(arguments):
        if os.path.realpath(path) == corrections:
            raise UsageError(f"{path} holds the corrections, which results never replace")
        _protect_inputs(path, arguments)
    if arguments.resume:
        _check_resume(arguments)
    if not arguments.overwrite:
        _protect_results(arguments)
    for folder in filter(None, (options.debug_dir, options.annotate_dir)):
        _check_folder(folder)


def _check_resume(arguments: Namespace) -> None:
    if not arguments.output:
        raise UsageError("--resume needs the results file: add --output FILE")
    if format_of(arguments) not in RESUMABLE_FORMATS:
        raise UsageError(f"--resume needs jsonl or csv, and the format is {format_of(arguments)}")
    if arguments.output.exists() and not arguments.output.is_file():
        raise UsageError(f"{arguments.output}: --resume needs a regular file")


def _protect_inputs(output: Path, arguments: Namespace) -> None:
    # A shell's `scans/*` also names the results of the last run, which are no input.
    if not output.is_file() or _is_our_results(output):
        return
    status = output.stat()
    for item in Discovery(read_pipes=False).expand_arguments(arguments.paths):
        if isinstance(item, Task) and _is_same_file(item, status):
            raise UsageError(f"{output} is an input, and an input is never overwritten")
    if kinds.sniff_file(output) not in (None, "text"):
        raise UsageError(f"{output} is a picture or a PDF, which results never replace")


def _is_same_file(task: Task, status: os.stat_result) -> bool:
    try:
        if isinstance(task.source, Path):
            return os.path.samestat(task.source.stat(), status)
        return os.path.samestat(os.stat(task.name if os.path.exists(task.name) else 0), status)
    except OSError:
        return False


def _is_our_results(path: Path) -> bool:
    from ocr_sudoku.batch.results_reader import is_table  # only a run with an output needs it

    head = _head(path)
    return _is_our_report(path) or head.startswith(JSONL_OPENING) or is_table(head)


def _is_our_report(path: Path) -> bool:
    return _head(path).startswith(OPENING.encode())


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(kinds.HEAD_BYTES)
    except OSError as error:
        raise UsageError(f"{path}: {describe_failure(error)}") from error


def _protect_results(arguments: Namespace) -> None:
    output, report = arguments.output, arguments.report
    if _has_content(output) and not arguments.resume:
        can_resume = format_of(arguments) in RESUMABLE_FORMATS
        resume = "--resume to go on with it, or " if can_resume else ""
        raise UsageError(f"{output} already exists: add {resume}--overwrite to replace it")
    if _has_content(report) and not arguments.resume:
        raise UsageError(f"{report} already exists: add --overwrite to replace it")
    if _has_content(report) and not _is_our_report(report):
        raise UsageError(f"{report} already exists and is not a report: choose another name")


def _has_content(path: Path | None) -> bool:
    return path is not None and path.is_file() and path.stat().st_size > 0


def _check_folder(folder: Path) -> None:
    """Otherwise every input of a batch would be read, only to fail in the same way."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise UsageError(f"{folder}: cannot be written: {nearest} is not a writable folder")
