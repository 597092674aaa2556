"""The part of the board that changes: goods, discs, vehicles, and the marks of a draft."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from haulage.core.svg import Element, element, points
from haulage.core.words import listed
from haulage.logistico.drawing import icons, targets
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.pieces import Vehicle
from haulage.logistico.state import Position

ROW_WIDTH = 138  # A longer row shrinks to fit, so that pieces never overlap.
GOOD_WIDTH, GOOD_DROP = 37, -4
VEHICLE_WIDTH, VEHICLE_DROP, BOAT_DROP = 52, 34, 14
BOAT_WIDTH = 66


def draw_tokens(layout: Layout, position: Position, cards: Sequence[str] = ()) -> Element:
    return element(
        "g",
        *(token for area in layout.pack.map.areas for token in _area(layout, position, area)),
        *_vehicles(layout, position),
        *(_flag(layout, area) for area in cards),
        class_="tokens",
    )


def draw_route(layout: Layout, places: Sequence[str]) -> Element:
    return element("polyline", points=points(layout.at[place] for place in places), class_="route")


def draw_price(layout: Layout, place: str, price: str) -> Element:
    """What it costs to get to a place."""
    x, y = layout.at[place]
    x, y = (x - 48, y + BOAT_DROP) if place in layout.pack.map.seas else (x - 56, y - 4)
    return icons.placed(
        element("circle", r=15),
        element("text", price, y=6),
        x=x,
        y=y,
        class_="price",
        data_target=targets.place(place),
    )


def _area(layout: Layout, position: Position, area: str) -> Iterator[Element]:
    name = layout.pack.board.name(area)
    pieces = [
        _piece(icons.crate(colour), f"A {colour} good at {name}", targets.good(area, colour))
        for colour in position.goods.get(area, ())
    ]
    if wanted := position.demands.get(area):
        pieces.append(_piece(icons.disc(wanted), f"{name} wants {wanted}", targets.demand(area)))
    return _row(layout, area, pieces, GOOD_WIDTH, GOOD_DROP)


def _vehicles(layout: Layout, position: Position) -> Iterator[Element]:
    parked: defaultdict[str, list[Element]] = defaultdict(list)
    for vehicle in Vehicle:
        for seat, player in enumerate(position.players):
            if place := player.places.get(vehicle):
                cargo = player.cargo[vehicle]
                shape = icons.vehicle(vehicle, seat, cargo)
                if position.due == (seat, vehicle):
                    shape = element("g", element("circle", r=28, class_="due"), shape)
                title = f"{player.name}'s {vehicle}, carrying {listed(cargo)}"
                parked[place].append(_piece(shape, title, targets.vehicle(seat, vehicle)))
    for place, pieces in parked.items():
        afloat = place in layout.pack.map.seas
        width, drop = (BOAT_WIDTH, BOAT_DROP) if afloat else (VEHICLE_WIDTH, VEHICLE_DROP)
        yield from _row(layout, place, pieces, width, drop)


def _flag(layout: Layout, area: str) -> Element:
    x, y = layout.at[area]
    title = element("title", "You hold this area's bonus card")
    return icons.placed(
        title, icons.bonus_flag(), x=x + 44, y=y - 6, data_target=targets.demand(area)
    )


def _piece(shape: Element, title: str, target: str) -> Element:
    return element("g", element("title", title), shape, data_target=target)


def _row(
    layout: Layout, place: str, pieces: list[Element], width: float, drop: float
) -> Iterator[Element]:
    x, y = layout.at[place]
    for index, piece in enumerate(pieces):
        scale = min(1, ROW_WIDTH / (width * len(pieces)))
        shift = (index - (len(pieces) - 1) / 2) * width * scale
        yield icons.placed(piece, x=x + shift, y=y + drop, scale=scale)
