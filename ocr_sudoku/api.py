"""The Python entry point for one input."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike

from ocr_sudoku.inputs.sources import Source
from ocr_sudoku.options import EngineName, options_from_keywords
from ocr_sudoku.pipeline import check_pages
from ocr_sudoku.results import Result


def check(
    source: Source,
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
) -> list[Result]:
    """Read and judge every Sudoku in a source, and return one result a page.

    The source is a path, the bytes of a file, a PIL image, or an array of shape (h, w) or
    (h, w, 3 or 4) in RGB(A) order. One that cannot be read gives a result with the status
    `error`; only options that make no sense raise, as UsageError.

    The keywords are the flags of `ocr-sudoku check`. `fixes` looks like `{"r3c5": "7"}`, and
    `corners` is four (x, y) pairs that go round the grid.
    """
    options = options_from_keywords(
        engine=engine,
        all_grids=all_grids,
        solve=solve,
        page=page,
        grid=grid,
        fixes=fixes,
        corners=corners,
        debug_dir=debug_dir,
        annotate_dir=annotate_dir,
        only_problems=only_problems,
    )
    return list(check_pages(source, options))
