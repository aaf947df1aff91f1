"""From file to verdict in a warm process, beside the floor and the textbook recipe."""

import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from time import perf_counter
from typing import TypeVar

import cv2
import numpy as np

import ocr_sudoku
from benchmarking.stages import time_stages
from benchmarking.targets import Target, print_table
from benchmarking.textbook import read_by_textbook
from labelled import labelled_pictures
from ocr_sudoku.inputs.kinds import sniff_file

Value = TypeVar("Value")


@dataclass(frozen=True)
class Timing:
    """One reader on one picture."""

    seconds: float
    boards: tuple[str, ...] = ()


def measure_folder(
    folder: Path, repeats: int, limit: int | None, textbook_limit: int | None
) -> list[Target]:
    """Print the folder's tables. The textbook recipe stops after so many grids."""
    pixels = pictures_in(folder, limit)
    name, paths = folder.resolve().name, list(pixels)
    timings = {path: _time_floor_and_product(path, repeats) for path in paths}
    floor, product = ({path: timings[path][side] for path in paths} for side in (0, 1))
    textbook = _time_textbook(paths, textbook_limit)
    found = {path: timing for path, timing in textbook.items() if timing.boards}
    same = {path: product[path] for path in found}

    labels = dict(labelled_pictures(folder))
    readers = {
        "ocr-sudoku": product,
        "textbook": textbook,
        "textbook, where it finds a grid": found,
        "ocr-sudoku, on those pictures": same,
    }
    rows = [["floor: cv2.imread", len(floor), *_spread(_seconds(floor)), ""]] + [
        [reader, len(times), *_spread(_seconds(times)), _exact(times, labels)]
        for reader, times in readers.items()
        if times
    ]
    title = f"{name}: median {median(pixels.values()) / 1e6:.1f} MP"
    print_table(title, ["reader", "pictures", "median ms", "p95 ms", "boards exact"], rows)
    _print_stages(name, paths)

    typical = median(_seconds(product))
    print(f"\nmedian / floor: {typical / median(_seconds(floor)):.2f}")
    tail = float(np.percentile(_seconds(product), 95))
    targets = [Target(f"{name}: p95 / median", tail / typical, "at most", 3)]
    if found:
        lead = median(_seconds(found)) / median(_seconds(same))
        targets.append(Target(f"{name}: textbook / ocr-sudoku", lead, "at least", 150))
    return targets


def measure_gridless(folder: Path, repeats: int) -> list[Target]:
    """Print how long it takes to give up on each picture."""
    rows: list[list[object]] = []
    targets = []
    for path in pictures_in(folder, None):
        floor, product = _time_floor_and_product(path, repeats)
        rows.append([path.name, _ms(floor.seconds), _ms(product.seconds), len(product.boards)])
        ratio = product.seconds / floor.seconds
        targets.append(Target(f"{path.stem} at 12 MP: time / floor", ratio, "at most", 5))
    print_table("No grid at 12 MP", ["picture", "floor ms", "ocr-sudoku ms", "grids found"], rows)
    return targets


def measure_crowding(lone: Path, crowded: Path, repeats: int) -> list[Target]:
    """Print the time for each grid of a page of one, and of a page of many."""
    timings = [_time_floor_and_product(path, repeats)[1] for path in (lone, crowded)]
    each = [timing.seconds / len(timing.boards) for timing in timings]
    rows: list[list[object]] = [
        [len(timing.boards), _ms(seconds)] for timing, seconds in zip(timings, each, strict=True)
    ]
    print_table("Scanned pages", ["grids", "ms a grid"], rows)
    return [Target("a grid among many / a grid alone", each[1] / each[0], "at most", 1)]


def pictures_in(folder: Path, limit: int | None) -> dict[Path, int]:
    """The files that the floor can decode too, with their numbers of pixels."""
    pixels: dict[Path, int] = {}
    for path in sorted(folder.iterdir()):
        if len(pixels) == limit:
            break
        if path.is_file() and sniff_file(path) not in (None, "text"):
            image = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
            if image is None:
                print(f"{path}: left out, because cv2.imread cannot read it")
            else:
                pixels[path] = image.size
    if not pixels:
        raise SystemExit(f"{folder}: no pictures")
    return pixels


def _timed(function: Callable[[str], Value], path: Path) -> tuple[float, Value]:
    start = perf_counter()
    value = function(str(path))
    return perf_counter() - start, value


def _time_floor_and_product(path: Path, repeats: int) -> tuple[Timing, Timing]:
    """In turns, so that a busy moment slows both. The first check loads code and is not timed."""
    results = ocr_sudoku.check(path)
    if results[0].status == "error":
        raise SystemExit(f"{path}: {results[0].error}")
    runs = [
        (_timed(cv2.imread, path)[0], _timed(ocr_sudoku.check, path)[0]) for _ in range(repeats)
    ]
    floor, product = map(median, zip(*runs, strict=True))
    boards = tuple(puzzle.board for result in results for puzzle in result.puzzles)
    return Timing(floor), Timing(product, boards)


def _time_textbook(paths: Sequence[Path], limit: int | None) -> dict[Path, Timing]:
    timings: dict[Path, Timing] = {}
    if limit != 0 and not shutil.which("tesseract"):
        print("\nThe textbook recipe is left out: tesseract is not on PATH.")
        return timings
    for path in paths:
        if sum(bool(timing.boards) for timing in timings.values()) == limit:
            break
        seconds, board = _timed(read_by_textbook, path)
        timings[path] = Timing(seconds, (board,) if board else ())
    return timings


def _print_stages(name: str, paths: Sequence[Path]) -> None:
    runs = [time_stages(path) for path in paths]
    stages = {stage: [run[stage] for run in runs] for stage in runs[0]}
    total = sum(map(mean, stages.values()))
    rows: list[list[object]] = [
        [stage, *_spread(times), f"{mean(times) / total:.0%}"] for stage, times in stages.items()
    ]
    print_table(f"{name}: by stage", ["stage", "median ms", "p95 ms", "share of all time"], rows)


def _exact(timings: dict[Path, Timing], labels: dict[Path, list[str]]) -> str:
    labelled = [(Counter(labels[p]), Counter(t.boards)) for p, t in timings.items() if p in labels]
    right = sum((truth & read).total() for truth, read in labelled)
    return f"{right} of {sum(truth.total() for truth, _ in labelled)}" if labelled else "no labels"


def _seconds(timings: dict[Path, Timing]) -> list[float]:
    return [timing.seconds for timing in timings.values()]


def _spread(seconds: Sequence[float]) -> tuple[str, str]:
    return _ms(median(seconds)), _ms(float(np.percentile(seconds, 95)))


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.2f}"
