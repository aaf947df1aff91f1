"""A debug folder as an input: its crops, perhaps edited, and what its record says of the grid."""

import json
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from ocr_sudoku.arrays import Pixels
from ocr_sudoku.detection.cells import CROP_SIZE
from ocr_sudoku.errors import InputError, describe_failure
from ocr_sudoku.inputs.files import file_at
from ocr_sudoku.inputs.images import page_of_file
from ocr_sudoku.inputs.kinds import RECORD_FILE, crop_file, sniff_file
from ocr_sudoku.records import from_record
from ocr_sudoku.results import GridDoubt, Result


@dataclass(frozen=True)
class SavedGrid:
    """The content of a debug folder. That of a page with no grid has only the reason."""

    crops: Pixels | None  # (81, CROP_SIZE, CROP_SIZE)
    doubt: GridDoubt | None = None
    why_no_grid: str | None = None


def load_saved_grid(folder: Path) -> SavedGrid:
    """Load the crops. Doubt about the lattice cannot be seen in them, so the record gives it."""
    saved = _load_record(folder / RECORD_FILE)
    if saved and saved.status == "no_grid":
        return SavedGrid(None, why_no_grid=str(saved.error))
    crops = np.stack([_load_crop(folder / crop_file(cell)) for cell in range(81)])
    return SavedGrid(crops, saved.puzzles[0].grid_doubt if saved and saved.puzzles else None)


def _load_record(path: Path) -> Result | None:
    try:
        saved = from_record(json.loads(path.read_bytes()))
        for doubt in filter(None, (puzzle.grid_doubt for puzzle in saved.puzzles)):
            if not 0 <= doubt.chance <= 1:
                raise ValueError("the chance in grid_doubt is not between 0 and 1")
    except FileNotFoundError:
        return None
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(
            f"{path.name} is damaged ({error}): delete it to read the crops alone"
        ) from error
    return saved


def _load_crop(path: Path) -> Pixels:
    try:
        kind = sniff_file(path)
        if kind in (None, "text", "PDF"):
            raise InputError("the file is not a picture")
        crop = page_of_file(file_at(path), kind).grey(CROP_SIZE)
    except OSError as error:
        raise InputError(f"the crop {path.name}: {describe_failure(error)}") from error
    except InputError as error:
        raise InputError(f"the crop {path.name}: {error}") from error
    method = cv2.INTER_AREA if min(crop.shape) >= CROP_SIZE else cv2.INTER_CUBIC
    return cv2.resize(crop, (CROP_SIZE, CROP_SIZE), interpolation=method)
