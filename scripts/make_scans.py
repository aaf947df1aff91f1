"""Write a labelled folder of generated scans, for scripts/evaluate.py.

Puzzle-book pages with 1 to 48 grids and whole newspaper pages with one small grid, at 150 to
600 dpi, skewed, in grey or 1 bit, some with halftone. Beside each picture, NAME.txt holds one
line per grid in reading order. The same seed and installed typefaces give the same files.
"""

import argparse
from pathlib import Path

import numpy as np

from scans.layouts import A4, A5, LETTER, TABLOID, print_book_page, print_newspaper_page, random_gap
from scans.scanner import Mode, scan_sheet
from scans.sheet import Sheet

DPI_SHARES = {150: 0.25, 200: 0.25, 300: 0.3, 400: 0.1, 600: 0.1}
MODE_SHARES: dict[Mode, float] = {"grey": 0.6, "1bit": 0.33, "dithered": 0.07}
# Pages take these in turn, so that a small folder has every kind. 0 is a newspaper page.
GRIDS_ON_PAGE = (1, 0, 12, 2, 4, 6, 0, 9, 3, 20, 8, 0, 5, 30, 7, 48)


def make_scan(folder: Path, seed: int, number: int) -> Path:
    """Write one scan and its label. It does not depend on the scans before it."""
    rng = np.random.default_rng([seed, number])
    grids = GRIDS_ON_PAGE[number % len(GRIDS_ON_PAGE)]
    dpi = int(rng.choice(list(DPI_SHARES), p=list(DPI_SHARES.values())))
    mode = list(MODE_SHARES)[rng.choice(len(MODE_SHARES), p=list(MODE_SHARES.values()))]
    screen_lpi = int(rng.integers(65, 110)) if not grids or rng.random() < 0.7 else None

    if grids:
        papers = (A4, LETTER, A5) if grids <= 4 else (A4, LETTER)
        sheet = Sheet(*papers[rng.integers(len(papers))], dpi, screen_lpi)
        boards = print_book_page(rng, sheet, grids, random_gap(rng))
    else:
        sheet = Sheet(*TABLOID, dpi, screen_lpi)
        boards = print_newspaper_page(rng, sheet)

    kind = f"book{grids}" if grids else "newspaper"
    stem = folder / f"{number:04}-{kind}-{dpi}dpi-{mode}"
    stem.with_suffix(".txt").write_text("".join(f"{board}\n" for board in boards))
    return scan_sheet(rng, sheet, mode, stem)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder to write")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    for number in range(arguments.count):
        print(make_scan(arguments.out, arguments.seed, number), flush=True)


if __name__ == "__main__":
    main()
