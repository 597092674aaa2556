"""The map that a form has chosen: a built-in one, a fresh one, or a file."""

import re

from pydantic import BaseModel

from haulage.core.chance import Chance
from haulage.core.json_files import Json, parse_json_text
from haulage.logistico.game import built_in_map, read_pack
from haulage.logistico.pack import Pack

SEEDS = 1_000_000


class MapChoice(BaseModel):
    map: str = ""  # a built-in one's key, or `fresh SIZE [SEED]`
    pack: str | None = None  # or else the text of a file
    rules: Json = {}

    def chosen(self) -> Pack:
        pack = _named(self.map) if self.pack is None else read_pack(parse_json_text(self.pack))
        return pack.with_rules(self.rules) if self.rules else pack


def _named(choice: str) -> Pack:
    if not (fresh := re.fullmatch(r"fresh (\w+)(?: ([0-9]{1,9}))?", choice)):
        return built_in_map(choice)
    from haulage.logistico.generator import generate  # It is slow to import.

    size, seed = fresh.groups()
    return generate(int(seed) if seed else Chance.seeded(None).below(SEEDS), size)
