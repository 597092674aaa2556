"""Working out what a pack does not draw: points from links, and coasts and borders from points.

NumPy and Shapely are slow to import, so other packages import this one only when they need it.
"""
