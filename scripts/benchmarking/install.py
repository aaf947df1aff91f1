"""The size of the base install, from the files of the packages in this environment."""

from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import ocr_sudoku
from benchmarking.targets import Target, print_table

PROJECT = "ocr-sudoku"


def measure_install() -> list[Target]:
    """Print the megabytes of the project and of all that it requires, without extras."""
    sizes: dict[str, float] = {}
    waiting = [PROJECT]
    while waiting:
        name = waiting.pop()
        if name in sizes:
            continue
        package = distribution(name)
        files = {Path(file.locate()) for file in package.files or ()}
        if name == PROJECT:  # an editable install lists none of its own files
            files.update(Path(ocr_sudoku.__file__).parent.rglob("*"))
        sizes[name] = sum(file.stat().st_size for file in files if file.is_file()) / 1e6
        waiting += [
            canonicalize_name(required.name)
            for required in map(Requirement, package.requires or ())
            if not required.marker or required.marker.evaluate({"extra": ""})
        ]
    largest_first = sorted(sizes, key=sizes.__getitem__, reverse=True)
    print_table("Base install", ["package", "MB"], [[n, f"{sizes[n]:.1f}"] for n in largest_first])
    return [Target("base install, MB", sum(sizes.values()), "under", 400)]
