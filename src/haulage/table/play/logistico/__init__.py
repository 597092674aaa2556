"""Logistico as a table hosts it."""
