"""A map in the making, as the editor holds it. Unlike a pack, it may be incomplete."""

from collections.abc import Iterable
from functools import cached_property
from itertools import count
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_NAME, Model
from haulage.logistico.chart import Length, Outline, Point
from haulage.logistico.map import MOST_AREAS, MOST_ISLANDS, MOST_LINKS, MOST_SEAS, id_for
from haulage.logistico.pack import Pack
from haulage.logistico.rules import Rules
from haulage.table.logistico.editor.faults import read_draft

Kind = Literal["roads", "highways", "lanes", "shores"]
KINDS: tuple[Kind, ...] = ("roads", "highways", "lanes", "shores")
Ends = tuple[int, int]


class Named(Model):
    key: int  # It stays the same when the name changes.
    name: str
    id: str | None = None  # as an opened pack had it
    outline: Outline = ()  # likewise, until the map changes


class Island(Named):
    at: Point | None = None


class Place(Named):
    at: Point
    island: int | None = None  # A sea space has none.
    airfield: bool = False
    card: int | None = None  # the sea space that this area's card names


class Link(Model):
    kind: Kind
    ends: Ends  # A shore's sea space comes first.


class MapDraft(Model):
    name: str = "My map"
    about: str = ""
    size: tuple[Length, Length] = (1600, 1120)
    islands: Annotated[tuple[Island, ...], Field(max_length=MOST_ISLANDS)] = ()
    places: Annotated[tuple[Place, ...], Field(max_length=MOST_AREAS + MOST_SEAS)] = ()
    links: Annotated[tuple[Link, ...], Field(max_length=len(KINDS) * MOST_LINKS)] = ()
    declined: tuple[Ends, ...] = ()  # links not to suggest again
    rules: Json = Field(default_factory=Rules().written)
    photo: str | None = None  # the browser's name for the photo that is traced
    keep_photo: bool = False

    @cached_property
    def ids(self) -> dict[int, str]:
        return _ids(self.places)

    @cached_property
    def island_of(self) -> dict[str, str]:
        islands = _ids(self.islands)
        return {self.ids[p.key]: islands[p.island] for p in self.places if p.island is not None}

    def pack(self, photo: str | None = None) -> Pack:
        ids, island_ids = self.ids, _ids(self.islands)
        islands: dict[str, list[str]] = {}
        for area, island in self.island_of.items():
            islands.setdefault(island, []).append(area)
        map = {
            "islands": islands,
            "airfields": [ids[place.key] for place in self.places if place.airfield],
            "seas": [ids[place.key] for place in self.places if place.island is None],
            "cards": [(ids[p.key], ids[p.card]) for p in self.places if p.card is not None],
        } | {
            kind: [[ids[end] for end in link.ends] for link in self.links if link.kind == kind]
            for kind in KINDS
        }
        drawing = {
            "size": self.size,
            "photo": photo if self.keep_photo else None,
            "islands": {
                island_ids[isle.key]: {"name": _name(isle), "at": isle.at, "coast": isle.outline}
                for isle in self.islands
                if island_ids[isle.key] in islands
            },
            "places": {
                ids[place.key]: {"name": _name(place), "at": place.at, "outline": place.outline}
                for place in self.places
            },
        }
        name = self.name.strip() or "Unnamed map"
        return read_draft(
            {"name": name, "about": self.about, "map": map, "rules": self.rules, "drawing": drawing}
        )

    @model_validator(mode="after")
    def _refer_only_to_its_own(self) -> Self:
        places = {None, *(place.key for place in self.places)}
        islands = {None, *(island.key for island in self.islands)}
        if not (
            len(places) > len(self.places)
            and all(place.island in islands and place.card in places for place in self.places)
            and all(places.issuperset(link.ends) for link in self.links)
        ):
            raise Refusal("The draft refers to a place or an island that it does not have.")
        return self


def _name(thing: Named) -> str:
    return " ".join(thing.name.split()) or "Unnamed"


def _ids(things: Iterable[Named]) -> dict[int, str]:
    """Made from the names, and numbered where two would be alike."""
    ids: dict[int, str] = {}
    taken: set[str] = set()
    for thing in things:
        wanted = id = thing.id or id_for(_name(thing)) or "unnamed"
        numbers = count(2)
        while id.casefold() in taken:
            id = f"{wanted[: LONGEST_NAME - 5]}-{next(numbers)}"
        ids[thing.key] = id
        taken.add(id.casefold())
    return ids
