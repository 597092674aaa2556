"""Whether an economy is too generous or too tight."""
