"""The standard deal (L5 to L9)."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice

from haulage.core.chance import Chance
from haulage.core.refusal import Refusal
from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Colour
from haulage.logistico.rules import Rules
from haulage.logistico.setup import Setup, require_player_count


def deal(pack: Pack, names: Sequence[str], chance: Chance) -> Setup:
    require_player_count(pack.rules, len(names))
    require_enough_cards(pack, len(names))
    sea_of = dict(pack.map.cards)
    deck = iter(chance.of("cards").shuffled(sea_of))
    planes = _plane_starts(pack, len(names), deck, chance.of("planes"))
    starts = [
        {"name": name, "boat": sea_of[next(deck)], "truck": next(deck), "plane": next(planes)}
        for name in names
    ]
    players = [
        start | {"money": money, "cards": [*islice(deck, pack.rules.bonus_cards)]}
        for start, money in zip(starts, pack.rules.money_by_seat(len(names)), strict=True)
    ]
    goods, demands = _goods_and_demands(pack, chance)
    return Setup.read(
        {
            "goods": {area: [good] for area, good in zip(pack.map.areas, goods, strict=True)},
            "demands": dict(zip(pack.map.areas, demands, strict=True)),
            "players": players,
        }
    )


def cards_drawn(rules: Rules, players: int) -> int:
    start_cards = 2 if players >= rules.planes_dealt_from else 3
    return players * (start_cards + rules.bonus_cards)


def require_enough_cards(pack: Pack, players: int) -> None:
    needed = cards_drawn(pack.rules, players)
    if needed > len(pack.map.cards):
        reason = f"{players} players draw {needed} cards, and this map has {len(pack.map.cards)}."
        raise Refusal(reason, "L7")


def _plane_starts(pack: Pack, players: int, deck: Iterator[str], chance: Chance) -> Iterator[str]:
    """The planes' starts: by a card's island, or one to an airfield at a full table (L7)."""
    island_of = pack.map.island_of
    airfield_on = {island_of[airfield]: airfield for airfield in pack.map.airfields}
    for dealt in cycle(chance.shuffled(pack.map.airfields)):
        if players >= pack.rules.planes_dealt_from:
            yield dealt
        else:
            yield airfield_on.get(island_of[next(deck)], dealt)


def _goods_and_demands(pack: Pack, chance: Chance) -> tuple[list[Colour], list[Colour]]:
    """A good and a disc for every area, in even numbers and never both of one colour (L6)."""
    areas = len(pack.map.areas)
    colours = list(Colour)[: pack.rules.colours]
    goods = chance.of("goods").shuffled(islice(cycle(colours), areas))
    if 2 * goods.count(colours[0]) > areas:
        raise Refusal(f"{areas} areas cannot each differ in good and demand in 2 colours.", "L6")
    demands = chance.of("demands").shuffled(goods)
    draws = (chance.of("swap", attempt).below(areas) for attempt in count())
    for area, good in enumerate(goods):
        if demands[area] == good:
            # Swapping mends this area and spoils no other; reshuffling might never succeed.
            other = next(i for i in draws if good not in (goods[i], demands[i]))
            demands[area], demands[other] = demands[other], demands[area]
    return goods, demands
