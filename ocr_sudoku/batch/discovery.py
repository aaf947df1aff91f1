"""From the paths that the user gave to the inputs that they stand for, lazily and in order."""

import glob
import os
import re
import stat
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path, PurePath
from typing import BinaryIO

from ocr_sudoku.errors import InputError, describe_failure
from ocr_sudoku.execution.tasks import Checked, Task
from ocr_sudoku.inputs import kinds
from ocr_sudoku.inputs.files import read_pipe, status_of
from ocr_sudoku.pipeline import error_result

STDIN_ARGUMENT = "-"
STDIN_NAME = "<stdin>"
# An empty file of this name marks the folder of a report's thumbnails.
THUMBNAILS_MARKER = ".ocr-sudoku-thumbnails"

UNRELATED, HIDDEN, OWN, REPEATED = "unrelated", "hidden", "written by ocr-sudoku", "linked twice"

Found = Iterator[Task | Checked]  # An input that cannot even be listed is a result already.


class Discovery:
    """One pass over the inputs. `skipped` counts what was passed over, by reason.

    `outputs` are files of this run, which are never inputs. With `read_pipes` off, nothing is
    consumed, so the pass can be made again.
    """

    def __init__(self, outputs: Collection[Path] = (), read_pipes: bool = True) -> None:
        self.skipped: Counter[str] = Counter()
        self._outputs = {os.path.realpath(path) for path in outputs}
        self._output_names = {path.name for path in outputs}
        self._read_pipes = read_pipes

    def expand_arguments(self, arguments: Iterable[str]) -> Found:
        """As `expand`, for each argument of the command, where `-` is stdin."""
        for argument in arguments:
            if argument == STDIN_ARGUMENT:
                yield self._pipe(STDIN_NAME, _open_stdin)
            else:
                yield from self.expand(argument)

    def expand(self, path: str) -> Found:
        """The inputs in a file, folder or pattern. Finding none is a failure."""
        if not os.path.lexists(path) and _is_pattern(path):
            found, nothing = self._matches(path), "no file matches this pattern"
        elif self._is_output(path):
            self.skipped[OWN] += 1
            return
        else:
            found, nothing = self._named(path), "the folder holds no pictures, PDFs or Sudoku files"
        own_before = self.skipped[OWN]
        first = next(found, None)
        if not first and self.skipped[OWN] > own_before:
            nothing += ", apart from outputs of ocr-sudoku, which are read only if named"
        yield first or _failed(path, InputError(nothing, "not_found"))
        yield from found

    def _named(self, path: str) -> Found:
        if os.path.isdir(path) and not kinds.is_debug_folder(Path(path)):
            yield from self._walk(path, kinds.is_input_in_folder)
        else:
            yield self._input(path, may_be_pipe=True)

    def _matches(self, pattern: str) -> Found:
        parts = PurePath(pattern).parts
        if "**" not in parts:
            for path in sorted(glob.glob(pattern), key=natural_order):
                if self._is_output(path) or kinds.is_own_picture(Path(path)):
                    self.skipped[OWN] += 1
                else:
                    yield from self._named(path)
            return

        # The `**` of glob follows link loops, so ours is a walk.
        above, below = parts[: parts.index("**")], parts[parts.index("**") + 1 :]
        tail = PurePath(*below or ["*"])

        def is_wanted(path: Path) -> bool:
            asked_for = bool(tail.suffix.strip(".*")) and not kinds.is_own_picture(path)
            return path.match(str(tail)) and (asked_for or kinds.is_input_in_folder(path))

        for root in sorted(glob.glob(str(PurePath(*above))), key=natural_order):
            if os.path.isdir(root):
                yield from self._walk(root if above else "", is_wanted)

    def _walk(self, root: str, is_wanted: Callable[[Path], bool]) -> Found:
        # A link to a folder above the root would lead the walk over the rest of the disk.
        visited = {str(parent) for parent in Path(os.path.realpath(root)).parents}
        levels: list[Iterator[str]] = [iter([root])]
        while levels:
            path = next(levels[-1], None)
            if path is None:
                levels.pop()
            elif path != root and (reason := self._reason_to_skip(path, is_wanted)):
                self.skipped[reason] += 1
            elif not os.path.isdir(path or os.curdir):
                yield self._input(path, may_be_pipe=False)
            elif (real := os.path.realpath(path)) in visited:
                self.skipped[REPEATED] += 1
            else:
                visited.add(real)
                try:
                    levels.append(_children(path))
                except OSError as error:
                    problem = f"the folder cannot be listed: {describe_failure(error)}"
                    yield _failed(path, InputError(problem, "unreadable"))

    def _reason_to_skip(self, name: str, is_wanted: Callable[[Path], bool]) -> str | None:
        path = Path(name)
        if path.name.startswith(".") or _is_hidden_on_windows(name):
            return HIDDEN
        if self._is_output(name) or kinds.is_own_picture(path):
            return OWN
        if os.path.isdir(name):
            return OWN if kinds.is_debug_folder(path) else None
        return None if is_wanted(path) else UNRELATED

    def _is_output(self, path: str) -> bool:
        if os.path.basename(path) in self._output_names and os.path.realpath(path) in self._outputs:
            return True
        return bool(path) and os.path.lexists(os.path.join(path, THUMBNAILS_MARKER))

    def _input(self, path: str, may_be_pipe: bool) -> Task | Checked:
        try:
            status = status_of(path)
            if stat.S_ISDIR(status.st_mode):
                # Editing a saved crop does not change its folder's time.
                files = [file.stat() for file in Path(path).iterdir()]
                latest = max((file.st_mtime_ns for file in files), default=0)
                return Task(path, Path(path), sum(file.st_size for file in files), str(latest))
        except (OSError, InputError) as error:
            return _failed(path, error)
        # A worker has descriptors of its own, so these names would mean another file there.
        is_descriptor = path.startswith(("/dev/stdin", "/dev/fd/", "/proc/self/"))
        if stat.S_ISREG(status.st_mode) and not is_descriptor:
            return Task(path, Path(path), status.st_size, str(status.st_mtime_ns))
        if may_be_pipe and (stat.S_ISFIFO(status.st_mode) or is_descriptor):
            return self._pipe(path, lambda: open(path, "rb"))
        return _failed(path, InputError("not a regular file", "unsupported"))

    def _pipe(self, name: str, open_pipe: Callable[[], BinaryIO]) -> Task | Checked:
        if not self._read_pipes:
            return Task(name, b"")
        try:
            with open_pipe() as pipe:
                data = read_pipe(pipe)
        except (OSError, InputError) as error:
            return _failed(name, error)
        return Task(name, data, len(data), f"crc{zlib.crc32(data):08x}")


def kind_of(task: Task) -> kinds.Kind | None:
    """What a discovered input is, by its content; None for a folder or an unreadable file."""
    if isinstance(task.source, bytes):
        return kinds.sniff(task.source)
    try:
        return kinds.sniff_file(task.source) if isinstance(task.source, Path) else None
    except OSError:
        return None


def natural_order(name: str) -> tuple[list[str | int], str]:
    """A sort key that puts `scan2` before `scan10`, and `b` between `A` and `C`."""
    pieces = re.split(r"([0-9]+)", name.casefold())
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], name


def _children(folder: str) -> Iterator[str]:
    names = sorted(os.listdir(folder or os.curdir), key=natural_order)
    return (os.path.join(folder, name) for name in names)


def _is_pattern(path: str) -> bool:
    return any(character in path for character in "*?[")


def _is_hidden_on_windows(path: str) -> bool:
    if sys.platform == "win32":
        try:
            return bool(os.lstat(path).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)
        except OSError:
            return False
    return False


def _open_stdin() -> BinaryIO:
    if sys.stdin is None:
        raise OSError(0, "stdin is closed")
    return sys.stdin.buffer


def _failed(name: str, error: Exception) -> Checked:
    return Checked(error_result(name, 1, error))
