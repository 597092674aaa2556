"""A view, or any part of one, as JSON. Pools and rolls are in their notation."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from enum import StrEnum
from functools import cache
from typing import Any

from haulage.core.schema import Model
from haulage.dice.pool import Pool
from haulage.dice.symbols import Roll
from haulage.talathen.state import Edge


def view_json(value: Any) -> Any:
    write = _writer(value.__class__)
    return write(value) if write else value


@cache  # A view has a thousand values, of a few types.
def _writer(kind: type) -> Callable[[Any], object] | None:
    if issubclass(kind, Pool | Roll | StrEnum):
        return str
    if issubclass(kind, Model):
        return Model.written
    if is_dataclass(kind):
        names = [field.name for field in fields(kind)]
        return lambda value: {name: view_json(getattr(value, name)) for name in names}
    if kind is Edge:
        return lambda edge: view_json(edge._asdict())
    if issubclass(kind, Mapping):
        return lambda value: {str(key): view_json(each) for key, each in value.items()}
    if issubclass(kind, tuple):
        return lambda value: [view_json(each) for each in value]
    return None
