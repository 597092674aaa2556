"""What `haulage check` says of a pack or a game: what it holds, and what is unwise in it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from haulage.core.chance import Chance
from haulage.core.refusal import Refusal
from haulage.core.schema import repeats
from haulage.core.words import counted, listed, quoted, some_of
from haulage.logistico.board import Board
from haulage.logistico.deal import deal
from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Vehicle
from haulage.logistico.setup import Setup

MOST_NAMED = 4

Naming = Callable[[str], str]


class Concern(NamedTuple):
    """Something unwise but playable, and the places where it is."""

    text: str
    places: tuple[str, ...] = ()


def pack_summary(pack: Pack) -> dict[str, int]:
    map = pack.map
    return {
        "islands": len(map.islands),
        "areas": len(map.areas),
        "airfields": len(map.airfields),
        "sea_spaces": len(map.seas),
        "area_cards": len(map.cards),
        "income_rows": len(pack.rules.income),
    }


def pack_warnings(pack: Pack) -> Iterator[str]:
    return (concern.text for concern in concerns(pack, quoted))


def concerns(pack: Pack, called: Naming) -> Iterator[Concern]:
    """What is unwise in a pack. `called` writes a place's id as its reader knows it."""
    yield from _out_of_reach(pack, called)
    yield from _dead_ends(pack, called)
    yield from _odd_islands(pack, called)
    yield from map(Concern, _spoilt_games(pack))
    yield from _unclear_drawing(pack, called)


def _out_of_reach(pack: Pack, called: Naming) -> Iterator[Concern]:
    """Places that no vehicle can reach from where the cards start it (L7), if there are cards."""
    map, board = pack.map, pack.board
    roadside = [area for area in map.areas if board.links(Vehicle.TRUCK, area)]
    driven = _reached(board, Vehicle.TRUCK, [area for area, _ in map.cards] or roadside)
    sailed = _reached(board, Vehicle.BOAT, [sea for _, sea in map.cards] or map.seas)
    served = {*map.airfields, *driven, *(area for sea in sailed for area in board.reach(sea))}
    for area in map.areas:
        if area not in served:
            yield Concern(f"No vehicle can get to the area {called(area)}.", (area,))
    for sea in map.seas:
        if not board.links(Vehicle.BOAT, sea):
            yield Concern(f"No lane leads to the sea space {called(sea)}.", (sea,))
    for waters in _separate_waters(pack)[1:]:
        text = f"No lane joins {_some(waters, called)} to the rest of the sea."
        yield Concern(text, waters)


def _reached(board: Board, vehicle: Vehicle, starts: Iterable[str]) -> set[str]:
    reached: set[str] = set()
    for start in starts:
        if start not in reached:
            reached.update(board.routes(vehicle, start))
    return reached


def _separate_waters(pack: Pack) -> list[tuple[str, ...]]:
    """Groups of sea spaces that lanes join, the largest first."""
    groups: list[tuple[str, ...]] = []
    seen: set[str] = set()
    for sea in pack.map.seas:
        if sea not in seen and pack.board.links(Vehicle.BOAT, sea):
            groups.append(tuple(sorted(pack.board.routes(Vehicle.BOAT, sea))))
            seen.update(groups[-1])
    return sorted(groups, key=len, reverse=True)


def _dead_ends(pack: Pack, called: Naming) -> Iterator[Concern]:
    for area, _ in pack.map.cards:
        if not pack.board.links(Vehicle.TRUCK, area):
            text = f"A truck may start at {called(area)}, and no road or highway leaves it."
            yield Concern(text, (area,))


def _odd_islands(pack: Pack, called: Naming) -> Iterator[Concern]:
    map, airfields = pack.map, set(pack.map.airfields)
    for island, areas in map.islands.items():
        name = quoted(pack.island_name(island))
        if not areas:
            yield Concern(f"The island {name} has no area.")
        elif airfields.isdisjoint(areas):
            text = f"The island {name} has no airfield: its cards start a plane anywhere."
            yield Concern(text, areas)
    for road in map.roads:
        if map.island_of[road[0]] != map.island_of[road[1]]:
            text = f"The road between {_some(road, called)} crosses the sea: a bridge is a highway."
            yield Concern(text, road)


def refused_deals(pack: Pack) -> dict[int, Refusal | None]:
    """For each number of players that the rules allow, why it cannot be dealt to, if it cannot."""
    refusals: dict[int, Refusal | None] = {}
    for players in range(pack.rules.fewest_players, pack.rules.most_players + 1):
        try:
            deal(pack, ["Player"] * players, Chance.seeded(0))
            refusals[players] = None
        except Refusal as refusal:
            refusals[players] = refusal
    return refusals


def _spoilt_games(pack: Pack) -> Iterator[str]:
    rules, areas = pack.rules, len(pack.map.areas)
    refusals = refused_deals(pack).values()
    yield from dict.fromkeys(str(refusal) for refusal in refusals if refusal)
    if rules.last_round_discs >= areas:
        yield (
            f"The last round follows at {counted(rules.last_round_discs, 'disc')} or fewer, and a "
            f"game starts with {areas}: it will last two rounds at most (rule L24)."
        )
    unloading = min(rules.costs[rules.actions.unload :], default=None)
    if unloading is None or all(max(row.delivery, row.bonus) <= unloading for row in rules.income):
        yield "No round's income pays for unloading a good, so no delivery can profit (rule L17)."


def _unclear_drawing(pack: Pack, called: Naming) -> Iterator[Concern]:
    places, drawn = pack.map.areas + pack.map.seas, pack.drawing.places
    for key, ignored in ("at", "points"), ("outline", "outlines"):
        lacking = tuple(place for place in places if not getattr(drawn.get(place), key, None))
        if 0 < len(lacking) < len(places):
            text = (
                f'drawing has no "{key}" for {_some(lacking, called)}, so its {ignored} go unused.'
            )
            yield Concern(text, lacking)
    namesakes = defaultdict(list)
    for place in places:
        namesakes[pack.board.name(place)].append(place)
    for name, sharing in namesakes.items():
        if len(sharing) > 1:
            yield Concern(f"{len(sharing)} places are called {quoted(name)}.", tuple(sharing))


def _some(places: Sequence[str], called: Naming) -> str:
    return some_of([*map(called, places)], MOST_NAMED)


def setup_warnings(setup: Setup) -> Iterator[str]:
    if shared := repeats(card for player in setup.players for card in player.cards):
        cards = counted(len(shared), "bonus card is", "bonus cards are")
        yield f"{cards} dealt more than once: {listed(map(quoted, shared))}."
