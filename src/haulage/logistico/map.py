"""A map as a pack writes it: places and the links between them (L1 to L4)."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from haulage.core.refusal import Refusal
from haulage.core.schema import Model, plain_name, repeats, require_none
from haulage.core.words import quoted

MOST_AREAS = 500
MOST_SEAS = 500


def _typeable(place: str) -> str:
    if any(char.isspace() or char == "," for char in place):
        raise Refusal(f"The id {quoted(place)} has a space or a comma, so no move could name it.")
    return plain_name(place)


PlaceId = Annotated[str, AfterValidator(_typeable)]
Pairs = tuple[tuple[PlaceId, PlaceId], ...]


class Map(Model):
    islands: dict[Annotated[str, AfterValidator(plain_name)], tuple[PlaceId, ...]]
    airfields: tuple[PlaceId, ...]
    seas: tuple[PlaceId, ...] = ()
    roads: Pairs = ()
    highways: Pairs = ()
    lanes: Pairs = ()
    shores: Pairs = ()  # sea, area
    cards: Pairs = ()  # area, sea

    @cached_property
    def areas(self) -> tuple[str, ...]:
        return tuple(area for areas in self.islands.values() for area in areas)

    @cached_property
    def island_of(self) -> dict[str, str]:
        return {area: island for island, areas in self.islands.items() for area in areas}

    @model_validator(mode="after")
    def _hold_together(self) -> Self:
        if len(self.areas) > MOST_AREAS or len(self.seas) > MOST_SEAS:
            raise Refusal(f"A map has at most {MOST_AREAS} areas and {MOST_SEAS} sea spaces.")
        require_none([*self._place_faults(), *self._link_faults()])
        return self

    def _place_faults(self) -> Iterator[str]:
        for place in repeats(place.casefold() for place in self.areas + self.seas):
            yield f"Two places have the id {quoted(place)}; letter case does not tell them apart."
        if not self.airfields:
            yield "There is no airfield, so the planes have nowhere to stand."
        for airfield in self.airfields:
            if airfield not in self.island_of:
                yield f"airfields names {quoted(airfield)}, which is not an area."
        for airfield in repeats(self.airfields):
            yield f"airfields names {quoted(airfield)} twice."
        for area in repeats(area for area, _ in self.cards):
            yield f"Two cards name {quoted(area)} (rule L4)."

    def _link_faults(self) -> Iterator[str]:
        area, sea = ("an area", set(self.areas)), ("a sea space", set(self.seas))
        for key, pairs, ends in (
            ("roads", self.roads, (area, area)),
            ("highways", self.highways, (area, area)),
            ("lanes", self.lanes, (sea, sea)),
            ("shores", self.shores, (sea, area)),
            ("cards", self.cards, (area, sea)),
        ):
            for index, pair in enumerate(pairs):
                if pair[0] == pair[1]:
                    yield f"{key}[{index}] joins {quoted(pair[0])} to itself."
                for place, (kind, known) in zip(pair, ends, strict=True):
                    if place not in known:
                        yield f"{key}[{index}] names {quoted(place)} where {kind} belongs."
