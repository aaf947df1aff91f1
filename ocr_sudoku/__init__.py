"""Read a Sudoku from a picture, and say whether it is legal."""
