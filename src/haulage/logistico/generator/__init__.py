"""A fresh archipelago from a seed. It is slow to import, as `cartography` is."""

from haulage.logistico.generator.archipelago import SIZES, generate

__all__ = ["SIZES", "generate"]
