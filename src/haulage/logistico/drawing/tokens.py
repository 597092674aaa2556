"""The part of the board that changes: goods, discs, flags, vehicles and price tags."""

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


# All that is drawn in one place: its goods, demand, bonus flag, vehicles, the price of getting
# there, and whether one may not stop. It is a plain tuple, since every page asks for every place's.
Contents = tuple[
    str, Goods | None, Colour | None, bool, tuple[Parked, ...] | None, str | None, bool
]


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
) -> Iterator[Contents]:
    parked: dict[str, tuple[Parked, ...]] = {}
    for vehicle in Vehicle:
        for seat, player in enumerate(position.players):
            if at := player.places.get(vehicle):
                due = position.due == (seat, vehicle)
                one = Parked(seat, vehicle, player.name, player.cargo[vehicle], due)
                parked[at] = (*parked.get(at, ()), one)
    places = position.pack.map.areas + position.pack.map.seas
    return zip(
        places,
        map(position.goods.get, places),
        map(position.demands.get, places),
        map(cards.__contains__, places),
        map(parked.get, places),
        map((prices or {}).get, places),
        map(barred.__contains__, places),
        strict=True,
    )


def draw_contents(layout: Layout, contents: Contents) -> str:
    return "".join(map(str, _tokens(layout, contents)))


def _tokens(layout: Layout, contents: Contents) -> Iterator[Element]:
    place, goods, demand, flagged, vehicles, price, barred = contents
    name, ashore = layout.pack.board.name(place), place in layout.pack.map.island_of
    stock = _stock(place, name, goods or (), demand, flagged) if ashore else ()
    parked = tuple(map(_vehicle, vehicles or ()))
    if price:
        parked += (_price_tag(place, name, price, barred),)
    if not any(token.drawn for token in stock + parked):
        return
    slots = (tuple(token.slot for token in group) for group in (stock, parked))
    spots = _spots(rooms.rooms(layout)[place], *slots)
    for token, ((x, y), scale) in zip(stock + parked, spots, strict=True):
        if token.drawn:
            yield icons.placed(token.drawn, x=x, y=y, scale=scale)


@lru_cache(maxsize=4096)
def _stock(
    area: str, name: str, goods: Goods, wanted: Colour | None, flagged: bool
) -> tuple[Token, ...]:
    tokens = []
    for colour in goods:
        crate = _piece(
            icons.crate(colour), f"A {colour} good at {name}", targets.good(area, colour)
        )
        tokens.append(Token(rooms.GOOD, crate))
    if wanted:
        disc = _piece(icons.disc(wanted), f"{name} wants {wanted}", targets.demand(area))
        tokens.append(Token(rooms.DEMAND, disc))
    # Every area keeps room for a flag, or the other pieces would give a hidden one away.
    title = "You hold this area's bonus card"
    flag = _piece(icons.bonus_flag(), title, targets.demand(area)) if flagged else None
    return (*tokens, Token(rooms.FLAG, flag))


@lru_cache(maxsize=1024)
def _vehicle(parked: Parked) -> Token:
    seat, vehicle, owner, cargo, due = parked
    shape = icons.vehicle(vehicle, seat, cargo)
    if due:
        shape = element("g", icons.due_marker(), shape)
    title = f"{owner}'s {vehicle}, carrying {listed(cargo)}"
    return Token(rooms.VEHICLE, _piece(shape, title, targets.vehicle(seat, vehicle)))


@lru_cache(maxsize=1024)
def _price_tag(place: str, name: str, price: str, barred: bool) -> Token:
    title = f"Pass through {name}, without stopping" if barred else f"Go to {name}"
    style = "trip barred" if barred else "trip"
    return Token(rooms.PRICE, _piece(icons.price(price), title, targets.place(place), style))


def _piece(shape: Element, title: str, target: str, style: str | None = None) -> Element:
    return element("g", element("title", title), shape, data_target=target, class_=style)


@lru_cache(maxsize=4096)
def _spots(room: rooms.Room, *groups: tuple[rooms.Slot, ...]) -> Sequence[rooms.Spot]:
    """The spots of some pieces. Fitting is slow, and few places change between two clicks."""
    return room.arrange(*groups)
