"""The switchable rulings, as a form offers them."""

from typing import NamedTuple

from haulage.core.json_files import Json
from haulage.talathen.rules import Rulings


class Offered(NamedTuple):
    description: str
    default: object
    settings: list[object]


def _settings(schema: Json) -> list[object]:
    if schema["type"] == "boolean":
        return [False, True]
    return list(schema.get("enum") or range(schema["minimum"], schema["maximum"] + 1))


RULINGS = {
    name: Offered(schema["description"], schema["default"], _settings(schema))
    for name, schema in Rulings.model_json_schema()["properties"].items()
}
