"""Logistico in the lab: what is measured in a game, and what a report makes of it."""
