"""Measure speed and size, and print each figure beside its target.

The parts:
  reading   file to verdict and by stage, beside the floor (cv2.imread) and the textbook recipe
  release   file to verdict, in turns with the first release (needs the git history)
  gridless  12 MP of text, of graph paper and of noise
  crowded   a scanned page of 48 grids, beside a page of one
  command   start-up and peak memory of a whole command, on the first folder's first picture
  install   the size of the base install
  batch     the rate by jobs, on copies of the first folder's pictures

All but `batch` run on one core. A folder needs no labels; with a NAME.txt beside each picture,
exact boards are counted. Run it on an idle machine. The exit code is 1 if a target is missed.
"""

import argparse
import os
import platform
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from ocr_sudoku.execution.cores import ONE_THREAD, limit_opencv_threads, usable_cores

os.environ.update(ONE_THREAD)  # NumPy and OpenCV read this as they load

import cv2

from benchmark_batch import measure_rates
from benchmarking import photos
from benchmarking.command import measure_commands
from benchmarking.install import measure_install
from benchmarking.one_core import pinned_to_one_core
from benchmarking.reading import measure_crowding, measure_folder, measure_gridless, pictures_in
from benchmarking.rival import measure_against
from benchmarking.targets import Target, print_targets

PARTS = ("reading", "release", "gridless", "crowded", "command", "install", "batch")
FIRST_RELEASE = "a451286"
# The time of a photo this large is mostly its decoding, so it need only be no slower.
LARGE_PIXELS = 6e6
GENERATED = {"generated-640x480": (photos.SMALL, 20), "generated-8MP": (photos.LARGE, 4)}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("folders", type=Path, nargs="*", help="folders of pictures (default: generated photos)")
    add("--only", choices=PARTS, action="append", help="run this part alone; repeatable")
    add("--limit", type=int, metavar="N", help="use the first N pictures of each folder")
    add("--textbook", type=int, metavar="N", help="stop the slow baseline at N grids a folder")
    add("--repeats", type=int, default=5, help="each time is the median of this many runs")
    add("--batch-images", type=int, default=1000, metavar="N", help="images for the batch rate")
    add("--jobs", type=int, nargs="+", default=(), help="job counts to time besides 1 and 2")
    add("--seed", type=int, default=0, help="of the generated pictures")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    if min(arguments.repeats, arguments.batch_images) < 1:
        parser.error("--repeats and --batch-images are at least 1")
    return arguments


def generate_folders(scratch: Path, limit: int | None, seed: int) -> list[Path]:
    for name, (size, count) in GENERATED.items():
        photos.write_photos(scratch / name, size, min(count, limit or count), seed)
    return [scratch / name for name in GENERATED]


def measure(arguments: argparse.Namespace, scratch: Path) -> list[Target]:
    parts, repeats, limit = arguments.only or PARTS, arguments.repeats, arguments.limit
    folders = arguments.folders
    if not folders and {"reading", "release", "command", "batch"}.intersection(parts):
        folders = generate_folders(scratch, limit, arguments.seed)

    targets = []
    with pinned_to_one_core():
        if "reading" in parts:
            for folder in folders:
                targets += measure_folder(folder, repeats, limit, arguments.textbook)
        if "release" in parts:
            shares = {}
            for folder in folders:
                pixels = pictures_in(folder, limit)
                is_large = median(pixels.values()) >= LARGE_PIXELS
                shares[folder.resolve().name] = list(pixels), 1 if is_large else 0.7
            targets += measure_against(FIRST_RELEASE, shares, repeats)
        if "crowded" in parts:
            pages = (photos.write_scan(scratch / f"{n}.jpg", n, arguments.seed) for n in (1, 48))
            targets += measure_crowding(*pages, repeats)
        if "gridless" in parts:
            photos.write_gridless(scratch / "gridless", photos.HUGE, arguments.seed)
            targets += measure_gridless(scratch / "gridless", repeats)
        if "command" in parts:
            (first,) = pictures_in(folders[0], 1)
            targets += measure_commands(first, repeats)
    if "install" in parts:
        targets += measure_install()
    if "batch" in parts:
        pictures = list(pictures_in(folders[0], limit))
        targets += measure_rates(pictures, arguments.batch_images, arguments.jobs)
    return targets


def main() -> int:
    arguments = parse_arguments()
    limit_opencv_threads()
    print(
        f"{platform.system()} {platform.machine()}, {usable_cores()} usable cores, "
        f"Python {platform.python_version()}, OpenCV {cv2.__version__}"
    )
    with TemporaryDirectory() as scratch:
        return print_targets(measure(arguments, Path(scratch)))


if __name__ == "__main__":
    sys.exit(main())
