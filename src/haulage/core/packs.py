"""Reading a game's packs: from a pack file, out of a record, or one that is built in."""

from dataclasses import dataclass, field
from importlib.resources import files
from typing import Generic, TypeVar

from pydantic.json_schema import GenerateJsonSchema

from haulage.core.files import FilePath
from haulage.core.json_files import Json, parse_json_text, read_json
from haulage.core.record import FORMAT, require_known
from haulage.core.refusal import Refusal
from haulage.core.schema import Model
from haulage.core.words import quoted

Pack = TypeVar("Pack", bound=Model)
LABELS = ("$schema", "format", "game")  # of a pack's file, and no part of the pack


class _Untitled(GenerateJsonSchema):
    """A schema generator that leaves out titles, which only repeat their keys."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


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
        return self.model.read({key: data[key] for key in data if key not in LABELS})

    def written(self, pack: Pack) -> Json:
        """A pack as a file of its own, with nothing in it that says nothing."""
        return {"format": FORMAT, "game": self.game} | pack.model_dump(
            mode="json", exclude_none=True
        )

    def schema(self) -> Json:
        """The JSON Schema of a pack's file. Only `read` can tell whether its parts agree."""
        schema = self.model.model_json_schema(schema_generator=_Untitled)
        labels = {
            "$schema": {"type": "string"},
            "format": {"const": FORMAT},
            "game": {"const": self.game},
        }
        return {
            "$schema": _Untitled.schema_dialect,
            **schema,
            "title": f"A Haulage pack for {self.game.title()}",
            "properties": labels | schema["properties"],
        }

    def load(self, path: FilePath | None = None) -> Pack:
        return self.built_in("pack.json") if path is None else self.read(read_json(path))

    def built_in(self, file: str) -> Pack:
        if file not in self._read:
            text = (files(self.package) / file).read_text("utf-8")
            self._read[file] = self.read(parse_json_text(text))
        return self._read[file]
