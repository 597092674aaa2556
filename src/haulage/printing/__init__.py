"""Print-ready pages for a pack: one HTML file, for A4 or Letter."""
