"""The choices that change how one input is checked."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from os import PathLike
from pathlib import Path
from typing import Literal, get_args

from ocr_sudoku.errors import UsageError
from ocr_sudoku.rules.board import VALUES, cell_index, cell_name

EngineName = Literal["builtin", "tesseract"]
Point = tuple[float, float]

# In square pixels: three corners of a grid whose cells are two pixels wide.
MIN_CORNER_TRIANGLE = 18 * 18 / 2
# Far beyond any picture that is accepted; it also shuts out infinity and NaN.
MAX_COORDINATE = 1e7


@dataclass(frozen=True)
class Options:
    """Plain values only, so that they can travel to a worker. Nonsense raises UsageError."""

    engine: EngineName = "builtin"
    all_grids: bool = False
    solve: bool = False
    page: int | None = None
    grid: int | None = None
    fixes: tuple[tuple[str, str], ...] = ()  # (cell name, value), as `parse_fix` gives them
    corners: tuple[Point, ...] | None = None
    debug_dir: Path | None = None
    annotate_dir: Path | None = None
    only_problems: bool = False

    def __post_init__(self) -> None:
        if self.engine not in get_args(EngineName):
            known = " and ".join(get_args(EngineName))
            raise UsageError(f"there is no engine {self.engine!r}: the engines are {known}")
        for name, number in ("page", self.page), ("grid", self.grid):
            if number is not None and (not isinstance(number, int) or number < 1):
                raise UsageError(f"there is no {name} {number!r}: {name}s are numbered from 1")
        if self.corners is not None:
            _check_corners(self.corners)
            if self.grid not in (None, 1):
                raise UsageError(f"--corners places one grid, so there is no --grid {self.grid}")


def options_from_keywords(
    *,
    engine: EngineName = "builtin",
    all_grids: bool = False,
    solve: bool = False,
    page: int | None = None,
    grid: int | None = None,
    fixes: Mapping[str, str | int] | None = None,
    corners: Iterable[Sequence[float]] | None = None,
    debug_dir: str | PathLike[str] | None = None,
    annotate_dir: str | PathLike[str] | None = None,
    only_problems: bool = False,
) -> Options:
    """Options from the looser values that the Python API accepts."""
    try:
        points = None if corners is None else tuple((float(x), float(y)) for x, y in corners)
    except (TypeError, ValueError):
        raise UsageError("corners are four (x, y) pairs of numbers") from None
    return Options(
        engine=engine,
        all_grids=all_grids,
        solve=solve,
        page=page,
        grid=grid,
        fixes=tuple(parse_fix(f"{name}={value}") for name, value in (fixes or {}).items()),
        corners=points,
        debug_dir=None if debug_dir is None else Path(debug_dir),
        annotate_dir=None if annotate_dir is None else Path(annotate_dir),
        only_problems=only_problems,
    )


def parse_fix(text: str) -> tuple[str, str]:
    """`r3c5=7` as (cell name, value). `.` and `0` empty the cell."""
    name, _, value = (part.strip() for part in text.partition("="))
    value = "." if value == "0" else value
    try:
        index = cell_index(name)
    except ValueError as error:
        raise UsageError(f"the fix {text!r} should look like r3c5=7: {error}") from None
    if value not in VALUES:
        raise UsageError(f"the fix {text!r} should look like r3c5=7, or r3c5=. to empty the cell")
    return cell_name(index), value


def parse_corners(text: str) -> tuple[Point, ...]:
    """`X,Y,X,Y,X,Y,X,Y` as four points. Brackets are ignored, so a record's `corners` will do."""
    try:
        numbers = [float(number) for number in re.findall(r"[^\s,()\[\]]+", text)]
    except ValueError:
        numbers = []
    if len(numbers) != 8:
        raise UsageError(f"corners are eight numbers, X,Y,X,Y,X,Y,X,Y, and {text!r} is not")
    corners = tuple(zip(numbers[::2], numbers[1::2], strict=True))
    _check_corners(corners)
    return corners


def _check_corners(corners: Sequence[Point]) -> None:
    if len(corners) != 4 or not all(abs(v) < MAX_COORDINATE for point in corners for v in point):
        raise UsageError("corners are four points, in the pixels of the picture")
    if any(abs(_area(*three)) < MIN_CORNER_TRIANGLE for three in combinations(corners, 3)):
        raise UsageError("the corners are too close together, or three of them are in line")
    if len({_area(*(corners[(i + k) % 4] for k in range(3))) > 0 for i in range(4)}) > 1:
        raise UsageError("the corners must go round the grid in order, clockwise or the other way")


def _area(a: Point, b: Point, c: Point) -> float:
    """A triangle's area, signed by the way that it turns."""
    return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2
