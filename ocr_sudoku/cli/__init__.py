"""The `ocr-sudoku` command."""
