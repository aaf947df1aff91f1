"""The rules of Sudoku: a grid's layout, and the validator."""
