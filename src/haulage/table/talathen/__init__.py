"""Talathen at the web table."""
