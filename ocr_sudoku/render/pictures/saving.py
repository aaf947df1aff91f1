"""Write a page's annotated picture and debug folders."""

import json
from dataclasses import replace
from pathlib import Path

import cv2

from ocr_sudoku.arrays import Pixels
from ocr_sudoku.errors import InputError, describe_failure
from ocr_sudoku.inputs.files import File
from ocr_sudoku.inputs.kinds import ANNOTATED_SUFFIX, RECORD_FILE, crop_file
from ocr_sudoku.inputs.page import Page
from ocr_sudoku.inputs.saved_grids import mark_hidden
from ocr_sudoku.inputs.sources import Source
from ocr_sudoku.options import Options
from ocr_sudoku.recognition.readings import PageReading
from ocr_sudoku.render.pictures import diagnostics
from ocr_sudoku.render.pictures.annotation import annotate
from ocr_sudoku.render.pictures.canvas import scaled_photo
from ocr_sudoku.render.pictures.naming import output_stem
from ocr_sudoku.results import Result
from ocr_sudoku.results.records import to_record

# A 12 MP photo keeps its size; a larger one is reduced to save time, disk and memory.
MAX_ANNOTATED_SIDE = 4096
# Enough to see a lattice miss its lines, on a page that is saved once for each of its grids.
MAX_DEBUG_SIDE = 2048


def save_pictures(
    source: Source,
    file: File | None,
    result: Result,
    page: Page | None,
    reading: PageReading,
    options: Options,
) -> Result:
    """Write what the options ask for, and return the result with the places named."""
    stem = output_stem(source, file, page, result)
    try:
        if options.annotate_dir is not None and page:
            path = options.annotate_dir / f"{stem}{ANNOTATED_SUFFIX}"
            path.parent.mkdir(parents=True, exist_ok=True)
            _write_picture(path, annotate(page, reading, result.puzzles, MAX_ANNOTATED_SIDE))
            result = replace(result, annotated=str(path))
        if options.debug_dir is not None and result.puzzles:
            result = _save_grids(options.debug_dir, stem, result, page, reading)
        elif options.debug_dir is not None and page:
            result = _save_candidates(options.debug_dir / stem, result, page, reading)
    except OSError as error:
        place = error.filename or "the debug or annotated files"
        problem = f"cannot write {place}: {describe_failure(error)}"
        raise InputError(problem, "cannot_write") from error
    return result


def _save_grids(
    root: Path, stem: str, result: Result, page: Page | None, reading: PageReading
) -> Result:
    photo, scale = scaled_photo(page, MAX_DEBUG_SIDE) if page else (None, 1)
    puzzles = []
    for grid, puzzle in zip(reading.grids, result.puzzles, strict=True):
        folder = root / f"{stem}-g{puzzle.grid}"
        puzzles.append(replace(puzzle, debug_dir=str(folder)))
        # The record goes first: crops without it would be read with no doubt about the grid.
        _start_folder(folder, replace(result, puzzles=(puzzles[-1],)))
        if page and photo is not None and grid.crossings is not None:
            lattice = diagnostics.draw_lattice(photo, grid.crossings * scale)
            _write_picture(folder / "1-lattice.jpg", lattice)
            _write_picture(folder / "2-warped.png", diagnostics.draw_warped(page, grid.crossings))
        for cell, crop in enumerate(mark_hidden(grid.crops, grid.hidden)):
            _write_picture(folder / crop_file(cell, puzzle.layout), crop)
        sheet = diagnostics.draw_contact_sheet(grid.crops, puzzle)
        _write_picture(folder / "3-contact-sheet.png", sheet)
    return replace(result, puzzles=tuple(puzzles))


def _save_candidates(folder: Path, result: Result, page: Page, reading: PageReading) -> Result:
    result = replace(result, debug_dir=str(folder))
    _start_folder(folder, result)
    photo, scale = scaled_photo(page, MAX_DEBUG_SIDE)
    _write_picture(folder / "1-candidates.jpg", diagnostics.draw_candidates(photo, scale, reading))
    reasons = "".join(f"{line}\n" for line in diagnostics.list_rejections(reading))
    (folder / "1-candidates.txt").write_text(reasons, encoding="utf-8")
    return result


def _start_folder(folder: Path, result: Result) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    record = json.dumps(to_record(result), indent=2)
    (folder / RECORD_FILE).write_text(f"{record}\n", encoding="utf-8")


def _write_picture(path: Path, pixels: Pixels) -> None:
    # Through bytes, because `cv2.imwrite` fails on non-ASCII paths on Windows.
    path.write_bytes(cv2.imencode(path.suffix, pixels)[1].tobytes())
