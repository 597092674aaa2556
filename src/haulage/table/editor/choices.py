"""The maps that a menu offers: a built-in one by its key, or `fresh SIZE [SEED]`."""

import re

from haulage.core.chance import Chance
from haulage.logistico.game import built_in_map
from haulage.logistico.pack import Pack

SEEDS = 1_000_000


def chosen_map(choice: str) -> Pack:
    if not (fresh := re.fullmatch(r"fresh (\w+)(?: ([0-9]{1,9}))?", choice)):
        return built_in_map(choice)
    from haulage.logistico.generator import generate  # It is slow to import.

    size, seed = fresh.groups()
    return generate(int(seed) if seed else Chance.seeded(None).below(SEEDS), size)
