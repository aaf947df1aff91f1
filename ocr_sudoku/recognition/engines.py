"""Choose an engine by name. Nothing heavy is imported until one is loaded."""

import os
import shutil
import sys
import zlib
from typing import TYPE_CHECKING

from ocr_sudoku.errors import EngineError
from ocr_sudoku.options import EngineName
from ocr_sudoku.recognition.builtin import WEIGHTS

if TYPE_CHECKING:
    from ocr_sudoku.recognition.reader import Reader


def require_engine(name: EngineName) -> None:
    """Raise `EngineError`, with the remedy, if the engine cannot run here."""
    if name == "tesseract" and shutil.which(tesseract_command()) is None:
        raise EngineError(
            "the tesseract program is not installed: run `sudo apt-get install tesseract-ocr` "
            "(Debian, Ubuntu), `brew install tesseract` (macOS) or "
            "`winget install UB-Mannheim.TesseractOCR` (Windows), or use the builtin engine"
        )


def tesseract_command() -> str:
    """The program that pytesseract will run. To choose another, a caller has to import it."""
    chooser = sys.modules.get("pytesseract.pytesseract")
    return os.fspath(chooser.tesseract_cmd) if chooser else "tesseract"


def load_reader(name: EngineName) -> "Reader":
    require_engine(name)
    if name == "tesseract":
        from ocr_sudoku.recognition.tesseract.reader import TesseractReader

        return TesseractReader()
    from ocr_sudoku.recognition.builtin.reader import BuiltinReader

    return BuiltinReader()


def model_version() -> str:
    """A checksum of the shipped weights, by which stored results say what read them."""
    weights = b"".join(path.read_bytes() for path in sorted(WEIGHTS.glob("*.onnx")))
    return f"{zlib.crc32(weights):08x}"
