"""How a campaign stands. Mappings are never changed in place, but for one cache."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import chain, repeat
from typing import NamedTuple, Protocol

from haulage.dice.pool import Pool
from haulage.dice.symbols import Roll
from haulage.talathen.cards import Need, RollKind
from haulage.talathen.changes.arithmetic import Bend
from haulage.talathen.dials import Point
from haulage.talathen.keys import CREDITS
from haulage.talathen.pack import Pack
from haulage.talathen.setup import Character, Player, Post, Ship, Squadron, Standing

Items = Mapping[str, int]  # how many of each card, by key, and of CREDITS


def items_of(cards: Iterable[str]) -> Items:
    """The cards counted. A `Counter` is several times as slow for a hand."""
    items: dict[str, int] = {}
    for card in cards:
        items[card] = items.get(card, 0) + 1
    return items


def cards_of(items: Items) -> Iterator[str]:
    """Each copy of each card."""
    return chain.from_iterable(map(repeat, items, items.values()))


def plus(items: Items, more: Items) -> dict[str, int]:
    total = {**items}
    for item, count in more.items():
        total[item] = total.get(item, 0) + count
    return total


def less(items: Items, gone: Items) -> Items:
    """The items less those gone, without any that come to nothing."""
    left = {**items}
    for item, count in gone.items():
        if (rest := left.get(item, 0) - count) > 0:
            left[item] = rest
        else:
            left.pop(item, None)
    return left


class Phase(StrEnum):
    REPLENISH = "replenish"
    COMMANDERS = "commanders"
    SMUGGLERS = "smugglers"
    PURCHASES = "purchases"
    STAFF = "staff"
    END = "end"

    @property
    def label(self) -> str:
        longer = {Phase.COMMANDERS: "Commander actions", Phase.STAFF: "Chief of staff"}
        return longer.get(self, self.title())

    @cached_property
    def cue(self) -> str:
        return f"Phase {list(Phase).index(self) + 1}: {self.label}."


class Action(StrEnum):
    INVEST = "invest"
    FINANCE = "finance"
    SUPPORT = "support"
    IMPROVE = "improve"
    OVERTIME = "overtime"


class Place(NamedTuple):
    """Somewhere that cards and credits can be."""

    kind: str
    key: str = ""


SUPPLY = Place("supply")  # the decks and the bank: whatever is nowhere else
STOCKPILE = Place("stockpile")  # its credits are the treasury
STAFF = Place("staff")
CONTRACTS = Place("contracts")
ASSETS = Place("assets")
RESOLVED = Place("resolved")
PURSE = "player"
OFFICES = ("chief", "fighter_commander")  # the parts of a state that name a player


@lru_cache(maxsize=1024)
def market(key: str) -> Place:
    """The local supply, the production pool or a trade world."""
    return Place("market", key)


@lru_cache(maxsize=1024)
def purse(player: str) -> Place:
    return Place(PURSE, player)


class Deed(NamedTuple):
    """An action that has been used (T10)."""

    officer: str
    post: Post
    action: Action
    roll: Roll


class Stage(StrEnum):
    PLANNED = "planned"
    FAILED = "failed"  # the despair die is due
    DESPAIRING = "despairing"  # its result may still be rerolled
    THROUGH = "through"
    STOPPED = "stopped"

    @property
    def settled(self) -> bool:
        return self in SETTLED


SETTLED = (Stage.THROUGH, Stage.STOPPED)


class Run(NamedTuple):
    world: str
    ship: str
    escort: Mapping[str, int]  # the fighters still flying, by squadron
    stage: Stage = Stage.PLANNED
    roll: Roll | None = None
    despair: tuple[str, ...] = ()
    loaded: int = 0
    squadrons: tuple[str, ...] = ()  # all that sent a fighter, and so are used (T18)
    asked: bool = False  # for a fighter, which the fighter commander has yet to give or refuse
    free_rerolls_used: int = 0


class Target(NamedTuple):
    """Whom or what a card means by "chosen" or "this"."""

    need: Need
    key: str


Targets = tuple[Target, ...]


class Held(NamedTuple):
    """A contract or an asset in play."""

    card: str
    bought: int  # the round
    targets: Targets = ()


class Lasting(NamedTuple):
    """A change of an asset or a talent, with what its open subjects mean."""

    bend: Bend
    targets: Targets


class BentPart(NamedTuple):
    """A part of a state with its lasting changes, and what that was worked out from."""

    base: object
    pack: Pack
    value: object


class Happened(NamedTuple):
    """An event that has turned up."""

    card: str
    market: str
    targets: Targets = ()  # what "this" meant at that moment


class Requested(NamedTuple):
    """What another command needs."""

    title: str
    items: Items
    filed: int  # the round
    held: Items  # for it, by the chief of staff
    spent: Items

    @property
    def missing(self) -> Items:
        return less(less(self.items, self.held), self.spent)

    @property
    def used_up(self) -> bool:
        return not less(self.items, self.spent)


class Edge(NamedTuple):
    """Dice that a card adds to every roll of a kind in one round."""

    kind: RollKind
    dice: Pool
    round: int
    source: str


class ThisRound(NamedTuple):
    """All that the end phase clears (T30)."""

    face_up: Mapping[str, str] = {}
    acted: tuple[Deed, ...] = ()
    offers: Mapping[str, Deed] = {}  # whose officer has yet to choose (T15, T16)
    raised: frozenset[str] = frozenset()
    support: Pool = Pool()
    runs: Mapping[str, Run] = {}
    launched: bool = False  # the assignments stand, though nobody may have rolled (T17)
    revealed: frozenset[str] = frozenset()
    exposed: Mapping[str, bool] = {}  # the worlds that a change reveals, as soon as they are dealt
    command_done: bool = False  # with buying, so that rich players may (T26)
    events: tuple[Happened, ...] = ()
    offered: Items | None = None  # the escorts, once a fighter commander has offered them

    def but(self, changes: dict[str, object]) -> "ThisRound":
        """A changed copy, twice as quick as by `_replace`."""
        parts: list[object] = [*self]
        for name, value in changes.items():
            parts[PLACE_IN_ROUND[name]] = value
        return tuple.__new__(ThisRound, parts)


PLACE_IN_ROUND = {name: place for place, name in enumerate(ThisRound._fields)}


class Economy(Protocol):
    """What an officer's prices depend on. A state has it, and so has a policy's briefing."""

    @property
    def pack(self) -> Pack: ...
    @property
    def income(self) -> int: ...
    @property
    def manufacturing(self) -> Mapping[str, int]: ...
    @property
    def raised(self) -> frozenset[str]: ...


_new, _set = object.__new__, object.__setattr__  # looked up once, for `State.but`


@dataclass(frozen=True)
class State:
    pack: Pack = field(repr=False)  # with its lasting changes; see `changes.lasting`
    base_pack: Pack = field(repr=False)
    rules_revision: int  # the record's, for a mended rule to branch on
    round: int
    income: int
    manufacturing: Mapping[str, int]
    holdings: Mapping[Place, Items]
    players: Mapping[str, Player]
    characters: Mapping[str, Character]
    posts: Mapping[Post, str]
    ships: Mapping[str, Ship]
    squadrons: Mapping[str, Squadron]
    diplomacy: Mapping[str, Standing]
    phase: Phase = Phase.REPLENISH
    now: ThisRound = field(default_factory=ThisRound)
    contracts: tuple[Held, ...] = ()
    assets: tuple[Held, ...] = ()
    bends: Mapping[Point, tuple[Bend, ...]] = field(default_factory=dict)
    # The cache of `in_force`, by the name of each bent part. Copies share it, and write to it.
    bent_parts: dict[str, BentPart | None] = field(default_factory=dict, repr=False, compare=False)
    pack_bends: Mapping[Point, tuple[Bend, ...]] = field(default_factory=dict)
    pack_lasting: tuple[Lasting, ...] = ()  # what `pack_bends` were worked out from
    counters: Mapping[str, int] = field(default_factory=dict)  # the GM's own, by name
    extra_actions: Mapping[str, int] = field(default_factory=dict)  # by post; see `actions_of`
    edges: tuple[Edge, ...] = ()
    reminders: Mapping[int, str] = field(default_factory=dict)
    reminders_given: int = 0
    chief: str | None = None  # the player who is chief of staff
    fighter_commander: str | None = None  # a player
    requests: Mapping[int, Requested] = field(default_factory=dict)  # by number, the oldest first
    requests_filed: int = 0
    edition: int = 0  # how often the pack has been changed
    first_keys: Mapping[tuple[str, str], str] = field(default_factory=dict)  # see `first_key`
    rounds_skipped: int = 0  # by changes to the round's number; see `draw_round`
    empty_seats: frozenset[int] = frozenset()  # of players who were removed

    def but(self, changes: dict[str, object]) -> "State":
        """A changed copy, much quicker than by `dataclasses.replace`."""
        changed = _new(State)
        _set(changed, "__dict__", self.__dict__ | changes)
        return changed

    def at(self, place: Place) -> Items:
        return self.holdings.get(place, {})

    def cards_at(self, place: Place) -> Items:
        return {item: count for item, count in self.at(place).items() if item != CREDITS}

    def credits_at(self, place: Place) -> int:
        return self.holdings.get(place, {}).get(CREDITS, 0)

    def actions_of(self, post: str) -> int:
        """A post's actions in a round. It keeps its difference when those of all posts change."""
        return max(0, self.pack.rulings.actions_each + self.extra_actions.get(post, 0))

    def first_key(self, key: str, kind: str = "character") -> str:
        """A key that a new name leaves as it is, for a character's rolls or a card's picture."""
        return self.first_keys.get((kind, key), key)

    @property
    def draw_round(self) -> int:
        """The round by which draws are keyed, so that a number used twice brings new luck."""
        return self.round - self.rounds_skipped

    @property
    def rolls_round(self) -> int:
        """The round whose rolls a card's dice are lent to: this one, until the runs begin."""
        return self.round + (self.phase not in (Phase.REPLENISH, Phase.COMMANDERS))

    @property
    def seats(self) -> tuple[str | None, ...]:
        """The players' keys by seat, with None where one has been removed."""
        keys, count = iter(self.players), len(self.players) + len(self.empty_seats)
        return tuple(None if seat in self.empty_seats else next(keys) for seat in range(count))

    @property
    def treasury(self) -> int:
        return self.credits_at(STOCKPILE)

    @property
    def raised(self) -> frozenset[str]:
        return self.now.raised
