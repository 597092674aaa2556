"""The page for a GM's own cards: bring a sheet, see it as cards, then play or print it."""
