"""The owner's home page."""
