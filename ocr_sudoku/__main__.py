"""`python -m ocr_sudoku`."""

import sys

from ocr_sudoku.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
