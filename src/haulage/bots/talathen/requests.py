"""What the standing requests lack, and how far the command's means go towards that."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from haulage.bots.talathen.options import MOST_COPIES_AT_ONCE
from haulage.talathen.briefing import Briefing, PublicMarket
from haulage.talathen.keys import CREDITS
from haulage.talathen.orders import Buy, Meet
from haulage.talathen.pack import Pack
from haulage.talathen.state import Items, less


class Provision(NamedTuple):
    """What is set aside and bought for one request."""

    buys: list[Buy]
    lacking: Items  # even so
    left: Briefing  # without the cards, the credits and the room that it takes


def price(pack: Pack, items: Items) -> int:
    return sum(n if key == CREDITS else n * pack.card[key].cost for key, n in items.items())


def cards_of(items: Items) -> Items:
    return {key: count for key, count in items.items() if key != CREDITS}


def unmet(brief: Briefing) -> dict[int, Items]:
    """What each request lacks, by its number: the cheapest to finish first, and then the oldest."""
    stock = cards_of(brief.stockpile)
    lacks = [(n, missing) for n, each in brief.requests.items() if (missing := each.missing)]
    return dict(sorted(lacks, key=lambda each: price(brief.pack, less(each[1], stock))))


def all_lacking(brief: Briefing) -> Counter[str]:
    """All that the requests lack together, in the order of `unmet`."""
    total = Counter[str]()
    for missing in unmet(brief).values():
        total.update(missing)
    return total


def provide(brief: Briefing, missing: Items) -> Provision:
    """As much of a request as can be had. Its credits wait until it has all its cards."""
    cards, treasury, markets = cards_of(missing), brief.treasury, dict(brief.markets)
    assets, buys, lacking = {held.card for held in brief.assets}, [], {}
    for key, short in less(cards, brief.stockpile).items():
        card = brief.pack.card[key]
        for name, (on_sale, room) in markets.items():
            if key in on_sale and not card.unmet(assets):
                afforded = treasury // card.cost if card.cost else short
                count = min(short, on_sale[key], afforded, short if room is None else room)
                markets[name] = PublicMarket(less(on_sale, {key: count}), room and room - count)
                buys += [Buy(key, name)] * min(count, MOST_COPIES_AT_ONCE)
                short, treasury = short - count, treasury - count * card.cost
        if short:
            lacking[key] = short
    asked = missing.get(CREDITS, 0)
    given = 0 if lacking else min(asked, treasury)
    if given < asked:
        lacking[CREDITS] = asked - given
    treasury -= given
    stockpile = less(brief.stockpile, {**cards, CREDITS: brief.treasury - treasury})
    left = brief._replace(treasury=treasury, stockpile=stockpile, markets=markets)
    return Provision(buys, lacking, left)


def meetings(brief: Briefing) -> Iterator[Meet]:
    """The orders for the requests that the stockpile meets, and then for any that it brings to
    within some credits of that. Other cards reach theirs with the rest of the goods."""
    stock, waiting = brief.stockpile, unmet(brief)
    for needed in (dict, cards_of):
        for number, missing in list(waiting.items()):
            if not less(needed(missing), stock) and (left := less(stock, missing)) != stock:
                stock = left
                del waiting[number]
                yield Meet(number)
