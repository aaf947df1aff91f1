"""Find the 9x9 meshes in a ruled rectangle of another size.

A keypad or a neighbouring puzzle adds strips of cells; the frame, a shadow or a highlighted row
takes some away. The box lines say where the puzzles are.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection.boxes import has_boxes
from ocr_sudoku.detection.edges import Edges, Ink, Survey, snap, survey
from ocr_sudoku.detection.lattice import extend, strips_of
from ocr_sudoku.detection.sides import with_curled_strip

# A grid with more rows or columns missing cannot be placed by its box lines.
MAX_MISSING = 3
# A missing strip within the picture must end at a border that shows along this share of it.
MIN_BORDER = 0.7
# A keypad stands apart: its strip is this much deeper than the grid's, gap included.
MIN_KEYPAD_STEP = 1.1
# A strip that curls into the fold of a book may be missed for being only this deep, in cells.
SQUEEZED_STRIP = 0.65


class _Window(NamedTuple):
    top: int
    left: int
    mesh: Floats
    support: float


def find_windows(pixels: Pixels, mesh: Floats, ink: Ink) -> list[Floats]:
    """The meshes, (10, 10, 2), that may each be a Sudoku, in one that is about nine strips deep."""
    rows, columns = strips_of(mesh)
    if (rows, columns) == (9, 9):
        return [mesh]
    if not 9 - MAX_MISSING <= min(rows, columns) < 9 + MAX_MISSING:
        return []
    depths = (1, SQUEEZED_STRIP) if min(rows, columns) == 8 else (1,)
    candidates = [window for depth in depths for window in _boxed_windows(pixels, mesh, ink, depth)]
    chosen: list[_Window] = []
    for window in sorted(candidates, key=lambda window: -window.support):
        if all(max(abs(window.top - c.top), abs(window.left - c.left)) >= 9 for c in chosen):
            chosen.append(window)
    if not chosen and sorted((rows, columns)) == [8, 9]:
        whole = with_curled_strip(pixels, mesh, ink)
        return [] if whole is None else [whole]
    return [window.mesh for window in chosen] or _without_keypad(mesh)


def _boxed_windows(pixels: Pixels, mesh: Floats, ink: Ink, depth: float) -> Iterator[_Window]:
    """Every place for nine strips each way that puts heavy lines round the boxes."""
    rows, columns = strips_of(mesh)
    reach = max(0, 9 - min(rows, columns))
    for _ in range(reach):
        mesh = extend(mesh, depth)
    found = survey(pixels, mesh, ink)
    threshold = found.window(reach, reach, rows, columns).threshold()
    for top, left in product(_starts(rows), _starts(columns)):
        window = found.window(top + reach, left + reach, 9, 9)
        overhangs = ((left < 0, left + 9 > columns), (top < 0, top + 9 > rows))
        if has_boxes(window) and all(
            _border_share(edges, line, threshold) >= MIN_BORDER
            for edges, overhang in zip(window.directions, overhangs, strict=True)
            for line, over in zip((0, -1), overhang, strict=True)
            if over
        ):
            yield _Window(top, left, snap(window, threshold), _support(window, threshold))


def _starts(strips: int) -> range:
    return range(min(0, strips - 9), max(0, strips - 9) + 1)


def _border_share(edges: Edges, line: int, threshold: float) -> float:
    """How much of an outer line is there, or outside the picture."""
    return float(((edges.strength[:, line] > threshold) | ~edges.visible[:, line]).mean())


def _support(window: Survey, threshold: float) -> float:
    """How many edges lie on lines. Those outside the picture may or may not."""
    return sum(e.on_line(threshold).sum() + (~e.visible).sum() / 2 for e in window.directions)


def _without_keypad(mesh: Floats) -> list[Floats]:
    """For a grid with no box lines: nine even strips, and a tenth that stands apart."""
    for axis in (0, 1):
        if mesh.shape[axis] == 11 and mesh.shape[1 - axis] == 10:
            steps = np.linalg.norm(np.diff(mesh, axis=axis), axis=2).mean(axis=1 - axis)
            first, last = steps[:2].max(), steps[-2:].max()
            if max(first, last) > MIN_KEYPAD_STEP * steps[2:-2].max():
                return [mesh.take(np.arange(10) + (first > last), axis)]
    return []
