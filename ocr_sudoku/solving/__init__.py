"""Finding a board's solutions."""
