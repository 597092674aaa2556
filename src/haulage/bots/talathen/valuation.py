"""What things are worth to the rest of a campaign, in the objective's own unit."""

from functools import cache, cached_property
from heapq import nlargest
from typing import NamedTuple

from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.objective import worth, worth_of
from haulage.bots.talathen.options import times_acting
from haulage.bots.talathen.round_values import AFFORDED, RoundValues
from haulage.bots.talathen.tables import Dealt
from haulage.dice.faces import Die
from haulage.dice.pool import NO_DICE, Pool, several
from haulage.talathen.cards import DEALT_DECKS, Card, Deck, Effect, Kind, RollKind
from haulage.talathen.effects import asked
from haulage.talathen.pools import against
from haulage.talathen.rules import Risk
from haulage.talathen.state import Action
from haulage.talathen.worlds import Boxes, Fate

FULFILLED = 0.8  # the share of contracts whose asking is met in time
CAPTURES = 0.06  # of runs, before any reroll
RARE = 0.002  # support of a number of dice that is rarer than this is not weighed


class Forces(NamedTuple):
    """As much of the crew as a valuation depends on."""

    officers: tuple[Pool, ...]
    pilots: tuple[Pool, ...]  # the best first: one for each ship, and then the next in line
    ships: int
    fighters: int


NO_FORCES = Forces((), (), 0, 0)


class Stock(NamedTuple):
    """What some cards are expected to hold, beyond what their price would buy elsewhere."""

    goods: float
    others: float
    room: float  # that the bargains among the goods take


