"""Reading a game's packs: from a pack file, out of a record, or one that is built in."""

from dataclasses import dataclass, field
from importlib.resources import files
from typing import Generic, TypeVar

from haulage.core.files import FilePath, Json, parse_json, read_json
from haulage.core.record import FORMAT, require_known
from haulage.core.refusal import Refusal
from haulage.core.schema import Model
from haulage.core.words import quoted

Pack = TypeVar("Pack", bound=Model)


@dataclass(frozen=True)
class PackReader(Generic[Pack]):
    model: type[Pack]
    game: str
    package: str  # which holds the built-in packs
    _read: dict[str, Pack] = field(default_factory=dict)

    def read(self, data: Json) -> Pack:
        require_known(data, "format", FORMAT)
        if data.get("game", self.game) != self.game:
            raise Refusal(f"This file is for {quoted(str(data['game']))}, not for {self.game}.")
        if "pack" in data:
            return self.model.read(data["pack"], "pack")
        return self.model.read({key: data[key] for key in data if key not in ("format", "game")})

    def load(self, path: FilePath | None = None) -> Pack:
        return self.built_in("pack.json") if path is None else self.read(read_json(path))

    def built_in(self, file: str) -> Pack:
        if file not in self._read:
            self._read[file] = self.read(parse_json((files(self.package) / file).read_bytes()))
        return self._read[file]
