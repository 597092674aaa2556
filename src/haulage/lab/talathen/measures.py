"""One campaign's row of measures, taken from its steps."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from haulage.bots.talathen.objective import Objective, worth, worth_of
from haulage.lab.talathen.goods_left import costs_left, payable, usual_goods
from haulage.lab.talathen.playout import Step
from haulage.lab.talathen.profits import Profits
from haulage.lab.tally import Key, Ratio, Row
from haulage.talathen import orders
from haulage.talathen.briefing import markets_of
from haulage.talathen.cards import DEALT_DECKS, RollKind
from haulage.talathen.changes.lasting import in_force
from haulage.talathen.crew import free_rerolls
from haulage.talathen.gain import half_gain
from haulage.talathen.keys import PRODUCTION
from haulage.talathen.phases import commanders, replenish
from haulage.talathen.pools import decided
from haulage.talathen.state import ASSETS, STAFF, Action, Phase, Stage, State, less
from haulage.talathen.worlds import Fate

MISHAPS = {Fate.WOUNDED: "wounds", Fate.CAPTURED: "captures"}
BUILDING = (Action.INVEST, Action.IMPROVE)  # the actions whose roll only offers a rise
BY_WORLD = ("runs", "wounds", "captures", "fighters lost", "cards bought")


def supplied(steps: Iterable[Step], objective: Objective) -> float:
    """The objective alone, for a policy that is only compared."""
    return sum(objective.weight(step[1].round) * _supply(*step) for step in steps)


def _supply(order: orders.Order, before: State, after: State) -> int:
    """The worth that reaches the chief of staff in a step, from the command or by a change."""
    if before.holdings.get(STAFF) is after.holdings.get(STAFF):
        return 0
    had = {} if isinstance(order, orders.Deal) else before.at(STAFF)  # The deal first clears it.
    spent = order.items if isinstance(order, orders.Spend) else {}
    return worth_of(after.pack, after.at(STAFF)) - worth_of(after.pack, less(had, spent))


class Measures:
    def __init__(self, start: State, objective: Objective) -> None:
        self._start, self._pack, self._objective = start, start.pack, objective
        self._totals = defaultdict[Key, float](int)
        self._per = defaultdict[Key, float](int)  # what some of the totals are per
        self._goods = usual_goods(start.pack)
        self._purchases: list[tuple[str, str, int]] = []  # each card, its market and its cost
        self._profits = Profits(start, objective)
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
        }
        after = self._start
        for order, before, after in steps:
            if type(order) is orders.Buy and order.card in before.pack.goods:
                self._buy(
                    order, before, after
                )  # Nothing else comes of it, and it is the usual step.
                self._profits.note(order, before, after)
                continue
            if note := notes.get(type(order)):
                note(order, before, after)
            if after.holdings is not before.holdings:
                self._moved(order, before, after)
            if after.phase is Phase.PURCHASES and after.treasury >= self._totals["most to spend"]:
                self._totals["most to spend"] = after.treasury
            if after.round != before.round:
                self._rounds_end(before, after.round)
        self._sum_up_purchases()
        self._sum_up(after)
        ratios = {key: Ratio(self._totals[key], per) for key, per in self._per.items()}
        return self._totals | ratios | self._profits.row(after)

    @property
    def worth(self) -> float:
        weight, rounds = self._objective.weight, self._objective.rounds
        return sum(weight(round) * self._totals["supply", round] for round in rounds)

    def _count(self, key: Key, total: float, per: float = 1) -> None:
        self._totals[key] += total
        self._per[key] += per

    def _moved(self, order: orders.Order, before: State, after: State) -> None:
        if supply := _supply(order, before, after):
            self._totals["supply", before.round] += supply
        if after.now.events is not before.now.events:
            for event in after.now.events[len(before.now.events) :]:
                self._totals["turned up", event.card] += 1
        self._profits.note(order, before, after)

    def _deal(self, order: orders.Deal, before: State, _: State) -> None:
        hands, cards = decided(order.hands), self._pack.card
        dealt = [cards[key].deck for hand in hands.values() for key in hand]
        places = replenish.boxes_by_market(replenish.at_the_shuffle(before)).values()
        for deck in DEALT_DECKS:
            self._count(("dry", deck), dealt.count(deck) < sum([boxes[deck] for boxes in places]))
        for key in self._pack.world:
            self._count(("dealt", key), len(hands.get(key, ())))

    def _act(self, order: orders.Act, before: State, after: State) -> None:
        """Count an action. Its yield is in the unit of `odds.action_odds`."""
        action, roll, before = order.action, decided(order.roll), in_force(before)
        if action is Action.INVEST:
            brought = commanders.price_of(before, roll).credits
        elif action is Action.IMPROVE:
            prices = (commanders.price_of(before, roll, key) for key in self._pack.resources)
            brought = min((price.credits for price in prices), default=0)
        elif action is Action.FINANCE:
            brought = after.treasury - before.treasury
        elif action is Action.SUPPORT:
            brought = len(in_force(after).now.support.dice) - len(before.now.support.dice)
        else:
            brought = min(half_gain(roll, before.pack), len(commanders.raisable(before, action)))
        self._totals["taken", action] += 1
        self._count(("yield", action, before.round), brought)
        if action in BUILDING:
            self._per["paid", action] += 1
        if not any(e.kind is RollKind.MENTAL and e.round == before.round for e in before.edges):
            skill = str(before.characters[order.officer].mental)
            self._count(("yield by skill", action, skill), brought)
            if action is Action.INVEST:
                self._count(("investment", skill, before.income + 1), brought)

    def _next(self, _: orders.Next, before: State, after: State) -> None:
        if before.phase is Phase.COMMANDERS:
            self._actions(before)
        elif before.phase is Phase.SMUGGLERS:
            self._runs(before)
            self._markets_open(after)
        elif before.phase is Phase.PURCHASES:
            self._markets_close(before)

    def _rounds_end(self, state: State, next_round: int) -> None:
        """Note the books at a round's end. They stand the same through any that are skipped."""
        state = in_force(state)
        for round in range(state.round, min(next_round, self._objective.last + 1)):
            self._totals["income", round] = state.income
            self._totals["treasury", round] = state.treasury
            self._totals.setdefault(("idle", round), 0)
            for key, value in state.manufacturing.items():
                self._totals["manufacturing", key, round] = value

    def _actions(self, state: State) -> None:
        """Count the actions that a round had a use for. A rise must have been paid for."""
        taken = {deed.action for deed in state.now.acted}
        for action in Action:
            rose = self._totals.get(("rose", action, state.round), False)
            self._count(("used", action), rose if action in BUILDING else action in taken)

    def _runs(self, state: State) -> None:
        self._totals["smuggling rounds"] += 1
        visited = {run.world for run in state.now.runs.values()}
        for key, world in state.pack.world.items():
            if world.open or key in visited:
                self._count(("visited", key), key in visited)
        for run in state.now.runs.values():
            self._totals["runs", run.world] += 1
            self._count(("through", run.world), run.stage is Stage.THROUGH)
            fate = self._pack.despair_face[run.despair[-1]].fate if run.despair else None
            if fate in MISHAPS:
                self._totals[MISHAPS[fate], run.world] += 1

    def _markets_open(self, state: State) -> None:
        cards, assets = state.pack.card, state.at(ASSETS)
        for on_sale in markets_of(state).values():
            for key, count in on_sale.cards.items():
                if not (cards[key].requires and cards[key].unmet(assets)):
                    self._per["bought", key] += count

    def _markets_close(self, state: State) -> None:
        markets, cards = markets_of(state), state.pack.card
        produced = markets.pop(PRODUCTION).cards
        made = sum([cards[key].cost * n for key, n in produced.items() if key in self._goods])
        dealt = costs_left(state.pack, self._goods, markets.values())
        idle = max(0, state.treasury - made - sum(dealt))
        self._totals["idle", state.round] = idle
        self._count("idle rounds", idle > 0)
        self._count("affordable", payable(dealt, state.treasury), len(dealt))
        self._count("cost of a card", sum(dealt), len(dealt))
        self._count("cost of all goods", made + sum(dealt))

    def _buy(self, order: orders.Buy, before: State, _: State) -> None:
        self._purchases.append((order.card, order.market, before.pack.card[order.card].cost))

    def _sum_up_purchases(self) -> None:
        totals, per = self._totals, self._per
        for (key, market, cost), count in Counter(self._purchases).items():
            if card := self._pack.goods.get(key):
                self._count("worth bought", count * worth(card), count * cost)
            if key in self._goods:
                self._count("cost of all goods", count * cost, 0)
                if market != PRODUCTION:
                    self._count("affordable", count, count)
                    self._count("cost of a card", count * cost, count)
            totals[bought := ("bought", key)] += count
            per[bought] = max(per[bought], totals[bought])  # A change may bring more copies.
            if market in self._pack.world:
                totals["cards bought", market] += count

    def _pay(self, order: orders.Pay, before: State, _: State) -> None:
        action = before.now.offers[order.officer].action
        self._totals["paid", action] += 1
        self._totals["rose", action, before.round] = True

    def _reroll(self, order: orders.Reroll, before: State, _: State) -> None:
        run = before.now.runs[order.smuggler]
        self._totals["fighters lost", run.world] += not free_rerolls(before, run)

    def _sum_up(self, end: State) -> None:
        totals, rounds = self._totals, self._objective.rounds
        start, end = in_force(self._start), in_force(end)
        totals["worth"] = self.worth
        totals["final income"], totals["final treasury"] = end.income, end.treasury
        for measure in BY_WORLD:
            totals[measure] = sum(totals[measure, world] for world in self._pack.world)
        for key in self._pack.events:
            totals.setdefault(("turned up", key), 0)
        taken = sum(totals["taken", action] for action in Action)
        for action in Action:
            self._per["taken", action] = taken
        for action, round in product(BUILDING, rounds):
            totals.setdefault(("rose", action, round), False)
        first, last = (max(1, s.income + sum(s.manufacturing.values())) for s in (start, end))
        if "cost of all goods" in totals:
            income = start.income * self._per["cost of all goods"]
            self._count("covered by income", income, totals["cost of all goods"])
        totals["rise"] = last - first
        totals["growth"] = (last / first) ** (1 / len(rounds)) - 1
