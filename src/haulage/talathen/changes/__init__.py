"""Changes: the one vocabulary of the GM's Adjust, cards, despair faces and talents."""
