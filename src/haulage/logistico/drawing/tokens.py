"""The part of the board that changes: goods, discs, flags, vehicles and price tags."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from haulage.core.svg import Element, element
from haulage.core.words import listed
from haulage.logistico.drawing import icons, rooms, targets
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.pieces import Colour, Goods, Vehicle
from haulage.logistico.state import Due, Position

# An empty boat is hollow in the middle, which is where a player aims.
HIT_AREA = element("path", d="M-27-18h54v36h-54z", fill="none", pointer_events="all")


class Parked(NamedTuple):
    seat: int
    vehicle: Vehicle
    owner: str
    cargo: Goods
    due: bool


class Heap(NamedTuple):
    """The goods in an area."""

    slots: tuple[Colour | None, ...]  # A good that is loaded leaves its slot empty.
    dropped: Goods  # by a draft, beyond those


class Obstacle(Enum):
    """Why a draft could not end at a place."""

    BARRED = auto()
    SPOILING = auto()


# All that is drawn in one place: its goods, demand, bonus flag, vehicles, the price of getting
# there, and why one may not stop. It is a plain tuple, since every page asks for every place's.
# Among the vehicles, None is the slot that waits for a draft's, and shows the price meanwhile.
Contents = tuple[
    str, Heap, Colour | None, bool, tuple[Parked | None, ...] | None, str | None, Obstacle | None
]


class Drafting(NamedTuple):
    """What a draft adds to the picture. Nothing that it leaves alone moves while it is made."""

    start: Position  # with the draft's vehicle due
    prices: Mapping[str, str]
    barred: Collection[str] = ()  # where the turn may not end (L19)
    spoiling: Collection[str] = ()  # where its delivery would make no profit (L17)


class Token(NamedTuple):
    slot: rooms.Slot
    drawn: Element | None


def draw_tokens(
    layout: Layout, position: Position, cards: Sequence[str], drafting: Drafting | None = None
) -> Element:
    places = contents_of(position, cards, drafting)
    return element("g", *(each for at in places for each in _tokens(layout, at)), class_="tokens")


def contents_of(
    position: Position, cards: Sequence[str], drafting: Drafting | None = None
) -> Iterator[Contents]:
    start, prices, barred, spoiling = drafting or Drafting(position, {})
    obstacles = dict.fromkeys(spoiling, Obstacle.SPOILING) | dict.fromkeys(barred, Obstacle.BARRED)
    places = position.pack.map.areas + position.pack.map.seas
    return zip(
        places,
        map(_heap, map(start.goods.get, places), map(position.goods.get, places)),
        map(position.demands.get, places),
        map(cards.__contains__, places),
        map(_parked(position, start.due if drafting else None).get, places),
        map(prices.get, places),
        map(obstacles.get, places),
        strict=True,
    )


def spot_of(
    layout: Layout, position: Position, area: str, good: Colour | None, *, drafting: bool
) -> rooms.Spot:
    """Where a good in an area is drawn, or with None its disc."""
    goods = position.goods.get(area, ())
    stock = (*[rooms.GOOD] * max(len(goods), 1), rooms.DEMAND, rooms.FLAG)
    vehicles = _parked(position, position.due if drafting else None).get(area, ())
    spots = _spots(rooms.rooms(layout)[area], 0, stock, (rooms.VEHICLE,) * len(vehicles))
    if good is None:
        return spots[stock.index(rooms.DEMAND)]
    return spots[goods.index(good) if good in goods else 0]


def draw_contents(layout: Layout, contents: Contents) -> str:
    return "".join(map(str, _tokens(layout, contents)))


@lru_cache(maxsize=4096)
def _heap(before: Goods | None, now: Goods | None) -> Heap:
    """The goods that are there now, each in the slot that it had before."""
    left, slots = list(now or ()), list[Colour | None]()
    for good in before or left[:1]:
        slots.append(left.pop(left.index(good)) if good in left else None)
    return Heap(tuple(slots) or (None,), tuple(left))


def _parked(position: Position, mover: Due | None) -> dict[str, tuple[Parked | None, ...]]:
    """The vehicles in each place. A draft's has the last slot, wherever it could stop."""
    parked: dict[str, tuple[Parked | None, ...]] = {}
    moved: dict[str, Parked] = {}
    for vehicle in Vehicle:
        for seat, player in enumerate(position.players):
            if at := player.places.get(vehicle):
                due = position.due == (seat, vehicle)
                one = Parked(seat, vehicle, player.name, player.cargo[vehicle], due)
                if mover == (seat, vehicle):
                    moved[at] = one
                else:
                    parked[at] = (*parked.get(at, ()), one)
    for stop in position.pack.board.stops(mover.vehicle) if mover else ():
        parked[stop] = (*parked.get(stop, ()), moved.get(stop))
    return parked


