"""The moments of a step: what a room would look up to see. They are made from public views."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from haulage.dice.symbols import Roll
from haulage.talathen import orders
from haulage.talathen.history import Step
from haulage.talathen.keys import PRODUCTION
from haulage.talathen.setup import Character
from haulage.talathen.state import Action, Stage
from haulage.talathen.view import Cards, Choice, Face, View
from haulage.talathen.viewing import view_of


@dataclass(frozen=True)
class Dealt:
    round: int
    income: int
    cards: tuple[tuple[str, Cards], ...]  # those face up, each after its market's name
    face_down: int


@dataclass(frozen=True)
class Acted:
    officer: Character
    action: Action
    roll: Roll
    choice: Choice | None
    results: tuple[str, ...]  # in the log's words


@dataclass(frozen=True)
class Ran:
    smuggler: Character
    world: str
    roll: Roll
    earned: int


@dataclass(frozen=True)
class Despaired:
    smuggler: Character
    face: Face
    rerolled: bool
    fighters: int  # left to lose for another reroll
    was_free: bool = False  # The reroll cost no fighter.
    free_rerolls: int = 0  # those left


@dataclass(frozen=True)
class Fated:
    """The despair die's result, as it is carried out."""

    smuggler: Character
    world: str
    face: Face
    results: tuple[str, ...]  # in the log's words


@dataclass(frozen=True)
class Revealed:
    world: str
    known: tuple[Cards, ...]
    turned: tuple[Cards, ...]
    room: int | None  # in the ship that got through


@dataclass(frozen=True)
class TurnedUp:
    event: Cards
    market: str


@dataclass(frozen=True)
class Bought:
    card: Cards
    market: str
    player: str | None  # or else the command


Moment = Dealt | Acted | Ran | Despaired | Fated | Revealed | TurnedUp | Bought


def moments_of(step: Step) -> list[Moment]:
    before, after = view_of(step.before, None), view_of(step.after, None)
    return [*_of_order(step, before, after), *_events(step, after)]


def _of_order(step: Step, before: View, after: View) -> Iterator[Moment]:
    match step.order:
        case orders.Deal():
            yield _dealt(before, after)
        case orders.Act(action, key):
            roll, choice = after.officers[key].rolls[-1][1], after.officers[key].choice
            yield Acted(after.characters[key], action, roll, choice, tuple(step.told[1:]))
        case orders.Smuggle(key):
            run, earned = after.runs[key], after.treasury - before.treasury
            assert run.roll
            yield Ran(after.characters[key], after.markets[run.world].name, run.roll, earned)
        case orders.Despair(key) | orders.Reroll(key) | orders.Accept(key) | orders.Refuse(key):
            yield from _despair(step, key, before, after)
        case orders.Next():
            revealed = step.after.now.revealed - step.before.now.revealed
            yield from (_revealed(key, before, after) for key in after.markets if key in revealed)
        case orders.Buy(key, at, player):
            card = replace(_by_key(before, at)[key], count=1, buyers=())
            yield Bought(card, before.markets[at].name, player and before.players[player].name)


def _dealt(before: View, after: View) -> Dealt:
    markets = [market for key, market in after.markets.items() if key != PRODUCTION]
    cards = tuple((market.name, card) for market in markets for card in market.cards)
    return Dealt(after.round, before.income, cards, sum(market.face_down for market in markets))


def _despair(step: Step, key: str, before: View, after: View) -> Iterator[Despaired | Fated]:
    run, smuggler = after.runs[key], after.characters[key]
    face = before.despair[run.despair[-1]]
    if isinstance(step.order, orders.Despair | orders.Reroll):
        waits, rerolled = run.stage is Stage.DESPAIRING, len(run.despair) > 1
        fighters, free = (sum(run.escort.values()), run.free_rerolls) if waits else (0, 0)
        was_free = rerolled and before.runs[key].free_rerolls > 0
        yield Despaired(smuggler, face, rerolled, fighters, was_free, free)
    if run.stage.settled:
        lead_in = {orders.Accept: 0, orders.Reroll: 2}.get(type(step.order), 1)  # sentences
        yield Fated(smuggler, after.markets[run.world].name, face, tuple(step.told[lead_in:]))


def _revealed(key: str, before: View, after: View) -> Revealed:
    market, cards = after.markets[key], _by_key(after, key)
    now = Counter({card.key: card.count for card in market.cards})
    known = now & Counter({card.key: card.count for card in before.markets[key].cards})

    def copies(counts: Mapping[str, int]) -> tuple[Cards, ...]:
        return tuple(replace(cards[card], count=count) for card, count in counts.items())

    return Revealed(market.name, copies(known), copies(now - known), market.room)


def _events(step: Step, after: View) -> Iterator[TurnedUp]:
    for key, at, _ in step.after.now.events[len(step.before.now.events) :]:
        yield TurnedUp(replace(_by_key(after, at)[key], count=1), after.markets[at].name)


def _by_key(view: View, market: str) -> dict[str, Cards]:
    return {card.key: card for card in view.markets[market].cards}
