"""A view: what one viewer may know of a campaign. `viewing` makes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from haulage.dice.pool import Pool
from haulage.dice.symbols import Roll
from haulage.talathen.card_words import Passage
from haulage.talathen.cards import Deck, Kind
from haulage.talathen.rules import Risk, Rules, Rulings
from haulage.talathen.setup import Character, Post, Ship, Squadron, Standing
from haulage.talathen.state import (
    Action,
    Edge,
    Phase,
    Stage,
)
from haulage.talathen.worlds import Fate

COMMAND = ""  # among the buyers of a card


@dataclass(frozen=True)
class Pick:
    """Something that an order must choose for a card."""

    noun: str
    options: Mapping[str, str]  # names, by key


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
    passages: tuple[Passage, ...] = ()  # `does`, with its free text apart
    sum: str = ""  # of its cost, if that is bent
    picks: tuple[Pick, ...] = ()  # to buy it here, or to spend it


@dataclass(frozen=True)
class Market:
    name: str
    risk: Risk | None
    cards: tuple[Cards, ...]  # with the events that have turned up here in this round
    face_down: int
    hidden: tuple[Cards, ...]  # the face-down cards, for the GM alone
    room: int | None  # left in the hold of the ship that got through
    open: bool = True
    boxes: Mapping[Deck, int] = field(default_factory=dict)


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
    asked: bool = False  # The fighter commander is to give or refuse a fighter.
    free_rerolls: int = 0  # those left, which are used before any fighter


@dataclass(frozen=True)
class Face:
    name: str
    fate: Fate
    weight: int
    text: str  # the next two together
    flavour: str
    passage: Passage


@dataclass(frozen=True)
class Running:
    card: Cards
    bought: int
    last_round: int | None
    can_fulfil: bool


@dataclass(frozen=True)
class Asset:
    """An asset, or an event that lasts."""

    card: Cards
    bought: int
    last_round: int | None
    rounds_left: int | None  # counting this one


@dataclass(frozen=True)
class Source:
    """A card on offer that would bring something which a request lacks."""

    market: str
    card: str
    brings: tuple[str, ...] = ()  # of the goods that are to buy


@dataclass(frozen=True)
class Request:
    """What another command needs. Its counts are by card, or "credits", and none is 0."""

    number: int
    title: str
    filed: int  # the round
    names: Mapping[str, str]
    items: Mapping[str, int]
    missing: Mapping[str, int]  # not yet handed over
    held: Mapping[str, int]  # for it, by the chief of staff
    at_hand: Mapping[str, int]  # of what is missing, in the stockpile
    to_buy: Mapping[str, int]  # of what is missing, once older requests have had their share
    sources: tuple[Source, ...]  # of what is to buy, among the cards that lie face up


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
    assets: tuple[Asset, ...]
    counters: Mapping[str, int]  # by name, unless at 0
    talents: Mapping[str, str]  # in words, by character
    sums: Mapping[str, Mapping[str, str]]  # of the bent values but costs, by dial and subject
    requests: tuple[Request, ...]
    fighter_commander: str | None
    offered: Mapping[str, int] | None  # the escorts, once the fighter commander has offered them
    can_offer: Mapping[str, int]  # the free fighters by squadron, while an offer can be made
    reminders: Mapping[int, str]  # for the GM alone, as is the next
    goods: Mapping[str, str]  # every card that could be granted
