"""The GM's editor of cards, worlds and talents, which opens over the board."""
