"""A finished pack as a draft again."""

from haulage.logistico.chart import Chart, IslandChart, PlaceChart
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.pack import Pack
from haulage.table.logistico.editor.draft import KINDS, MapDraft


def draft_of(pack: Pack) -> MapDraft:
    map, chart = pack.map, _chart(pack)
    keys = {place: key for key, place in enumerate(map.areas + map.seas)}
    island_keys = {island: key for key, island in enumerate(map.islands)}
    cards, airfields = dict(map.cards), set(map.airfields)
    places = [
        {
            "key": key,
            "id": place,
            "name": pack.board.name(place),
            "at": chart.places[place].at,
            "outline": chart.places[place].outline,
            "island": island_keys.get(map.island_of.get(place, "")),
            "airfield": place in airfields,
            "card": keys.get(cards.get(place, "")),
        }
        for place, key in keys.items()
    ]
    islands = [
        {"key": key, "id": isle, "name": pack.island_name(isle), "at": c.at, "outline": c.coast}
        for isle, key in island_keys.items()
        for c in [chart.islands.get(isle, IslandChart())]
    ]
    # A pair that is listed twice is one link, and of the later kind (L3).
    links = {
        frozenset(pair): {"kind": kind, "ends": [keys[end] for end in pair]}
        for kind in KINDS
        for pair in getattr(map, kind)
    }
    return MapDraft.read(
        {
            "name": pack.name,
            "about": pack.about,
            "size": chart.size,
            "islands": islands,
            "places": places,
            "links": list(links.values()),
            "rules": pack.rules.written(),
            "keep_photo": bool(chart.photo),
        }
    )


def _chart(pack: Pack) -> Chart:
    """The pack's chart, if that has every place on its canvas; else one as a table lays it out."""
    chart = pack.drawing
    at = chart.points(pack.map.areas + pack.map.seas)
    if at and chart.size and not chart.off_the_canvas():
        return chart
    layout = lay_out(pack)
    places = {place: PlaceChart(at=point) for place, point in layout.at.items()}
    return Chart(size=layout.size, places=places)
