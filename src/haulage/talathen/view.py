"""What one viewer may know, built up from nothing. The only door for face-down cards."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from haulage.core.refusal import Refusal
from haulage.dice.pool import Pool
from haulage.dice.symbols import Roll
from haulage.talathen.books import market_name, require_held
from haulage.talathen.cards import Deck, Kind
from haulage.talathen.choices import CHOICES
from haulage.talathen.crew import rich_characters, spare_fighters
from haulage.talathen.effects import card_words, effect_words
from haulage.talathen.gain import half_gain
from haulage.talathen.keys import CREDITS, GM, LOCAL, PRODUCTION
from haulage.talathen.orders import Buy
from haulage.talathen.phases import commanders, end, purchases, smugglers
from haulage.talathen.pools import mental_pool, smuggling_pool
from haulage.talathen.rules import Risk, Rules, Rulings
from haulage.talathen.setup import Character, Post, Ship, Squadron, Standing
from haulage.talathen.state import (
    STAFF,
    STOCKPILE,
    Action,
    Contract,
    Deed,
    Edge,
    Items,
    Phase,
    Run,
    Stage,
    State,
    market,
    purse,
)
from haulage.talathen.worlds import Fate

COMMAND = ""  # among the buyers of a card


@dataclass(frozen=True)
class Cards:
    """Some copies of one card."""

    key: str
    count: int
    name: str
    deck: Deck
    kind: Kind
    cost: int
    text: str
    does: str
    buyers: tuple[str, ...] = ()  # who could buy one now: players, and "" for the command


@dataclass(frozen=True)
class Market:
    name: str
    risk: Risk | None
    cards: tuple[Cards, ...]
    face_down: int
    hidden: tuple[Cards, ...]  # the face-down cards, for the GM alone
    room: int | None  # left in the hold of the ship that got through


@dataclass(frozen=True)
class Purse:
    name: str
    rich: bool
    credits: int
    clout: int
    cards: tuple[Cards, ...]

    @property
    def can_give(self) -> bool:
        return self.rich and self.credits > 0


@dataclass(frozen=True)
class Quote:
    resource: str | None
    credits: int
    sum: str
    raises_to: int  # the income, or the resource's manufacturing
    affordable: bool


@dataclass(frozen=True)
class Choice:
    """A roll that waits for its officer: prices to pay, or resources for overtime."""

    quotes: tuple[Quote, ...]
    resources: tuple[str, ...]
    most: int


@dataclass(frozen=True)
class Officer:
    posts: tuple[Post, ...]
    actions: Mapping[Action, Pool]  # those open now, with their dice
    choice: Choice | None
    rolls: tuple[tuple[Action, Roll], ...]  # this round's


@dataclass(frozen=True)
class Voyage:
    world: str
    ship: str
    escort: Mapping[str, int]
    stage: Stage
    pool: Pool | None  # until it is rolled
    roll: Roll | None
    despair: tuple[str, ...]


@dataclass(frozen=True)
class Face:
    name: str
    fate: Fate
    weight: int
    text: str


@dataclass(frozen=True)
class Running:
    card: Cards
    bought: int
    last_round: int | None
    can_fulfil: bool


@dataclass(frozen=True)
class View:
    viewer: str | None
    round: int
    phase: Phase
    rules: Rules
    rulings: Rulings
    treasury: int
    income: int
    resources: Mapping[str, str]
    manufacturing: Mapping[str, int]
    raised: tuple[str, ...]  # the resources that overtime cannot raise again this round
    stockpile: tuple[Cards, ...]
    chief: str | None
    staff: tuple[Cards, ...]
    staff_credits: int
    contracts: tuple[Running, ...]
    markets: Mapping[str, Market]
    command_done: bool
    players: Mapping[str, Purse]
    characters: Mapping[str, Character]
    officers: Mapping[str, Officer]
    ships: Mapping[str, Ship]
    squadrons: Mapping[str, Squadron]
    spare_fighters: Mapping[str, int]
    on_escort: tuple[str, ...]
    diplomatic_worlds: Mapping[str, str]
    diplomacy: Mapping[str, Standing]
    support: Pool
    edges: tuple[Edge, ...]
    can_be_sent: tuple[str, ...]
    free_ships: tuple[str, ...]  # for one who is sent now, as is the next
    free_worlds: tuple[str, ...]
    runs: Mapping[str, Voyage]
    despair: Mapping[str, Face]
    reminders: Mapping[int, str]  # for the GM alone, as is the next
    goods: Mapping[str, str]  # every card that could be granted


def view_of(state: State, viewer: str | None) -> View:
    """The view of GM, of the player with that key, or with None of anyone at the table."""
    pack, now, gm = state.pack, state.now, viewer == GM
    sending = state.phase is Phase.SMUGGLERS and smugglers.assigning(state)
    return View(
        viewer=viewer,
        round=state.round,
        phase=state.phase,
        rules=pack.rules,
        rulings=pack.rulings,
        treasury=state.treasury,
        income=state.income,
        resources=CHOICES["resource"].names(state),
        manufacturing=dict(state.manufacturing),
        raised=tuple(sorted(now.raised)),
        stockpile=_cards(state, state.cards_at(STOCKPILE)),
        chief=state.chief,
        staff=_cards(state, state.cards_at(STAFF)),
        staff_credits=state.credits_at(STAFF),
        contracts=tuple(_running(state, contract) for contract in state.contracts),
        markets={key: _market(state, key, gm) for key in (LOCAL, PRODUCTION, *pack.world)},
        command_done=now.command_done,
        players={key: _purse(state, key) for key in state.players},
        characters=dict(state.characters),
        officers={key: _officer(state, key) for key in _officers(state)},
        ships=dict(state.ships),
        squadrons=dict(state.squadrons),
        spare_fighters={key: spare_fighters(state, key) for key in state.squadrons},
        on_escort=tuple(sorted({key for run in now.runs.values() for key in run.squadrons})),
        diplomatic_worlds=CHOICES["diplomatic"].names(state),
        diplomacy=dict(state.diplomacy),
        support=now.support,
        edges=state.edges,
        can_be_sent=tuple(
            key for key, each in state.characters.items() if sending and each.fit_in(state.round)
        ),
        free_ships=_free(state, state.ships if sending else (), smugglers.require_ship),
        free_worlds=_free(state, pack.world if sending else (), smugglers.require_world),
        runs={key: _voyage(state, key, run) for key, run in now.runs.items()},
        despair={
            key: Face(f.name, f.fate, f.weight, f"{f.text} {effect_words(pack, f.effect)}".strip())
            for key, f in pack.despair_face.items()
        },
        reminders=dict(state.reminders) if gm else {},
        goods=CHOICES["goods"].names(state) if gm else {},
    )


def cards_seen(view: View) -> dict[str, str]:
    """The name of every card that is face up somewhere."""
    cards = [*view.stockpile, *view.staff, *(contract.card for contract in view.contracts)]
    cards += [card for market in view.markets.values() for card in market.cards]
    cards += [card for player in view.players.values() for card in player.cards]
    return {card.key: card.name for card in cards}


def _allowed(check: Callable[[], object]) -> bool:
    """Whether one of the referee's checks passes, so that what is offered is accepted."""
    try:
        check()
    except Refusal:
        return False
    return True


