"""Read a grid's layout from its picture: boxes or regions, diagonals, and cages with sums."""
