"""What the command has to work with: prices, crews, escorts, and cards within its reach."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import cycle
from random import Random
from typing import NamedTuple

from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.objective import worth
from haulage.bots.talathen.targets import Chosen, by_lot, can_choose
from haulage.core.identity_cache import cached_by_identity
from haulage.dice.faces import Die
from haulage.dice.pool import Pool
from haulage.talathen.briefing import Briefing, PublicMarket
from haulage.talathen.cards import Card, Effect, Kind, Need
from haulage.talathen.dials import RULES
from haulage.talathen.effects import asked
from haulage.talathen.gain import half_gain
from haulage.talathen.odds import MOST_REROLLS
from haulage.talathen.orders import Buy, Decline, Fulfil, Order, Produce, Send
from haulage.talathen.pack import Pack
from haulage.talathen.phases.purchases import picks_to_buy
from haulage.talathen.setup import Character, Post, Squadron
from haulage.talathen.state import Deed
from haulage.talathen.worlds import Fate

MOST_COPIES_AT_ONCE = 50
MOST_ASSETS = 100  # A policy then buys no more, and so stays within what the rules allow.
APART_FROM_BUYING = {*RULES, "clout", "counter", "rebels", "empire", "risk", "mental", "smuggling"}


class Crew(NamedTuple):
    smuggler: str
    ship: str


class Offer(NamedTuple):
    market: str
    key: str
    card: Card


def overtime(brief: Briefing, offer: Deed, best_first: Sequence[str]) -> Order:
    chosen = tuple(best_first[: half_gain(offer.roll, brief.pack)])
    return Produce(chosen, offer.officer) if chosen else Decline(offer.officer)


@lru_cache(maxsize=1024)
def skill(pool: Pool) -> int:
    """A pilot's rank: about the successes that their dice are worth, in sixths."""
    dice = pool.dice
    return 5 * dice.count(Die.PROFICIENCY) + 4 * dice.count(Die.ABILITY) + 2 * dice.count(Die.BOOST)


@cached_by_identity(64)
def pilots(characters: Mapping[str, Character], posts: Mapping[Post, str], round: int) -> list[str]:
    """Those who are fit to fly in a round: the best first, and officers last."""
    officers = posts.values()
    fit = [
        (key in officers, -skill(each.smuggling), key)
        for key, each in characters.items()
        if each.fit_in(round)
    ]
    return [key for _, _, key in sorted(fit)]


def crews(brief: Briefing) -> list[Crew]:
    """The crews that could still be sent. The best pilots take the largest holds."""
    fit = pilots(brief.characters, brief.posts, brief.round)
    flying = {run.ship for run in brief.runs.values()}
    ships = sorted([(-s.hold, key) for key, s in brief.ships.items() if not s.held])
    free = [key for _, key in ships if key not in flying]
    return list(map(Crew, [key for key in fit if key not in brief.runs], free))


def open_worlds(brief: Briefing) -> list[str]:
    taken = {run.world for run in brief.runs.values()}
    return [key for key in brief.pack.world if key not in taken and brief.pack.world[key].open]


def spare_fighters(brief: Briefing) -> list[str]:
    """The squadron of each fighter that is free."""
    runs = brief.runs.values()
    return [
        key
        for key, squadron in brief.squadrons.items()
        if squadron.free
        for _ in range(
            min(squadron.fighters - sum(r.escort.get(key, 0) for r in runs), MOST_REROLLS)
        )
    ]


def free_fighters(squadrons: Mapping[str, Squadron]) -> int:
    return sum([squadron.fighters for squadron in squadrons.values() if squadron.free])


def escorted(brief: Briefing, plans: Sequence[tuple[Crew, str]]) -> list[Send]:
    """The plans as orders, with the fighters shared out among them in turn."""
    escorts: list[dict[str, int]] = [{} for _ in plans]
    for escort, squadron in zip(cycle(escorts), spare_fighters(brief)):
        escort[squadron] = escort.get(squadron, 0) + 1
    return [
        Send(crew.smuggler, world, crew.ship, escort)
        for (crew, world), escort in zip(plans, escorts, strict=True)
    ]


def fate_shown(brief: Briefing, smuggler: str) -> Fate:
    return brief.pack.despair_face[brief.runs[smuggler].despair[-1]].fate


def givers(brief: Briefing) -> set[str]:
    """The players who have a rich character at liberty."""
    return {c.player for c in brief.characters.values() if c.rich and c.player and not c.captured}


