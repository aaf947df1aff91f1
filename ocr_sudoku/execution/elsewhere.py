"""Run tasks on a caller's executor, whose workers may have another working directory."""

import os
from collections.abc import Generator, Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ocr_sudoku.execution.running import run_tasks
from ocr_sudoku.execution.tasks import Checked, Settings, Task
from ocr_sudoku.options import Options


def run_elsewhere(
    items: Iterable[Task | Checked], options: Options, executor: Executor, window: int
) -> Generator[Checked, None, None]:
    """As `run_tasks`. Workers get absolute folders, and results name them as the caller did."""
    debug, annotate = options.debug_dir, options.annotate_dir
    sent = replace(
        options, debug_dir=debug and debug.absolute(), annotate_dir=annotate and annotate.absolute()
    )
    pages: Generator[Checked, None, None] = run_tasks(items, Settings(sent), executor, window)
    with closing(pages):
        for checked in pages:
            result = checked.result
            puzzles = (replace(p, debug_dir=_within(debug, p.debug_dir)) for p in result.puzzles)
            result = replace(
                result,
                puzzles=tuple(puzzles),
                debug_dir=_within(debug, result.debug_dir),
                annotated=_within(annotate, result.annotated),
            )
            yield replace(checked, result=result)


def _within(folder: Path | None, path: str | None) -> str | None:
    return str(folder / os.path.basename(path)) if folder and path else path
