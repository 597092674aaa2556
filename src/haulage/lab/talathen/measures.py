"""One campaign's row of measures, taken from its steps."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from haulage.bots.talathen.objective import Objective, worth, worth_of
from haulage.bots.talathen.options import times_acting
from haulage.lab.talathen.playout import Step
from haulage.lab.tally import Key, Ratio, Row
from haulage.talathen import orders
from haulage.talathen.briefing import markets_of
from haulage.talathen.cards import DEALT_DECKS, Card, RollKind
from haulage.talathen.gain import half_gain
from haulage.talathen.pack import Pack
from haulage.talathen.phases import commanders, replenish
from haulage.talathen.pools import decided
from haulage.talathen.state import Action, Phase, Stage, State
from haulage.talathen.worlds import Fate

MISHAPS = {Fate.WOUNDED: "wounds", Fate.CAPTURED: "captures"}
BY_WORLD = ("runs", "wounds", "captures", "fighters lost", "cards bought")


def supplied(steps: Iterable[Step], objective: Objective) -> float:
    """The objective alone, for a policy that is only compared."""
    return sum(
        objective.weight(before.round) * worth_of(before.pack, order.items)
        for order, before, _ in steps
        if isinstance(order, orders.Hand)
    )


class Measures:
    def __init__(self, start: State, objective: Objective) -> None:
        self._start, self._pack, self._objective = start, start.pack, objective
        self._totals = defaultdict[Key, float](int)
        self._per = defaultdict[Key, float](int)  # what some of the totals are per
        if start.phase is Phase.PURCHASES:
            self._markets_open(start)

    def row(self, steps: Iterable[Step]) -> Row:
        notes: dict[type, Callable[[Any, State, State], None]] = {
            orders.Deal: self._deal,
            orders.Next: self._next,
            orders.Act: self._act,
            orders.Pay: self._pay,
            orders.Reroll: self._reroll,
            orders.Buy: self._buy,
            orders.Fulfil: self._fulfil,
            orders.Hand: self._hand,
        }
        after = self._start
        for order, before, after in steps:
            if note := notes.get(type(order)):
                note(order, before, after)
        self._sum_up(after)
        ratios = {key: Ratio(self._totals[key], per) for key, per in self._per.items()}
        return self._totals | ratios

    @property
    def worth(self) -> float:
        weight, rounds = self._objective.weight, self._objective.rounds
        return sum(weight(round) * self._totals["supply", round] for round in rounds)

    def _count(self, key: Key, total: float, per: float = 1) -> None:
        self._totals[key] += total
        self._per[key] += per

    def _deal(self, order: orders.Deal, before: State, _: State) -> None:
        hands, cards = decided(order.hands), self._pack.card
        dealt = [cards[key].deck for hand in hands.values() for key in hand]
        places = replenish.boxes_by_market(before).values()
        for deck in DEALT_DECKS:
            self._count(("dry", deck), dealt.count(deck) < sum([boxes[deck] for boxes in places]))

    def _act(self, order: orders.Act, before: State, after: State) -> None:
        """Count an action. Its yield is in the unit of `odds.action_odds`."""
        action, roll = order.action, decided(order.roll)
        if action is Action.INVEST:
            brought = commanders.price_of(before, roll).credits
        elif action is Action.IMPROVE:
            prices = (commanders.price_of(before, roll, key) for key in self._pack.resources)
            brought = min((price.credits for price in prices), default=0)
        elif action is Action.FINANCE:
            brought = after.treasury - before.treasury
        elif action is Action.SUPPORT:
            brought = len(after.now.support.dice) - len(before.now.support.dice)
        else:
            brought = min(half_gain(roll, self._pack), len(commanders.raisable(before, action)))
        self._totals["taken", action] += 1
        self._count(("yield", action, before.round), brought)
        if action in (Action.INVEST, Action.IMPROVE):
            self._per["paid", action] += 1
        if not any(e.kind is RollKind.MENTAL and e.round == before.round for e in before.edges):
            skill = str(before.characters[order.officer].mental)
            self._count(("yield by skill", action, skill), brought)
            if action is Action.INVEST:
                self._count(("investment", skill, before.income + 1), brought)

    def _next(self, _: orders.Next, before: State, after: State) -> None:
        if before.phase is Phase.SMUGGLERS:
            self._runs(before)
            self._markets_open(after)
        elif before.phase is Phase.PURCHASES:
            self._markets_close(before)
        elif before.phase is Phase.END:
            self._totals["income", before.round] = before.income
            self._totals["treasury", before.round] = before.treasury
            for key, value in before.manufacturing.items():
                self._totals["manufacturing", key, before.round] = value

    def _runs(self, state: State) -> None:
        for run in state.now.runs.values():
            self._totals["runs", run.world] += 1
            self._count(("through", run.world), run.stage is Stage.THROUGH)
            fate = self._pack.despair_face[run.despair[-1]].fate if run.despair else None
            if fate in MISHAPS:
                self._totals[MISHAPS[fate], run.world] += 1

    def _markets_open(self, state: State) -> None:
        for on_sale in markets_of(state).values():
            for key, count in on_sale.cards.items():
                self._per["bought", key] += count

    def _markets_close(self, state: State) -> None:
        """Count the idle credits: those left even after buying all goods of any worth."""
        cards = self._pack.card
        left = sum(
            count * cards[key].cost
            for on_sale in (markets_of(state).values() if state.treasury else ())
            for key, count in on_sale.cards.items()
            if on_sale.room != 0 and worth(cards[key])
        )
        self._totals["idle", state.round] = max(0, state.treasury - left)
        self._count("idle rounds", state.treasury > left)

    def _buy(self, order: orders.Buy, before: State, _: State) -> None:
        card = self._pack.card[order.card]
        self._totals["bought", order.card] += 1
        if order.market in self._pack.world:
            self._totals["cards bought", order.market] += 1
        if card.effect and card.effect.credits > 0:
            times = 0 if card.asks else times_acting(card, self._objective.last - before.round)
            self._count(("profit", order.card), times * card.effect.credits - card.cost)

    def _pay(self, order: orders.Pay, before: State, _: State) -> None:
        self._totals["paid", before.now.offers[order.officer].action] += 1

    def _reroll(self, order: orders.Reroll, before: State, _: State) -> None:
        self._totals["fighters lost", before.now.runs[order.smuggler].world] += 1

    def _hand(self, order: orders.Hand, before: State, _: State) -> None:
        self._totals["supply", before.round] += worth_of(self._pack, order.items)

    def _fulfil(self, order: orders.Fulfil, *_: State) -> None:
        card = self._pack.card[order.card]
        if card.effect and card.effect.credits > 0:
            self._count(
                ("profit", card.key), card.effect.credits - asking_cost(self._pack, card), 0
            )

    def _sum_up(self, end: State) -> None:
        totals, start, rounds = self._totals, self._start, self._objective.rounds
        totals["worth"] = self.worth
        totals["final income"], totals["final treasury"] = end.income, end.treasury
        for measure in BY_WORLD:
            totals[measure] = sum(totals[measure, world] for world in self._pack.world)
        for world in self._pack.world:
            self._count(("visited", world), totals["runs", world], len(rounds))
        taken = sum(totals["taken", action] for action in Action)
        for action in Action:
            self._per["taken", action] = taken
        for action, round in product((Action.INVEST, Action.IMPROVE), rounds):
            totals["tried", action, round] = ("yield", action, round) in self._per
        first, last = (max(1, s.income + sum(s.manufacturing.values())) for s in (start, end))
        totals["growth"] = (last / first) ** (1 / len(rounds)) - 1


def asking_cost(pack: Pack, card: Card) -> int:
    """What a contract asks, with cards at their cost."""
    if card.asks is None:
        return 0
    return card.asks.credits + sum(n * pack.card[key].cost for key, n in card.asks.cards.items())
