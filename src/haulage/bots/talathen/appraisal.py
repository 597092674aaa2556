"""What a card is worth as the campaign stands, and the targets that make the most of it.

A `Valuation` knows the plain keys of an effect. Other changes are tried out by the real rules, on
a state that is made from the briefing alone, and `Prospects` says what they have gained.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from haulage.bots.talathen import options
from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.prospects import UNVALUED, Prospects
from haulage.bots.talathen.targets import Chosen, can_choose, candidates
from haulage.bots.talathen.valuation import FULFILLED, Valuation
from haulage.bots.talathen.valuations import Valuations
from haulage.core.refusal import Refusal
from haulage.talathen.books import Books
from haulage.talathen.briefing import Briefing, briefing_of, known_state
from haulage.talathen.cards import Card, Effect, Kind, Need
from haulage.talathen.changes.change import Change
from haulage.talathen.changes.lasting import rebent
from haulage.talathen.changes.subjects import at_market, picked
from haulage.talathen.changes.turning import make_change
from haulage.talathen.effects import asked
from haulage.talathen.keys import LOCAL
from haulage.talathen.state import Held, Phase, State, Targets

FOLLOWED_UP = 0.5  # the share of the cards that an asset unlocks which then turn up in time
TIE = 1e-6  # Where the gain is the same, a target on which the card acts at all is preferred.


class Appraised(NamedTuple):
    worth: float  # before the card's cost
    chosen: Chosen = ()


class Appraisal:
    def __init__(self, brief: Briefing, valuations: Valuations) -> None:
        self._brief, self._pack = brief, brief.pack
        self._valuations = valuations
        self._offers: dict[tuple[str, str], Appraised] = {}

    @cached_property
    def valuation(self) -> Valuation:
        return self._valuations.of(self._brief)

    def worth(self, key: str, market: str) -> float:
        """The worth of buying a card now. Most cards need no trying out."""
        plain = key in self.valuation.values.tables.plain
        return self.valuation.card(key) if plain else self.offer(key, market).worth

    def offer(self, key: str, market: str) -> Appraised:
        """The worth of buying a card now, with the choice that its buyer makes."""
        if (key, market) not in self._offers:
            worth, chosen = self._offer(self._pack.card[key], market)
            self._offers[key, market] = Appraised(worth + self._unlocking(key), chosen)
        return self._offers[key, market]

    def spending(self, card: Card) -> Chosen:
        """The best targets for goods that the chief of staff spends now."""
        first = int(self._brief.phase is not Phase.REPLENISH)
        does = folded(self._pack, card.effect).does

        def value(targets: Targets) -> float:
            acts = _changed(self._state, does, targets) != self._state
            return self._tried(card.effect, targets, [0], first) + TIE * acts

        return self._best(card, card.needs, value).chosen

    def fulfilling(self, held: Held, delay: int = 0) -> float:
        """What fulfilling a contract brings, less what it asks. The penalty is left aside."""
        card, values = self._pack.card[held.card], self.valuation.values
        return self._once(card.effect, held.targets, delay) - values.asking(asked(card))

    def lapsing(self, held: Held) -> float:
        """The worth of what happens when a contract's term ends. It takes only unspent credits."""
        card, values = self._pack.card[held.card], self.valuation.values
        if not (card.otherwise and card.term):
            return 0
        delay = max(0, held.bought + card.term - self._brief.round)
        effect = folded(self._pack, card.otherwise)
        idle = options.idle_credits(self._pack, self._brief.treasury, self._brief.markets)
        spared = max(0, -effect.credits - idle)
        value = self._once(effect, held.targets, delay)
        return value + spared * values.rate * values.weight_in(delay)

    def _unlocking(self, key: str) -> float:
        """What an asset adds by letting the command buy the cards that require it."""
        if key not in self._pack.required_by:
            return 0
        assets, value = {held.card for held in self._brief.assets}, 0.0
        for card in self._pack.required_by[key]:
            if key in (unmet := card.unmet(assets)):
                gain = self._offer(card, LOCAL).worth - self.valuation.credit * card.cost
                value += max(0, gain) / len(unmet)
        return FOLLOWED_UP * value

    def _offer(self, card: Card, market: str) -> Appraised:
        key = card.key
        if not options.changes_things(card):
            return Appraised(self.valuation.card(key))
        if card.kind is Kind.GOODS:
            spent = self._best(card, card.needs, lambda t: self._tried(card.effect, t, [1], 0))
            return Appraised(self.valuation.card(key) + spent.worth)
        here = at_market(self._state, market) if market in self._pack.world else ()
        needs = options.needs_to_buy(self._brief, card, market)
        best = self._best(card, needs, lambda targets: self._bought(card, (*targets, *here)))
        return Appraised(best.worth - self.valuation.values.upkeep(card), best.chosen)

    def _best(
        self, card: Card, needs: Sequence[Need], value: Callable[[Targets], float]
    ) -> Appraised:
        """The best choice, found for one need after another."""
        if not can_choose(self._brief, needs):
            return Appraised(0)
        if not needs:
            return Appraised(value(()))
        choices = [candidates(self._brief, need) for need in needs]
        best = Appraised(0, tuple(keys[0] for keys in choices))
        for place, keys in enumerate(choices):
            tries = [(*best.chosen[:place], key, *best.chosen[place + 1 :]) for key in keys]
            appraised = (Appraised(value(picked(card, needs, each)), each) for each in tries)
            best = max(appraised, key=lambda each: each.worth)
        return best

    def _bought(self, card: Card, targets: Targets) -> float:
        valuation, held = self.valuation, Held(card.key, self._brief.round, targets)
        if card.kind is Kind.ASSET:
            return self._held(card, held)
        if card.kind is Kind.IMMEDIATE:
            return self._once(card.effect, targets, 0, card.cost)
        signing = self._once(card.signing, targets, 0, card.cost)
        lapse = valuation.values.owing(card) or self.lapsing(held)
        if card.asks:
            met = self.fulfilling(held, 1) if valuation.left else lapse
            return signing + lapse + FULFILLED * max(0, met - lapse)
        deals = range(1, options.times_acting(card, valuation.left) + 1)
        plain = sum(valuation.effect(card.effect, delay, at_deal=True) for delay in deals)
        return signing + lapse + plain + self._tried(card.effect, targets, deals, 0)

    def _held(self, card: Card, held: Held) -> float:
        before, left = self._before, self.valuation.left
        after = briefing_of(rebent(self._state.but({"assets": (held,)})))
        delays = range(1, options.deals_held(card, left) + 1)
        return self._buying(after, card.cost) + self._prospects.over(before, after, delays)

    def _once(self, effect: Effect | None, targets: Targets, delay: int, paid: int = 0) -> float:
        """The worth of an effect that acts once, after that round's rolls."""
        return self.valuation.effect(effect, delay) + self._tried(effect, targets, [delay], 1, paid)

    def _tried(
        self,
        effect: Effect | None,
        targets: Targets,
        delays: Sequence[int],
        wait: int,
        paid: int = 0,
    ) -> float:
        """The worth of the changes that no plain key stands for, made in each of those rounds.

        What they alter for good first tells `wait` rounds after it is made.
        """
        if not (does := [c for c in folded(self._pack, effect).does if c.dial not in UNVALUED]):
            return 0
        state, before, left, value = self._state, self._before, self.valuation.left, 0.0
        for delay in delays:
            if delay > left or (changed := _changed(state, does, targets)) == state:
                break
            state, after = changed, briefing_of(changed)
            value += self._prospects.at_once(before, after, delay)
            value += self._prospects.over(before, after, range(delay + wait, left + 1))
            value += 0 if delay else self._buying(after, paid)
            before = after
        return value

    def _buying(self, after: Briefing, paid: int) -> float:
        return self._prospects.while_buying(
            self._before, after, max(0, self._brief.treasury - paid)
        )

    @cached_property
    def _prospects(self) -> Prospects:
        return Prospects(self._before, self._valuations, self.valuation)

    @cached_property
    def _state(self) -> State:
        return known_state(self._brief)

    @cached_property
    def _before(self) -> Briefing:
        return briefing_of(self._state)


def _changed(state: State, changes: Sequence[Change], targets: Targets) -> State:
    for change in changes:
        books = Books(state, narrated=False)
        with suppress(Refusal):  # At the table, too, such a change is passed over.
            make_change(books, change, "", targets)
            state = books.state
    return state
