"""A GM's own cards: bring a sheet, see it as cards, keep it as a deck, and play or print it."""
