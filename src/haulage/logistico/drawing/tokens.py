"""The part of the board that changes: goods, discs, flags, vehicles and price tags."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from haulage.core.svg import Element, element
from haulage.core.words import listed
from haulage.logistico.drawing import icons, rooms, targets
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.pieces import Vehicle
from haulage.logistico.state import Position


class Token(NamedTuple):
    slot: rooms.Slot
    drawn: Element | None


def draw_tokens(
    layout: Layout,
    position: Position,
    cards: Sequence[str],
    prices: Mapping[str, str] | None = None,
    barred: Collection[str] = (),
) -> Element:
    """`prices` says what it costs to get to each place; one may pass the `barred`, but not stop."""
    map = layout.pack.map
    stock = {area: list(_stock(position, area, area in cards)) for area in map.areas}
    parked: defaultdict[str, list[Token]] = defaultdict(list)
    for place, vehicle in _vehicles(position):
        parked[place].append(vehicle)
    for place, price in (prices or {}).items():
        parked[place].append(_price_tag(position, place, price, place in barred))
    placed = (
        token
        for place, room in rooms.rooms(layout).items()
        for token in _arranged(room, stock.get(place, []), parked[place])
    )
    return element("g", *placed, class_="tokens")


def _stock(position: Position, area: str, flagged: bool) -> Iterator[Token]:
    name = position.pack.board.name(area)
    for colour in position.goods.get(area, ()):
        title = f"A {colour} good at {name}"
        yield Token(rooms.GOOD, _piece(icons.crate(colour), title, targets.good(area, colour)))
    if wanted := position.demands.get(area):
        title = f"{name} wants {wanted}"
        yield Token(rooms.DEMAND, _piece(icons.disc(wanted), title, targets.demand(area)))
    # Every area keeps room for a flag, or the other pieces would give a hidden one away.
    title = "You hold this area's bonus card"
    flag = _piece(icons.bonus_flag(), title, targets.demand(area)) if flagged else None
    yield Token(rooms.FLAG, flag)


def _vehicles(position: Position) -> Iterator[tuple[str, Token]]:
    for vehicle in Vehicle:
        for seat, player in enumerate(position.players):
            if place := player.places.get(vehicle):
                cargo = player.cargo[vehicle]
                shape = icons.vehicle(vehicle, seat, cargo)
                if position.due == (seat, vehicle):
                    shape = element("g", icons.due_marker(), shape)
                title = f"{player.name}'s {vehicle}, carrying {listed(cargo)}"
                piece = _piece(shape, title, targets.vehicle(seat, vehicle))
                yield place, Token(rooms.VEHICLE, piece)


def _price_tag(position: Position, place: str, price: str, barred: bool) -> Token:
    name = position.pack.board.name(place)
    title = f"Pass through {name}, without stopping" if barred else f"Go to {name}"
    style = "trip barred" if barred else "trip"
    return Token(rooms.PRICE, _piece(icons.price(price), title, targets.place(place), style))


def _piece(shape: Element, title: str, target: str, style: str | None = None) -> Element:
    return element("g", element("title", title), shape, data_target=target, class_=style)


def _arranged(room: rooms.Room, stock: list[Token], parked: list[Token]) -> Iterator[Element]:
    if not any(token.drawn for token in stock + parked):
        return
    spots = _spots(room, *(tuple(token.slot for token in group) for group in (stock, parked)))
    for token, ((x, y), scale) in zip(stock + parked, spots, strict=True):
        if token.drawn:
            yield icons.placed(token.drawn, x=x, y=y, scale=scale)


@lru_cache(maxsize=1024)
def _spots(room: rooms.Room, *groups: tuple[rooms.Slot, ...]) -> Sequence[rooms.Spot]:
    """Fitting is the slow part, and few places change from one click to the next."""
    return room.arrange(*groups)
