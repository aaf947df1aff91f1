"""Apart from the application, so that a worker does not load the web framework for it."""

import json
from dataclasses import asdict

from ocr_sudoku.pipeline import Inspection
from ocr_sudoku.web.preview import make_preview


def encode_preview(inspection: Inspection) -> bytes:
    return json.dumps(asdict(make_preview(inspection, page_count=1))).encode()
