"""Seeded generators of Sudoku pictures, for training, samples, tests and stress runs."""
