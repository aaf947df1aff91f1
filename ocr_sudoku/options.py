"""The choices that change how one input is checked."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

EngineName = Literal["builtin", "tesseract"]


@dataclass(frozen=True)
class Options:
    """Plain values only, so that they can travel to a worker."""

    engine: EngineName = "builtin"
    all_grids: bool = False
    solve: bool = False
    page: int | None = None
    grid: int | None = None
    fixes: tuple[tuple[str, str], ...] = ()  # (cell name, value)
    corners: tuple[tuple[float, float], ...] | None = None
    debug_dir: Path | None = None
    annotate_dir: Path | None = None
    only_problems: bool = False