def _tokens(layout: Layout, contents: Contents) -> Iterator[Element]:
    place, heap, demand, flagged, vehicles, price, obstacle = contents
    name, ashore = layout.pack.board.name(place), place in layout.pack.map.island_of
    stock = _stock(place, name, heap.slots, demand, flagged) if ashore else ()
    tag = Token(rooms.VEHICLE, _price_tag(place, name, price, obstacle) if price else None)
    parked = tuple(_vehicle(one) if one else tag for one in vehicles or ())
    tokens = stock + parked + tuple(_good(place, name, colour) for colour in heap.dropped)
    if not any(token.drawn for token in tokens):
        return
    slots = (tuple(token.slot for token in group) for group in (stock, parked))
    spots = _spots(rooms.rooms(layout)[place], len(heap.dropped), *slots)
    shores = targets.shores(layout.pack.board, place)
    for token, ((x, y), scale) in zip(tokens, spots, strict=True):
        if token.drawn:
            yield icons.placed(token.drawn, x=x, y=y, scale=scale, data_shores=shores)


@lru_cache(maxsize=4096)
def _stock(
    area: str, name: str, goods: tuple[Colour | None, ...], wanted: Colour | None, flagged: bool
) -> tuple[Token, ...]:
    """An area's slots. Each is kept when it is empty, or the others would shift."""
    target = targets.demand(area)
    disc = _piece(icons.disc(wanted), f"{name} wants {wanted}", target) if wanted else None
    title = "You hold this area's bonus card"
    flag = _piece(icons.bonus_flag(), title, target) if flagged else None
    crates = (_good(area, name, colour) for colour in goods)
    return (*crates, Token(rooms.DEMAND, disc), Token(rooms.FLAG, flag))


def _good(area: str, name: str, colour: Colour | None) -> Token:
    if not colour:
        return Token(rooms.GOOD, None)
    title = f"A {colour} good at {name}"
    return Token(rooms.GOOD, _piece(icons.crate(colour), title, targets.good(area, colour)))


@lru_cache(maxsize=1024)
def _vehicle(parked: Parked) -> Token:
    seat, vehicle, owner, cargo, due = parked
    marker = [icons.due_marker()] if due else []
    shape = element("g", HIT_AREA, *marker, icons.vehicle(vehicle, seat, cargo))
    title = f"{owner}'s {vehicle}, carrying {listed(cargo)}"
    return Token(rooms.VEHICLE, _piece(shape, title, targets.vehicle(seat, vehicle)))


@lru_cache(maxsize=1024)
def _price_tag(place: str, name: str, price: str, obstacle: Obstacle | None) -> Element:
    tag, target = icons.price(price), targets.place(place)
    match obstacle:
        case Obstacle.BARRED:
            return _piece(tag, f"Pass through {name}, without stopping", target, "trip barred")
        case Obstacle.SPOILING:
            title = f"Going to {name} leaves your delivery without a profit"
            return _piece(element("g", tag, icons.warning()), title, target, "trip spoiling")
    return _piece(tag, f"Go to {name}", target, "trip")


def _piece(shape: Element, title: str, target: str, style: str | None = None) -> Element:
    return element("g", element("title", title), shape, data_target=target, class_=style)


@lru_cache(maxsize=4096)
def _spots(room: rooms.Room, dropped: int, *groups: tuple[rooms.Slot, ...]) -> Sequence[rooms.Spot]:
    """The spots of some pieces. Fitting is slow, and few places change between two clicks."""
    taken = list(zip(chain(*groups), room.arrange(*groups), strict=True))
    for _ in range(dropped):
        taken.append((rooms.GOOD, room.beside(taken, rooms.GOOD)))
    return [spot for _, spot in taken]