def offers(brief: Briefing) -> list[Offer]:
    """Each copy that the treasury could pay for, unless it lacks a target or a required asset."""
    assets = {held.card for held in brief.assets}
    cards, treasury, found = brief.pack.card, brief.treasury, []
    for market, on_sale in brief.markets.items():
        for key, count in on_sale.cards.items():
            if (card := cards[key]).cost > treasury or (card.requires and card.unmet(assets)):
                continue
            if card.kind is Kind.ASSET and len(brief.assets) >= MOST_ASSETS:
                continue
            if not card.needs or can_choose(brief, needs_to_buy(brief, card, market)):
                found += [Offer(market, key, card)] * min(count, MOST_COPIES_AT_ONCE)
    return found


def needs_to_buy(brief: Briefing, card: Card, market: str) -> tuple[Need, ...]:
    return picks_to_buy(card, at_world=market in brief.pack.world)


def affordable(brief: Briefing, best_first: Iterable[Offer]) -> Iterator[Offer]:
    """The offers in turn, as far as holds go, and credits with those that the cards bring."""
    credits = brief.treasury
    room = {market: on_sale.room for market, on_sale in brief.markets.items()}
    for offer in best_first:
        market, _, card = offer
        if card.cost > credits:
            continue
        if card.kind is not Kind.GOODS:
            credits += _when_bought(brief.pack, card).credits
        elif (left := room[market]) == 0:
            continue
        elif left:
            room[market] = left - 1
        credits -= card.cost
        yield offer


def basket(
    brief: Briefing, best_first: Iterable[Offer], choose: Callable[[Offer], Chosen]
) -> list[Buy]:
    """The orders for all that is affordable, or until a card changes what the rest depend on."""
    buys, changed = [], set()
    for offer in affordable(brief, best_first):
        market, key, card = offer
        if key in changed:  # A second copy may be worth less, or want another target.
            break
        buys.append(Buy(key, market, targets=choose(offer) if card.needs else ()))
        if card.kind is not Kind.GOODS and changes_things(card):
            if _upsets_buying(brief.pack, card):
                break
            changed.add(key)
    return buys


def _when_bought(pack: Pack, card: Card) -> Effect:
    return folded(pack, card.signing if card.kind is Kind.CONTRACT else card.effect)


def _upsets_buying(pack: Pack, card: Card) -> bool:
    """Whether a purchase may change what else can be bought, or what must be saved."""
    changes = _when_bought(pack, card).does
    return bool(card.signing) or any(change.dial not in APART_FROM_BUYING for change in changes)


def choose_by_lot(brief: Briefing, rng: Random) -> Callable[[Offer], Chosen]:
    return lambda offer: by_lot(brief, needs_to_buy(brief, offer.card, offer.market), rng)


def changes_things(card: Card) -> bool:
    """Whether a card does more than the plain keys of one effect say."""
    does = card.effect and card.effect.does
    return bool(does or card.signing or card.otherwise or card.kind is Kind.ASSET)


def idle_credits(pack: Pack, treasury: int, markets: Mapping[str, PublicMarket]) -> int:
    """The credits that would be left even after buying all goods of any worth."""
    on_sale = sum(
        count * pack.card[key].cost
        for market in markets.values()
        for key, count in market.cards.items()
        if market.room != 0 and worth(pack.card[key])
    )
    return max(0, treasury - on_sale)


def fulfillable(brief: Briefing) -> list[Fulfil]:
    if not brief.contracts:
        return []
    cards = {c.card: brief.pack.card[c.card] for c in brief.contracts}
    oldest = {c.card: c.bought for c in reversed(brief.contracts)}
    return [
        Fulfil(key)
        for key, card in cards.items()
        if card.asks
        and oldest[key] < brief.round
        and all(brief.stockpile.get(item, 0) >= count for item, count in asked(card).items())
    ]


def times_acting(card: Card, rounds_left: int) -> int:
    """How often a card bought now would act before the campaign ends."""
    if card.kind is not Kind.CONTRACT:
        return 1
    return min(1, rounds_left) if card.asks else deals_held(card, rounds_left)


def deals_held(card: Card, rounds_left: int) -> int:
    """How many deals a contract or an asset that is bought now would see."""
    return rounds_left if card.term is None else min(card.term - card.lasts, rounds_left)
