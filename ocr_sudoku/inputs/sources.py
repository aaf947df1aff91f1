"""Open any source as a document of numbered pages.

Each decoder is imported only when its kind is met, so a text board loads no imaging library.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeGuard

from ocr_sudoku.errors import InputError
from ocr_sudoku.inputs import limits
from ocr_sudoku.inputs.encoding import decode_text
from ocr_sudoku.inputs.files import File, file_at
from ocr_sudoku.inputs.kinds import HEAD_BYTES, PICTURE_EXTENSIONS, is_debug_folder, sniff

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from ocr_sudoku.inputs.page import Page
    from ocr_sudoku.inputs.saved_grids import SavedGrid

Source: TypeAlias = "str | os.PathLike[str] | bytes | bytearray | memoryview | Image | NDArray[Any]"
# A string is a board of 81 characters.
Content: TypeAlias = "Page | SavedGrid | str"

NOT_SUPPORTED = "not an image, a PDF or a text board"


@dataclass(frozen=True)
class Document:
    """An open input. `load` takes a page number, and raises InputError for that page alone."""

    holds: Literal["pictures", "boards", "crops"]
    page_count: int
    load: Callable[[int], Content]
    file: File | None = None


def name_of(source: Source) -> str:
    """What a record calls a source."""
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    if isinstance(source, bytes | bytearray | memoryview):
        return "<bytes>"
    if _is_instance(source, "PIL.Image", "Image"):
        return "<image>"
    return "<array>" if _is_instance(source, "numpy", "ndarray") else f"<{type(source).__name__}>"


def is_one_source(value: Any) -> TypeGuard[Source]:  # noqa: ANN401
    """Whether this is a source, and not a collection such as a list or a stack of pictures."""
    if _is_instance(value, "numpy", "ndarray"):
        return bool(value.ndim == 2 or (value.ndim == 3 and value.shape[2] <= 4))
    is_file = isinstance(value, str | os.PathLike | bytes | bytearray | memoryview)
    return is_file or _is_instance(value, "PIL.Image", "Image")


@contextmanager
def open_document(source: Source) -> Iterator[Document]:
    """Open a source, or raise InputError or OSError. Loaded pages outlive the document."""
    with ExitStack() as cleanup:
        if isinstance(source, str | os.PathLike):
            if not os.fspath(source):
                raise InputError("no such file: the name is empty")
            path = Path(os.fsdecode(source))
            yield _open_folder(path) if os.path.isdir(path) else _open_file(file_at(path), cleanup)
        elif isinstance(source, bytes | bytearray | memoryview):
            content = bytes(source)
            yield _open_file(File(content, len(content)), cleanup)
        else:
            yield _open_object(source)


def _open_folder(folder: Path) -> Document:
    if not is_debug_folder(folder):
        raise InputError("this is a folder, and not a debug folder of crops")
    from ocr_sudoku.inputs.saved_grids import load_saved_grid

    return Document("crops", 1, lambda _: load_saved_grid(folder))


def _open_file(file: File, cleanup: ExitStack) -> Document:
    limits.check_bytes(file.size, limits.MAX_FILE_BYTES, "any file")
    head = file.read(HEAD_BYTES)
    if not head:
        raise InputError("the file is empty")
    kind = sniff(head)
    if kind is None:
        raise InputError(NOT_SUPPORTED)
    if kind == "text":
        return _open_text(file)
    if kind == "PDF":
        from ocr_sudoku.inputs.pdf import PdfPage, count_pdf_pages

        return Document("pictures", count_pdf_pages(file), lambda n: PdfPage(file, n), file)
    if kind == "TIFF":
        from ocr_sudoku.inputs.tiff import TiffPages

        pages = TiffPages(cleanup.enter_context(file.open()))
        return Document("pictures", len(pages), pages.page, file)

    def load(_: int) -> Content:
        from ocr_sudoku.inputs.images import page_of_file

        return page_of_file(file, kind)

    return Document("pictures", 1, load, file)


def _open_text(file: File) -> Document:
    from ocr_sudoku.inputs.text_boards import parse_boards
    from ocr_sudoku.inputs.text_cells import Malformed

    limits.check_bytes(file.size, limits.MAX_TEXT_BYTES, "text")
    text = decode_text(file.read())
    # A row of a JSON array costs as much as a line.
    if max(map(text.count, "\n\r]")) > limits.MAX_TEXT_LINES:
        raise InputError(f"the file is too long: the limit is {limits.MAX_TEXT_LINES:,} lines")
    boards = parse_boards(text)
    if not boards:
        raise InputError(NOT_SUPPORTED if text.strip() else "the file is empty but for white space")
    if all(isinstance(board, Malformed) for board in boards):
        if isinstance(file.content, Path) and file.content.suffix.lower() in PICTURE_EXTENSIONS:
            raise InputError(NOT_SUPPORTED)  # such as the error page of a failed download
        del boards[1:]  # Perhaps it is no Sudoku file at all: one complaint is enough.

    def load(number: int) -> Content:
        board = boards[number - 1]
        if isinstance(board, Malformed):
            raise InputError(f"line {board.line}: {board.problem}")
        return board

    return Document("boards", len(boards), load, file)


def _open_object(source: Any) -> Document:  # noqa: ANN401
    if _is_instance(source, "PIL.Image", "Image"):
        from ocr_sudoku.inputs.images import page_of_image

        return Document("pictures", 1, lambda _: page_of_image(source))
    if _is_instance(source, "numpy", "ndarray"):
        from ocr_sudoku.inputs.images import page_of_array

        return Document("pictures", 1, lambda _: page_of_array(source))
    raise InputError(f"a source is a path, bytes, a PIL image or an array, not {name_of(source)}")


def _is_instance(value: object, module: str, name: str) -> bool:
    """`isinstance` without the import: no instance exists before its module is loaded."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))
