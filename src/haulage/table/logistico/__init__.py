"""Logistico at the web table."""
