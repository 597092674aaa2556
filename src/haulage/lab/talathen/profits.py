"""The credits that each purchase of a card makes in a campaign, after all that it costs."""

from collections import Counter, defaultdict

from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.loans import cost_of, debt
from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.options import deals_held, times_acting
from haulage.lab.tally import Key, Ratio
from haulage.talathen import orders
from haulage.talathen.cards import Card, Kind
from haulage.talathen.pack import Pack
from haulage.talathen.state import Held, State


class Profits:
    """Only the cards that bring credits or lower costs count, and no copy held at the start."""

    def __init__(self, start: State, objective: Objective) -> None:
        self._last, self._inherited = objective.last, {*start.contracts, *start.assets}
        self._made, self._bought = defaultdict[str, float](float), Counter[str]()

    def note(self, order: orders.Order, before: State, after: State) -> None:
        if isinstance(order, orders.Buy):
            self._buy(before.pack.card[order.card], before)
        elif isinstance(order, orders.Fulfil):
            held = next(held for held in before.contracts if held.card == order.card)
            card = before.pack.card[order.card]
            paid = cost_of(before.pack, card.asks)
            self._add(held, folded(before.pack, card.effect).credits - paid)
        elif after.contracts is not before.contracts:
            self._lapse(before, after)

    def row(self, end: State) -> dict[Key, Ratio]:
        """The profits. A loan that outlasts the campaign is charged its debt."""
        for held in end.contracts:
            self._owe(end.pack, held)
        return {("profit", key): Ratio(self._made[key], n) for key, n in self._bought.items()}

    def _buy(self, card: Card, state: State) -> None:
        if state.pack_bends and ("cost", card.key) in state.pack_bends:
            self._discount(card, state)
        if not card.effect and not card.signing:
            return
        effect, signing = folded(state.pack, card.effect), folded(state.pack, card.signing)
        discounts = card.kind is Kind.ASSET and any(c.dial == "cost" for c in effect.does)
        if effect.credits > 0 or signing.credits > 0 or discounts:
            self._made[card.key] += _sure_profit(state.pack, card, self._last - state.round)
            self._bought[card.key] += 1

    def _discount(self, card: Card, state: State) -> None:
        """Share what a purchase saves among the assets that bend its cost."""
        sources = [bend.source for bend in state.pack_bends["cost", card.key]]
        saved = state.base_pack.card[card.key].cost - card.cost
        for held in state.assets:
            if (name := state.pack.card[held.card].name) in sources:
                copies = sum(other.card == held.card for other in state.assets)
                self._add(held, saved * sources.count(name) / len(sources) / copies)

    def _lapse(self, before: State, after: State) -> None:
        """Count the credits that penalties took, which are no more than the treasury held."""
        treasury = before.treasury
        for held in before.contracts:
            if held in after.contracts:
                continue
            if after.round > self._last:
                self._owe(before.pack, held)
                continue
            penalty = folded(before.pack, before.pack.card[held.card].otherwise)
            treasury += (credits := max(penalty.credits, -treasury))
            self._add(held, credits)

    def _owe(self, pack: Pack, held: Held) -> None:
        self._add(held, -debt(pack, pack.card[held.card], self._last - held.bought))

    def _add(self, held: Held, credits: float) -> None:
        if held not in self._inherited:
            self._made[held.card] += credits


def profit_at_best(pack: Pack, card: Card, rounds_left: int) -> int:
    """What a card bought now makes if all goes by its terms, but for any discount."""
    met = folded(pack, card.effect).credits - cost_of(pack, card.asks) if card.asks else 0
    return _sure_profit(pack, card, rounds_left) + met


def _sure_profit(pack: Pack, card: Card, rounds_left: int) -> int:
    """What a card bought now makes without being fulfilled."""
    times = 0 if card.asks else times_acting(card, rounds_left)
    paid = card.cost + cost_of(pack, card.upkeep) * deals_held(card, rounds_left)
    return folded(pack, card.signing).credits + times * folded(pack, card.effect).credits - paid
