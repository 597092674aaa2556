"""The part of the board that changes: goods, discs, vehicles, and the marks of a draft."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from haulage.core.svg import Element, element, points
from haulage.core.words import listed
from haulage.logistico.drawing import icons, targets
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.pieces import Vehicle
from haulage.logistico.state import Position

ROW_WIDTH = 138  # A longer row shrinks to fit, so that pieces never overlap.
GOOD_WIDTH, GOOD_DROP = 37, -4
VEHICLE_WIDTH, VEHICLE_DROP = 54, 34
BOAT_DROP = 14


def draw_tokens(
    layout: Layout,
    position: Position,
    cards: Sequence[str],
    prices: Mapping[str, str] | None = None,
) -> Element:
    """`prices` says what it costs to get to each place."""
    return element(
        "g",
        *(token for area in layout.pack.map.areas for token in _area(layout, position, area)),
        *_vehicles(layout, position, prices or {}),
        *(_flag(layout, area) for area in cards),
        class_="tokens",
    )


def draw_route(layout: Layout, places: Sequence[str]) -> Element:
    """A boat's route is masked to the water, since a straight line may cut across land."""
    legs = sorted({tuple(sorted(leg)) for leg in pairwise(places)})
    lines = (element("polyline", points=points(layout.at[end] for end in leg)) for leg in legs)
    afloat = places[0] in layout.pack.map.seas
    return element("g", *lines, class_="route", mask="url(#water)" if afloat else None)


def _area(layout: Layout, position: Position, area: str) -> Iterator[Element]:
    name = layout.pack.board.name(area)
    pieces = [
        _piece(icons.crate(colour), f"A {colour} good at {name}", targets.good(area, colour))
        for colour in position.goods.get(area, ())
    ]
    if wanted := position.demands.get(area):
        pieces.append(_piece(icons.disc(wanted), f"{name} wants {wanted}", targets.demand(area)))
    return _row(layout, area, pieces, GOOD_WIDTH, GOOD_DROP)


def _vehicles(layout: Layout, position: Position, prices: Mapping[str, str]) -> Iterator[Element]:
    parked: defaultdict[str, list[Element]] = defaultdict(list)
    # A price stands in the row where the vehicle would, so that it stays inside its place.
    for stop, price in prices.items():
        title = f"Go to {layout.pack.board.name(stop)}"
        parked[stop].append(_piece(icons.price(price), title, targets.place(stop)))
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
        drop = BOAT_DROP if place in layout.pack.map.seas else VEHICLE_DROP
        yield from _row(layout, place, pieces, VEHICLE_WIDTH, drop)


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
