"""A pack's drawing data: names for people, and shapes. No rule depends on it."""

from typing import Annotated

from pydantic import Field

from haulage.core.schema import Model, Name

Coordinate = Annotated[float, Field(strict=True, ge=-100_000, le=100_000)]
Point = tuple[Coordinate, Coordinate]
Outline = Annotated[tuple[Point, ...], Field(max_length=5000)]
Length = Annotated[float, Field(strict=True, ge=1, le=100_000)]


class PlaceChart(Model):
    name: Name | None = None
    at: Point | None = None
    outline: Outline = ()


class IslandChart(Model):
    name: Name | None = None
    at: Point | None = None  # where its name is written
    coast: Outline = ()


class Chart(Model):
    size: tuple[Length, Length] | None = None
    islands: dict[str, IslandChart] = Field(default_factory=dict)
    places: dict[str, PlaceChart] = Field(default_factory=dict)