class Valuation:
    """The worths that hold for a round and a crew. Of a card it knows only the plain keys.

    Most cards are worth the same to any crew, and are left to the `unmanned` valuation.
    """

    def __init__(
        self, values: RoundValues, forces: Forces, unmanned: "Valuation | None" = None
    ) -> None:
        self.values, self.forces, self._unmanned = values, forces, unmanned or self
        self._pack, self.left, self.credit = values.pack, values.left, values.credit
        self.dice, self.haul = cache(self._dice), cache(self._haul)
        self._cards: dict[str, float] = {}
        self.runs, self.support = cache(self._runs), cache(self._support)

    def card(self, key: str) -> float:
        """The worth of buying this card now, before its cost."""
        owner = self if key in self.values.tables.for_crew else self._unmanned
        if (value := owner._cards.get(key)) is None:
            value = owner._cards[key] = owner._card(key)
        return value

    def surplus(self, key: str) -> float:
        return max(0.0, self.card(key) - self.credit * self._pack.card[key].cost)

    @cached_property
    def usual_run(self) -> float:
        """What a ship and its pilot bring in a round, before that round's weight."""
        flown = self.forces.pilots[: self.forces.ships]
        return sum([self.values.run(pilot, NO_DICE) for pilot in flown]) / max(len(flown), 1)

    @cached_property
    def fighter(self) -> float:
        """A fighter's worth: a capture averted, times the chance of coming to need it."""
        needed = CAPTURES * self.forces.ships * self.left
        shortage: float = 0.5 ** (self.forces.fighters / (needed + 0.5))
        return self.usual_run * self.values.later * shortage

    def fate(self, fate: Fate, duties: float = 0) -> float:
        """What a failed run loses. `duties` is what its pilot brings in a round at home."""
        if fate is Fate.CAPTURED:
            return -(self.usual_run + duties) * self.values.later
        if fate is Fate.WOUNDED:
            missed = self.values.ahead[1 : 1 + self._pack.rules.wounded_rounds]
            return -self.usual_run * sum(missed) / 2
        return 0

    def failure(self, escort: int, duties: float = 0) -> tuple[float, float]:
        """A failed run's chance of getting through after all, and what it is expected to lose."""
        chances = self.values.odds.fates(self._pack.rules.free_rerolls + escort)
        mishaps = Fate.WOUNDED, Fate.CAPTURED
        return chances[Fate.VICTORY], sum([chances[f] * self.fate(f, duties) for f in mishaps])

    def effect(self, effect: Effect | None, delay: int = 0, *, at_deal: bool = False) -> float:
        """The worth of an effect that acts so many rounds from now. Free text has none."""
        if effect is None or delay > self.left:
            return 0
        effect, values = folded(self._pack, effect), self.values
        pilots, ships = self.forces.pilots, self.forces.ships
        now, later = values.ahead[delay], values.weight_after(delay)
        value = now * effect.credits * values.rate + later * self._each_round(effect)
        if effect.cards:
            value += now * worth_of(self._pack, effect.cards)
        for kind, dice in effect.dice.items():
            value += (now if at_deal else values.weight_in(delay + 1)) * self.dice(kind, dice)
        if effect.character:
            value += later * self._newcomer(effect.character.smuggling, ships + bool(effect.ship))
        elif effect.ship and len(pilots) > ships and len(self._pack.worlds) > ships:
            value += later * self._flying(pilots[ships])
        if effect.fighters and later:
            value += effect.fighters.count * self.fighter * later / values.later
        return value

    def at_home(self, boxes: Boxes) -> float:
        """The bargains expected in so many boxes of the local supply."""
        return sum([boxes.of(deck) * (s.goods + s.others) for deck, s in self._decks.items()])

    def _support(self, pool: Pool) -> float:
        """What the Director's roll of this pool is expected to add to the round's runs."""
        return self.values.weight * sum(
            chance * self.dice(RollKind.SMUGGLING, several(Die.BOOST, dice))
            for dice, chance in self.values.odds.mental(pool).support
            if dice and chance > RARE
        )

    def _card(self, key: str) -> float:
        card, values = self._pack.card[key], self.values
        if card.kind is Kind.GOODS:
            return worth(card) * values.weight + self.effect(card.effect, 1, at_deal=True)
        if card.kind is Kind.IMMEDIATE:
            return self.effect(card.effect)
        if card.kind is Kind.ASSET:
            return self._asset(card) - values.upkeep(card)
        if card.kind is Kind.EVENT:
            return 0
        signing = self.effect(card.signing)
        lapse = values.owing(card) or self.effect(card.otherwise, card.term or 0)
        if card.asks:
            met = self.effect(card.effect, 1) - values.asking(asked(card)) if self.left else lapse
            return signing + lapse + FULFILLED * max(0, met - lapse)
        delays = range(1, times_acting(card, self.left) + 1)
        acting = sum([self.effect(card.effect, n, at_deal=True) for n in delays])
        return signing + lapse + acting - values.upkeep(card)

    def _each_round(self, effect: Effect) -> float:
        """What an effect's income and manufacturing bring in a round, before its weight."""
        value = effect.income * self.values.rate
        for key, count in effect.manufacturing.items():
            value += count * self.values.margins[key]
        return value

    def _flying(self, pilot: Pool) -> float:
        return max(0, self.values.run(pilot, NO_DICE) - CAPTURES * self.fighter)

    def _newcomer(self, pilot: Pool, ships: int) -> float:
        """What one more pilot adds to a round's runs, when there are then so many ships."""
        worlds, runs = len(self._pack.worlds), [*map(self._flying, (*self.forces.pilots, pilot))]
        before = runs[:-1][: min(self.forces.ships, worlds)]
        return sum(nlargest(min(ships, worlds), runs)) - sum(before)

    def _asset(self, card: Card) -> float:
        effect = folded(self._pack, card.effect)
        each = self._each_round(effect) + sum(self.dice(*lent) for lent in effect.dice.items())
        return each * sum(self.values.ahead[1 : card.term])

    def _haul(self, world: str, face_up: str | None, hold: int) -> float:
        """The bargains expected at a world, beyond what their price would buy elsewhere."""
        (goods, others, room), seen = self._worlds[world], 0.0
        if face_up:
            card = self._pack.card[face_up]
            seen = self.surplus(face_up) if hold or card.kind is not Kind.GOODS else 0
            if self._pack.world_boxes[world].get(card.deck):
                one = self._decks[card.deck]
                goods, others, room = goods - one.goods, others - one.others, room - one.room
        carried = (hold / room) ** 0.5 if hold < room else hold > 0  # the best are chosen
        value: float = AFFORDED * (seen + others + goods * carried)
        return value

    def _runs(
        self, crews: tuple[tuple[Pool, int], ...], worlds: tuple[tuple[str, Risk], ...], lent: Pool
    ) -> float:
        """What these pilots and holds bring in a round, if each in turn takes the best world."""
        saved, loss = self.failure(self.forces.fighters // max(len(crews), 1))
        total, left = 0.0, dict(worlds)
        for skill, hold in crews[: len(worlds)]:
            terms = self.run_terms(skill, lent, saved, loss)
            values = {
                world: terms[risk][0] + terms[risk][1] * self.haul(world, None, hold)
                for world, risk in left.items()
            }
            if values[best := max(values, key=values.__getitem__)] > 0:
                total += values[best]
                del left[best]
        return total

    def run_terms(
        self, skill: Pool, lent: Pool, saved: float, loss: float
    ) -> dict[Risk, tuple[float, float]]:
        """By risk, a run's worth without its haul, and its chance of the haul. See `failure`."""
        return {
            risk: (credits * self.credit + (1 - passes) * loss, passes + (1 - passes) * saved)
            for risk, (passes, credits) in self.values.odds.runs(skill, lent).items()
        }

    def _dice(self, kind: RollKind, dice: Pool) -> float:
        """The worth of more dice on all of a round's rolls, before that round's weight."""
        run, mental = self.values.run, self.values.odds.mental
        if kind is RollKind.SMUGGLING:
            flown = self.forces.pilots[: min(self.forces.ships, len(self._pack.worlds))]
            return sum([run(pilot, dice) - run(pilot, NO_DICE) for pilot in flown])
        pools = [pool + against(self._pack, Action.FINANCE) for pool in self.forces.officers]
        gains = [mental(pool + dice).mean_half_gain - mental(pool).mean_half_gain for pool in pools]
        return self.values.rate * sum(gains)

    @cached_property
    def _worlds(self) -> dict[str, Stock]:
        decks = self._decks
        return {
            world: _sum([(count, decks[deck]) for deck, count in boxes.items()])
            for world, boxes in self._pack.world_boxes.items()
        }

    @cached_property
    def _decks(self) -> dict[Deck, Stock]:
        """What one card of each deck is expected to hold."""
        any_crew, own = self._unmanned._for_any_crew, self.values.tables.for_crew_dealt
        return {deck: _sum([(1, any_crew[deck]), *self._stocks(own[deck])]) for deck in DEALT_DECKS}

    @cached_property
    def _for_any_crew(self) -> dict[Deck, Stock]:
        tables = self.values.tables
        return {
            deck: _sum(self._stocks([d for d in dealt if d.card.key not in tables.for_crew]))
            for deck, dealt in tables.dealt.items()
        }

    def _stocks(self, dealt: list[Dealt]) -> list[tuple[float, Stock]]:
        return [
            (share, Stock(surplus, 0, 1) if card.kind is Kind.GOODS else Stock(0, surplus, 0))
            for card, share in dealt
            if (surplus := self.surplus(card.key))
        ]


def _sum(counted: list[tuple[float, Stock]]) -> Stock:
    goods = others = room = 0.0
    for count, each in counted:
        goods += count * each.goods
        others += count * each.others
        room += count * each.room
    return Stock(goods, others, room)
