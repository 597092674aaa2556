"""Logistico's pages."""
