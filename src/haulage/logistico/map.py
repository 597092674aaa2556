"""A map as a pack writes it: places and the links between them (L1 to L4)."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from haulage.core.faults import MOST_FAULTS_SHOWN, Fault
from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_NAME, Model, plain_name, repeats, require_none
from haulage.core.words import quoted, suggestion

MOST_AREAS = 500
MOST_SEAS = 500
MOST_ISLANDS = 500
MOST_LINKS = 5000  # of each kind


def _typeable(place: str) -> str:
    if any(char.isspace() or char == "," for char in place):
        raise Refusal(f"The id {quoted(place)} has a space or a comma, so no move could name it.")
    return plain_name(place)


def id_for(name: str) -> str:
    """An id that reads like the name, and that a move can hold."""
    return "-".join(name.lower().replace(",", " ").split())[:LONGEST_NAME]


PlaceId = Annotated[str, AfterValidator(_typeable)]
Pairs = Annotated[tuple[tuple[PlaceId, PlaceId], ...], Field(max_length=MOST_LINKS)]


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
        if len(self.islands) > MOST_ISLANDS:
            raise Refusal(f"A map has at most {MOST_ISLANDS} islands.")
        require_none([*self._place_faults(), *self._link_faults()])
        return self

    def _place_faults(self) -> Iterator[Fault | str]:
        for place in repeats(place.casefold() for place in self.areas + self.seas):
            yield f"Two places have the id {quoted(place)}; letter case does not tell them apart."
        if not self.airfields:
            yield "There is no airfield, so the planes have nowhere to stand."
        strays = (airfield for airfield in self.airfields if airfield not in self.island_of)
        for earlier, airfield in enumerate(strays):
            advice = _advice(airfield, self.areas, earlier)
            yield Fault.at("airfields", f"{quoted(airfield)} is not an area.{advice}")
        for airfield in repeats(self.airfields):
            yield Fault.at("airfields", f"{quoted(airfield)} stands here twice.")
        for area in repeats(area for area, _ in self.cards):
            yield f"Two cards name {quoted(area)} (rule L4)."

    def _link_faults(self) -> Iterator[Fault]:
        area, sea = ("an area", set(self.areas)), ("a sea space", set(self.seas))
        faults = count()
        for key, pairs, ends in (
            ("roads", self.roads, (area, area)),
            ("highways", self.highways, (area, area)),
            ("lanes", self.lanes, (sea, sea)),
            ("shores", self.shores, (sea, area)),
            ("cards", self.cards, (area, sea)),
        ):
            for index, pair in enumerate(pairs):
                if pair[0] == pair[1]:
                    yield Fault((key, index), f"This joins {quoted(pair[0])} to itself.")
                for place, (kind, known) in zip(pair, ends, strict=True):
                    if place not in known:
                        advice = _advice(place, known, next(faults))
                        reason = f"This names {quoted(place)} where {kind} belongs.{advice}"
                        yield Fault((key, index), reason)


def _advice(place: str, known: Iterable[str], earlier_faults: int) -> str:
    """A "did you mean", only for the faults that will be shown, since it is slow to find."""
    return suggestion(place, known) if earlier_faults < MOST_FAULTS_SHOWN else ""
