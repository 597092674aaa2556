"""The part of the board that changes: goods, discs, flags, vehicles and price tags."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from haulage.core.svg import Element, element
from haulage.core.words import listed
from haulage.logistico.drawing import icons, rooms, targets
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.pieces import Colour, Goods, Vehicle
from haulage.logistico.state import Position


class Parked(NamedTuple):
    seat: int
    vehicle: Vehicle
    owner: str
    cargo: Goods
    due: bool


class Contents(NamedTuple):
    """All that is drawn in one place. A move leaves that of most places as it was."""

    place: str
    goods: Goods
    demand: Colour | None
    flagged: bool
    vehicles: Sequence[Parked]
    price: str | None  # of getting there
    barred: bool  # One may pass through, but not stop.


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
    places = contents_of(position, cards, prices, barred)
    return element("g", *(each for at in places for each in _tokens(layout, at)), class_="tokens")


def contents_of(
    position: Position,
    cards: Sequence[str],
    prices: Mapping[str, str] | None = None,
    barred: Collection[str] = (),
) -> list[Contents]:
    parked: defaultdict[str, list[Parked]] = defaultdict(list)
    for vehicle in Vehicle:
        for seat, player in enumerate(position.players):
            if at := player.places.get(vehicle):
                due = position.due == (seat, vehicle)
                parked[at].append(Parked(seat, vehicle, player.name, player.cargo[vehicle], due))
    map, goods, demands, prices = position.pack.map, position.goods, position.demands, prices or {}
    return [
        Contents(
            at,
            goods.get(at, ()),
            demands.get(at),
            at in cards,
            parked[at],
            prices.get(at),
            at in barred,
        )
        for at in map.areas + map.seas
    ]


def draw_contents(layout: Layout, contents: Contents) -> str:
    return "".join(map(str, _tokens(layout, contents)))


def _tokens(layout: Layout, contents: Contents) -> Iterator[Element]:
    name = layout.pack.board.name(contents.place)
    stock = list(_stock(contents, name)) if contents.place in layout.pack.map.island_of else []
    parked = [Token(rooms.VEHICLE, _vehicle(each)) for each in contents.vehicles]
    if contents.price:
        parked.append(_price_tag(contents.place, name, contents.price, contents.barred))
    if not any(token.drawn for token in stock + parked):
        return
    slots = (tuple(token.slot for token in group) for group in (stock, parked))
    spots = _spots(rooms.rooms(layout)[contents.place], *slots)
    for token, ((x, y), scale) in zip(stock + parked, spots, strict=True):
        if token.drawn:
            yield icons.placed(token.drawn, x=x, y=y, scale=scale)


def _stock(contents: Contents, name: str) -> Iterator[Token]:
    area = contents.place
    for colour in contents.goods:
        title = f"A {colour} good at {name}"
        yield Token(rooms.GOOD, _piece(icons.crate(colour), title, targets.good(area, colour)))
    if wanted := contents.demand:
        title = f"{name} wants {wanted}"
        yield Token(rooms.DEMAND, _piece(icons.disc(wanted), title, targets.demand(area)))
    # Every area keeps room for a flag, or the other pieces would give a hidden one away.
    title = "You hold this area's bonus card"
    flag = _piece(icons.bonus_flag(), title, targets.demand(area)) if contents.flagged else None
    yield Token(rooms.FLAG, flag)


def _vehicle(parked: Parked) -> Element:
    seat, vehicle, owner, cargo, due = parked
    shape = icons.vehicle(vehicle, seat, cargo)
    if due:
        shape = element("g", icons.due_marker(), shape)
    title = f"{owner}'s {vehicle}, carrying {listed(cargo)}"
    return _piece(shape, title, targets.vehicle(seat, vehicle))


def _price_tag(place: str, name: str, price: str, barred: bool) -> Token:
    title = f"Pass through {name}, without stopping" if barred else f"Go to {name}"
    style = "trip barred" if barred else "trip"
    return Token(rooms.PRICE, _piece(icons.price(price), title, targets.place(place), style))


def _piece(shape: Element, title: str, target: str, style: str | None = None) -> Element:
    return element("g", element("title", title), shape, data_target=target, class_=style)


@lru_cache(maxsize=1024)
def _spots(room: rooms.Room, *groups: tuple[rooms.Slot, ...]) -> Sequence[rooms.Spot]:
    """The spots of some pieces. Fitting is slow, and few places change between two clicks."""
    return room.arrange(*groups)
