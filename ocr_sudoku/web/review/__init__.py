"""The page of `ocr-sudoku review`, and its routes."""