def _free(
    state: State, keys: Iterable[str], check: Callable[[State, str], None]
) -> tuple[str, ...]:
    return tuple(key for key in keys if _allowed(partial(check, state, key)))


def _cards(state: State, items: Items, on_sale_at: str | None = None) -> tuple[Cards, ...]:
    """Some cards, sorted, since the order of a deal is a secret too."""
    return tuple(_copies(state, key, count, on_sale_at) for key, count in sorted(items.items()))


def _copies(state: State, key: str, count: int, on_sale_at: str | None = None) -> Cards:
    card = state.pack.card[key]
    shopping = on_sale_at and state.phase is Phase.PURCHASES
    buyers = tuple(
        buyer
        for buyer in ((COMMAND, *state.players) if shopping else ())
        if _allowed(partial(purchases.require_buyable, state, Buy(key, on_sale_at or "", buyer)))
    )
    does = card_words(state.pack, card)
    return Cards(key, count, card.name, card.deck, card.kind, card.cost, card.text, does, buyers)


def _market(state: State, key: str, gm: bool) -> Market:
    world, held = state.pack.world.get(key), Counter(state.at(market(key)))
    shown = held
    if world and key not in state.now.revealed:
        shown = Counter([state.now.face_up[key]] if key in state.now.face_up else [])
    run = state.now.runs.get(purchases.visitor(state, key) or "")
    return Market(
        name=market_name(state.pack, key),
        risk=world.risk if world else None,
        cards=_cards(state, shown, on_sale_at=key),
        face_down=(held - shown).total(),
        hidden=_cards(state, held - shown) if gm else (),
        room=purchases.room(state, run) if run else None,
    )


def _purse(state: State, key: str) -> Purse:
    player, cards = state.players[key], _cards(state, state.cards_at(purse(key)))
    rich = key in rich_characters(state)
    return Purse(player.name, rich, state.credits_at(purse(key)), player.clout, cards)


def _officers(state: State) -> list[str]:
    """Those who hold a post, and any who has lost theirs with a roll still waiting."""
    return [*(state.posts[post] for post in Post if post in state.posts), *state.now.offers]


def _officer(state: State, key: str) -> Officer:
    actions = {
        action: mental_pool(state, key, action)
        for action in (Action if state.phase is Phase.COMMANDERS else ())
        if _allowed(partial(commanders.acting_post, state, key, action))
    }
    posts = tuple(post for post in Post if state.posts.get(post) == key)
    offer = state.now.offers.get(key)
    rolls = tuple((deed.action, deed.roll) for deed in state.now.acted if deed.officer == key)
    return Officer(posts, actions, _choice(state, offer) if offer else None, rolls)


def _choice(state: State, offer: Deed) -> Choice:
    action, roll = offer.action, offer.roll
    resources = tuple(commanders.raisable(state, action))
    if action is Action.OVERTIME:
        return Choice((), resources, half_gain(roll, state.pack))
    choices = [None] if action is Action.INVEST else resources
    return Choice(tuple(_quote(state, roll, key) for key in choices), (), 1)


def _quote(state: State, roll: Roll, resource: str | None) -> Quote:
    price = commanders.price_of(state, roll, resource)
    affordable = _allowed(partial(require_held, state, STOCKPILE, {CREDITS: price.credits}, "T16"))
    return Quote(
        resource, price.credits, str(price), commanders.raised_to(state, resource), affordable
    )


def _voyage(state: State, smuggler: str, run: Run) -> Voyage:
    pool = smuggling_pool(state, smuggler, run.world) if run.stage is Stage.PLANNED else None
    return Voyage(run.world, run.ship, dict(run.escort), run.stage, pool, run.roll, run.despair)


def _running(state: State, contract: Contract) -> Running:
    return Running(
        card=_copies(state, contract.card, 1),
        bought=contract.bought,
        last_round=end.last_round(state, contract),
        can_fulfil=contract == purchases.running(state, contract.card)
        and _allowed(partial(purchases.fulfillable, state, contract.card)),
    )
