"""Talathen's pages."""
