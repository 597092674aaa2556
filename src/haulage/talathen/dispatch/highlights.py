"""The few things that mattered in a round. Everyone saw each, and it has the names of its time."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from haulage.core.words import listed, some_of
from haulage.talathen import orders
from haulage.talathen.books import credit_words, item_words, market_name
from haulage.talathen.card_words import changes_words, effect_passage
from haulage.talathen.cards import Card, Kind
from haulage.talathen.changes.lasting import in_force
from haulage.talathen.changes.subjects import target_names
from haulage.talathen.dispatch.figures import MOST_NAMED
from haulage.talathen.dispatch.owed import penalty
from haulage.talathen.effects import asked
from haulage.talathen.history import Step
from haulage.talathen.keys import CREDITS
from haulage.talathen.report import copies
from haulage.talathen.state import Held, State, Targets
from haulage.talathen.terms import copies_held, last_round
from haulage.talathen.worlds import Fate

MOST_HIGHLIGHTS = 8
NOTABLE_COST = 3  # credits
MOST_KINDS_SPENT = 4  # that are named one by one
LONGEST_REASON = 100
SETTLING = orders.Smuggle, orders.Despair, orders.Reroll, orders.Accept, orders.Refuse


class Rank(IntEnum):
    """The order of importance. Within a rank, the earlier comes first."""

    CAPTURE = auto()  # or a release
    VICTORY = auto()
    LOST_FIGHTERS = auto()
    WOUND = auto()
    EVENT = auto()
    RISE = auto()
    PURCHASE = auto()
    CONTRACT = auto()
    SIGNING = auto()
    RUN = auto()
    SPENDING = auto()


class Highlight(NamedTuple):
    rank: Rank
    headline: str  # for the dispatch, if this comes first
    text: str


class Outcome(NamedTuple):
    """How a run ended, by names."""

    smuggler: str
    ship: str
    world: str
    fate: Fate | None  # None if it needed no despair die


def highlights(steps: Sequence[Step]) -> list[Highlight]:
    of_a_step = _despair, _captures_elsewhere, _events, _rises, _assets, _contracts
    of_the_round = _lost_fighters, _signed, _dearest, _other_runs, _spending
    found = [each for step in steps for find in of_a_step for each in find(step)]
    found += [each for find in of_the_round for each in find(steps)]
    return sorted(found, key=lambda each: each.rank)[:MOST_HIGHLIGHTS]


def _outcome(step: Step) -> Outcome | None:
    """The outcome of the run that a step has brought to its end."""
    order, state = step.order, step.before
    if not isinstance(order, SETTLING):
        return None
    was, run = state.now.runs[order.smuggler], step.after.now.runs.get(order.smuggler)
    if not (run and run.stage.settled):
        return None
    fate = state.pack.despair_face[run.despair[-1]].fate if run.despair else None
    name, ship = state.characters[order.smuggler].name, state.ships[was.ship].name
    return Outcome(name, ship, state.pack.world[was.world].name, fate)


def _despair(step: Step) -> Iterator[Highlight]:
    match _outcome(step):
        case Outcome(name, ship, world, Fate.CAPTURED):
            text = f"{name} was captured on the run to {world}, and the Empire seized {ship}."
            yield Highlight(Rank.CAPTURE, f"{name} is captured", text)
        case Outcome(name, _, world, Fate.VICTORY):
            text = f"{name} snatched a victory from a failed run, and reached {world} after all."
            yield Highlight(Rank.VICTORY, f"{name} snatches a victory", text)
        case Outcome(name, _, world, Fate.WOUNDED):
            lost = step.before.pack.rules.wounded_rounds
            out = f", and is grounded through round {step.before.round + lost}" if lost else ""
            text = f"{name} was wounded on the run to {world}{out}."
            yield Highlight(Rank.WOUND, f"{name} is wounded", text)


def _captures_elsewhere(step: Step) -> Iterator[Highlight]:
    """The captures and releases that the GM or a card has brought about."""
    outcome, order = _outcome(step), step.order
    on_the_run = outcome.smuggler if outcome and outcome.fate is Fate.CAPTURED else None
    why = f": {_quoted(order.reason)}" if isinstance(order, orders.Adjust) else ""
    for key, now in step.after.characters.items():
        if now.captured != step.before.characters.get(key, now).captured and now.name != on_the_run:
            fate = "captured" if now.captured else "freed"
            yield Highlight(Rank.CAPTURE, f"{now.name} is {fate}", f"{now.name} was {fate}{why}.")


def _lost_fighters(steps: Sequence[Step]) -> Iterator[Highlight]:
    losses = defaultdict[str, Counter[str]](Counter)  # by where, and then by squadron
    for order, before, after, _ in steps:
        where = ""
        if isinstance(order, orders.Reroll):
            world = before.pack.world[before.now.runs[order.smuggler].world].name
            where = f" covering {before.characters[order.smuggler].name}'s run to {world}"
        for key, was in before.squadrons.items():
            if (lost := was.fighters - after.squadrons.get(key, was).fighters) > 0:
                losses[where][was.name] += lost
    for where, counts in losses.items():
        one = counts.total() == 1
        fighters = "a fighter" if one else f"{counts.total()} fighters"
        text = f"{some_of(list(counts), MOST_NAMED)} lost {fighters}{where}."
        yield Highlight(
            Rank.LOST_FIGHTERS, f"{'A fighter' if one else 'Fighters'} lost{where}", text
        )


def _events(step: Step) -> Iterator[Highlight]:
    state = step.after
    for key, at, targets in state.now.events[len(step.before.now.events) :]:
        card, where = state.pack.card[key], market_name(state.pack, at)
        text = f"{card.name} turned up {'at' if at in state.pack.world else 'in'} {where}"
        yield Highlight(Rank.EVENT, card.name, text + _does(state, card, targets))


def _rises(step: Step) -> Iterator[Highlight]:
    if not isinstance(order := step.order, orders.Pay):
        return
    state, officer = in_force(step.after), step.before.characters[order.officer].name
    if order.resource is None:
        what, value = "income", state.income
    else:
        what = f"{state.pack.card[order.resource].name} production"
        value = state.manufacturing[order.resource]
    price = credit_words(step.before.treasury - state.treasury)
    text = f"{officer} raised {what} to {value}, for {price}."
    yield Highlight(Rank.RISE, f"{what[0].upper()}{what[1:]} rises to {value}", text)


def _bought(steps: Sequence[Step], *kinds: Kind) -> Iterator[tuple[Card, Step, orders.Buy]]:
    """The cards of these kinds that were bought, each with the cost that it then had."""
    for step in steps:
        if isinstance(order := step.order, orders.Buy):
            card = step.before.pack.card[order.card]
            if card.kind in kinds:
                yield card, step, order


def _purchase(card: Card, state: State, order: orders.Buy, ending: str) -> Highlight:
    buyer = state.players[order.player].name if order.player else "The command"
    where = f" at {state.pack.world[order.market].name}" if order.market in state.pack.world else ""
    text = f"{buyer} bought {card.name}{where} for {credit_words(card.cost)}{ending}"
    return Highlight(Rank.PURCHASE, f"{buyer} buys {card.name}", text)


def _assets(step: Step) -> Iterator[Highlight]:
    for card, _, order in _bought([step], Kind.ASSET):
        held = next((each for each in step.after.assets[::-1] if each.card == card.key), None)
        ending = _does(step.after, card, held.targets if held else ())
        yield _purchase(card, step.before, order, ending)


def _dearest(steps: Sequence[Step]) -> Iterator[Highlight]:
    bought = _bought(steps, Kind.GOODS, Kind.IMMEDIATE)
    notable = [each for each in bought if each[0].cost >= NOTABLE_COST]
    if notable:
        card, step, order = max(notable, key=lambda each: each[0].cost)
        at_once = card.kind is Kind.IMMEDIATE and not card.needs
        yield _purchase(card, step.before, order, _does(step.before, card, ()) if at_once else ".")


def _signed(steps: Sequence[Step]) -> Iterator[Highlight]:
    if names := list(dict.fromkeys(card.name for card, _, _ in _bought(steps, Kind.CONTRACT))):
        contracts = "a new contract" if len(names) == 1 else "new contracts"
        text = f"The command signed {contracts}: {some_of(names, MOST_NAMED)}."
        yield Highlight(Rank.SIGNING, f"The command signs {names[0]}", text)


def _contracts(step: Step) -> Iterator[Highlight]:
    order, state, ended = step.order, step.before, Counter(step.before.contracts)
    ended -= Counter(step.after.contracts)
    if isinstance(order, orders.Fulfil):
        card, contract = state.pack.card[order.card], copies_held(state, order.card)[0]
        ended -= Counter([contract])
        paid = item_words(state.pack, asked(card))
        reward = _does(state, card, contract.targets, ". In return:")
        text = f"The command settled {card.name} with {paid}{reward}"
        yield Highlight(Rank.CONTRACT, f"{card.name} is settled", text)
    for contract in ended.elements():
        card, last = state.pack.card[contract.card], last_round(state, contract)
        if last is None or last >= step.after.round:
            continue
        if (otherwise := penalty(state, contract)) and card.asks:
            text = f"The command defaulted on {card.name}. The penalty: {otherwise}"
            yield Highlight(Rank.CONTRACT, f"Default on {card.name}", text)
        elif otherwise:
            text = f"{card.name} fell due: {otherwise}"
            yield Highlight(Rank.CONTRACT, f"{card.name} falls due", text)
        elif card.asks:
            yield Highlight(
                Rank.CONTRACT, f"{card.name} lapses", f"{card.name} lapsed unfulfilled."
            )


def _other_runs(steps: Sequence[Step]) -> Iterator[Highlight]:
    outcomes = [each for each in map(_outcome, steps) if each]
    if through := [each for each in outcomes if each.fate is None]:
        headline = f"{through[0].smuggler} reaches {through[0].world}"
        yield Highlight(Rank.RUN, headline, f"{_roll_call(through, 'got through', 'to')}.")
    if escaped := [each for each in outcomes if each.fate is Fate.ESCAPED]:
        text = f"{_roll_call(escaped, 'turned back', 'from')}."
        yield Highlight(Rank.RUN, f"{escaped[0].smuggler} turns back", text)


def _roll_call(outcomes: Sequence[Outcome], verb: str, preposition: str) -> str:
    """`Kel got through to Naboo and Juno to Varn`."""
    first, *others = outcomes
    rest = (f"{each.smuggler} {preposition} {each.world}" for each in others)
    return some_of([f"{first.smuggler} {verb} {preposition} {first.world}", *rest], MOST_NAMED)


def _spending(steps: Sequence[Step]) -> Iterator[Highlight]:
    cards, credits = defaultdict[str, Counter[str]](Counter), Counter[str]()  # by purpose
    for order, state, _, _ in steps:
        if isinstance(order, orders.Use):
            purpose, items = state.requests[order.request].title, state.requests[order.request].held
        elif isinstance(order, orders.Spend):
            purpose, items = order.note, order.items
        else:
            continue
        credits[purpose] += items.get(CREDITS, 0)
        cards[purpose].update(
            {state.pack.card[k].name: n for k, n in items.items() if k != CREDITS}
        )
    for purpose, counts in cards.items():
        what = [copies(name, count) for name, count in counts.items()]
        if len(what) > MOST_KINDS_SPENT:
            what = [f"{counts.total()} loads of supplies"]
        what += [credit_words(credits[purpose])] if credits[purpose] else []
        text = f"The chief of staff spent {listed(what)} on {_quoted(purpose)}."
        yield Highlight(Rank.SPENDING, "Supplies reach the front", text)


def _does(state: State, card: Card, targets: Targets, lead: str = ":") -> str:
    """The end of a sentence that names a card: what the card's effect is, and for how long."""
    names, effect = target_names(state, targets), card.effect
    if card.lasts and effect:
        does = f"{changes_words(state.pack, effect.lasting, names)} {effect.gm}".strip()
        last = last_round(state, Held(card.key, state.round))
        spells = {None: "For good", state.round: "For the round"}
        lead = f". {spells.get(last, f'Through round {last}')}:"
    else:
        does = str(effect_passage(state.pack, effect, names=names))
    return f"{lead} {does}" if does else "."


def _quoted(words: str) -> str:
    return f"“{words[:LONGEST_REASON]}{'…' if len(words) > LONGEST_REASON else ''}”"
