"""What the editor shows of a draft: its faults, its coasts, and links and cards to suggest."""

from collections.abc import Iterator, Mapping
from itertools import islice

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.logistico.cartography import atlas, coasts, linking, regions, spacing
from haulage.logistico.cartography.regions import Pair
from haulage.logistico.chart import Point
from haulage.logistico.checks import Concern, concerns, refused_deals
from haulage.logistico.drawing.geometry import path
from haulage.table.logistico.editor.draft import MapDraft
from haulage.table.logistico.editor.faults import why_no_game

CARDS = 26  # L4


def review(draft: MapDraft) -> Json:
    keys = {id: key for key, id in draft.ids.items()}
    found = _findings(draft, keys)
    if not draft.places:
        return found | {"ground": None, "links": [], "cards": []}
    given = {draft.ids[place.key]: place.at for place in draft.places}
    (left, top), scale, size, at = spacing.spread(given, draft.island_of)
    land = coasts.raise_land(at, draft.island_of, size)
    seas = {sea: at[sea] for sea in at if sea not in draft.island_of}
    parts = land.areas | coasts.flood(land, seas, size)
    outlines = atlas.outlines(parts)
    links = _links(draft, at, regions.neighbours(parts))
    decided = {frozenset(ends) for ends in (*draft.declined, *(link.ends for link in draft.links))}
    return found | {
        "ground": {
            "transform": f"translate({left} {top}) scale({1 / scale})",
            "shapes": {keys[place]: path([ring], closed=True) for place, ring in outlines.items()},
        },
        "links": [
            {"kind": kind, "ends": (keys[one], keys[other])}
            for kind, pairs in links._asdict().items()
            for one, other in pairs
            if frozenset((keys[one], keys[other])) not in decided
        ],
        "cards": [(keys[area], keys[sea]) for area, sea in _cards(draft, seas, at)],
    }


def _findings(draft: MapDraft, keys: Mapping[str, int]) -> Json:
    """With a fault there is no pack. With `no_game` there is one, which nobody can play."""
    nothing: Json = {"faults": [], "no_game": None, "warnings": []}
    if not draft.island_of:
        return nothing | {"faults": ["The map has no area yet."]}
    try:
        pack = draft.pack()
    except Refusal as refusal:
        return nothing | {"faults": str(refusal).splitlines()}
    no_game = why_no_game(pack)
    said = {str(refusal) for refusal in refused_deals(pack).values()} if no_game else set()
    found = (
        concerns(pack, lambda place: quoted(pack.board.name(place)))
        if draft.links
        else [Concern("No place is linked yet.")]  # Every place would have a warning of its own.
    )
    warnings = [
        {"text": text, "places": [keys[place] for place in places]}
        for text, places in found
        if text not in said
    ]
    return nothing | {"no_game": no_game, "warnings": warnings}


def _links(draft: MapDraft, at: Mapping[str, Point], neighbours: list[Pair]) -> linking.Links:
    """Bridges that are built count first, and those that were declined do not count."""
    ids, island_of = draft.ids, draft.island_of
    declined = {frozenset(ids.get(end) for end in ends) for ends in draft.declined}
    built = [pair for pair in _pairs(draft, "highways") if island_of.keys() >= set(pair)]
    possible = [
        pair for pair in linking.crossings(at, island_of) if frozenset(pair) not in declined
    ]
    bridges = list(linking.fewest_bridges(built + possible, island_of))
    airfields = [ids[p.key] for p in draft.places if p.airfield and p.island is not None]
    return linking.link_up(neighbours, island_of, bridges, airfields)


def _cards(draft: MapDraft, seas: Mapping[str, Point], at: Mapping[str, Point]) -> Iterator[Pair]:
    """The cards to suggest: as many more as make up the box's number."""
    islands: dict[int, list[str]] = {}
    for place in draft.places:
        if place.island is not None and place.card is None:
            islands.setdefault(place.island, []).append(draft.ids[place.key])
    lacking = max(CARDS - sum(place.card is not None for place in draft.places), 0)
    areas = islice(linking.island_by_island(islands.values()), lacking)
    return linking.cards_for(areas, _pairs(draft, "shores"), seas, at)


def _pairs(draft: MapDraft, kind: str) -> list[Pair]:
    ends = (link.ends for link in draft.links if link.kind == kind)
    return [(draft.ids[one], draft.ids[other]) for one, other in ends]
