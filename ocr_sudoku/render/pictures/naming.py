"""Name an input's output files.

The name follows from the input alone. So workers and runs need not agree on anything to keep two
`scan.jpg` apart, and a second run writes the same names as the first.
"""

import hashlib
import os
import re
from pathlib import Path

from ocr_sudoku.inputs.files import File
from ocr_sudoku.inputs.page import Page
from ocr_sudoku.inputs.sources import Source
from ocr_sudoku.results import Result

# Enough to recognise, and within every file system's limit even at four bytes a character.
MAX_NAME_LENGTH = 48
# With 48 bits, 10,000 inputs of one name collide once in five million runs.
DIGEST_BYTES = 6
# Both ends of a file cover all of a photo, and spare reading a whole book for each page.
SAMPLE_BYTES = 4 * 2**20


def output_stem(source: Source, file: File | None, page: Page | None, result: Result) -> str:
    """Such as `scan-1f0c9a7e55b2-p1`, from the input's name, place and content, and the page."""
    digest = hashlib.blake2b(digest_size=DIGEST_BYTES)
    if isinstance(source, str | os.PathLike):
        path = Path(os.fsdecode(source))
        digest.update(os.fsencode(path.parent.resolve() / path.name))
    if file and isinstance(file.content, bytes):
        digest.update(file.content)
    elif file:
        digest.update(b"%d" % file.size + file.read(SAMPLE_BYTES) + file.tail(SAMPLE_BYTES))
    elif page:
        digest.update(b"%d %d" % page.size + page.grey(max(page.size)).tobytes())
    name = re.sub(r"[^\w-]+", "_", Path(result.source).stem)[:MAX_NAME_LENGTH].strip("_-")
    return f"{name or 'input'}-{digest.hexdigest()}-p{result.page}"
