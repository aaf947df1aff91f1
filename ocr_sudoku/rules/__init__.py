"""The rules of Sudoku. Nothing here imports an imaging library."""
