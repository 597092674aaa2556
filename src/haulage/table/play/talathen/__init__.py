"""Talathen as a table hosts it."""
