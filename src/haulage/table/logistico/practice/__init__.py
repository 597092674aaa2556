"""Finding the best turn of a position: puzzles, and second tries from a review."""
