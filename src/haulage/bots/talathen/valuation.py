"""What things are worth to the rest of a campaign, in the objective's own unit."""

from functools import cached_property, lru_cache
from heapq import nlargest
from typing import NamedTuple

from haulage.bots.talathen.chances import OddsCache, mean
from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.objective import Objective, worth, worth_of
from haulage.bots.talathen.options import deals_held, times_acting
from haulage.dice.faces import Die
from haulage.dice.pool import NO_DICE, Pool, several
from haulage.talathen.cards import DEALT_DECKS, Card, Deck, Effect, Kind, RollKind
from haulage.talathen.effects import asked, upkeep_of
from haulage.talathen.keys import CREDITS
from haulage.talathen.pack import Pack
from haulage.talathen.pools import against
from haulage.talathen.rules import Risk
from haulage.talathen.state import Action, Items
from haulage.talathen.worlds import Boxes, Fate

AFFORDED = 0.7  # the share of the bargains found on runs that the treasury can take up
FULFILLED = 0.8  # the share of contracts whose asking is met in time
CAPTURES = 0.06  # of runs, before any reroll


class Situation(NamedTuple):
    """As much of a campaign as a valuation depends on."""

    round: int
    rate: float  # worth for a credit
    officers: tuple[Pool, ...]
    pilots: tuple[Pool, ...]  # the best first: one for each ship, and then the next in line
    ships: int
    fighters: int


class Valuation:
    """The worths that hold for a whole situation. Of a card it knows only the plain keys."""

    def __init__(
        self, pack: Pack, objective: Objective, odds: OddsCache, situation: Situation
    ) -> None:
        self._pack, self.odds, self.situation = pack, odds, situation
        self.left = objective.last - situation.round
        self._ahead = [objective.weight(situation.round + n) for n in range(self.left + 1)]
        self.weight, self.later = self._ahead[0], sum(self._ahead[1:])
        self.credit = situation.rate * self.weight
        self.saved_credit = situation.rate * objective.weight(situation.round + 1)
        self.investment = pack.rules.investment_yield * situation.rate * self.later
        self.card = lru_cache(maxsize=None)(self._card)
        self.dice = lru_cache(maxsize=None)(self._dice)
        self.haul = lru_cache(maxsize=None)(self._haul)
        self.at_home = lru_cache(maxsize=None)(self._at_home)
        self.runs = lru_cache(maxsize=None)(self._runs)

    def weight_in(self, delay: int) -> float:
        return self._ahead[delay] if delay <= self.left else 0

    def weight_after(self, delay: int) -> float:
        return sum(self._ahead[delay + 1 :])

    def margin(self, resource: str) -> float:
        """What one more in the production pool adds, before the round's weight."""
        card = self._pack.card[resource]
        return max(0.0, worth(card) - self.situation.rate * card.cost)

    def surplus(self, key: str) -> float:
        return max(0.0, self.card(key) - self.credit * self._pack.card[key].cost)

    @cached_property
    def usual_run(self) -> float:
        """What a ship and its pilot bring in a round, before that round's weight."""
        flown = self.situation.pilots[: self.situation.ships]
        return sum(self._run(pilot, NO_DICE) for pilot in flown) / max(len(flown), 1)

    @cached_property
    def fighter(self) -> float:
        """A fighter's worth: a capture averted, times the chance of coming to need it."""
        needed = CAPTURES * self.situation.ships * self.left
        shortage: float = 0.5 ** (self.situation.fighters / (needed + 0.5))
        return self.usual_run * self.later * shortage

    def fate(self, fate: Fate, duties: float = 0) -> float:
        """What a failed run loses. `duties` is what its pilot brings in a round at home."""
        if fate is Fate.CAPTURED:
            return -(self.usual_run + duties) * self.later
        if fate is Fate.WOUNDED:
            return -self.usual_run * sum(self._ahead[1 : 1 + self._pack.rules.wounded_rounds]) / 2
        return 0

    def asking(self, items: Items) -> float:
        credits = items.get(CREDITS, 0)
        return credits * self.credit + worth_of(self._pack, items) * self.weight

    def upkeep(self, card: Card) -> float:
        """All the upkeep that a card would take, if it were bought now."""
        if not card.upkeep:
            return 0
        return self._each_upkeep(card) * sum(self._ahead[1 : 1 + deals_held(card, self.left)])

    def effect(self, effect: Effect | None, delay: int = 0, *, at_deal: bool = False) -> float:
        """The worth of an effect that acts so many rounds from now. Free text has none."""
        if effect is None or delay > self.left:
            return 0
        effect = folded(self._pack, effect)
        rate, pilots, ships = self.situation.rate, self.situation.pilots, self.situation.ships
        now, later = self._ahead[delay], sum(self._ahead[delay + 1 :])
        value = now * (effect.credits * rate + worth_of(self._pack, effect.cards))
        value += later * effect.income * rate
        value += later * sum(n * self.margin(key) for key, n in effect.manufacturing.items())
        rolled = now if at_deal else sum(self._ahead[delay + 1 : delay + 2])
        value += rolled * sum(self.dice(kind, dice) for kind, dice in effect.dice.items())
        if effect.character:
            value += later * self._newcomer(effect.character.smuggling, ships + bool(effect.ship))
        elif effect.ship and len(pilots) > ships and len(self._pack.worlds) > ships:
            value += later * max(0, self._run(pilots[ships], NO_DICE) - CAPTURES * self.fighter)
        if effect.fighters and later:
            value += effect.fighters.count * self.fighter * later / self.later
        return value

    def support(self, dice: int) -> float:
        return self.weight * self.dice(RollKind.SMUGGLING, several(Die.BOOST, dice))

    def _card(self, key: str) -> float:
        """The worth of buying this card now, before its cost."""
        card = self._pack.card[key]
        if card.kind is Kind.GOODS:
            return worth(card) * self.weight + self.effect(card.effect, 1, at_deal=True)
        if card.kind is Kind.IMMEDIATE:
            return self.effect(card.effect)
        if card.kind is Kind.ASSET:
            return self._asset(card) - self.upkeep(card)
        if card.kind is Kind.EVENT:
            return 0
        signing, lapse = self.effect(card.signing), self.effect(card.otherwise, card.term or 0)
        if card.asks:
            met = self.effect(card.effect, 1) - self.asking(asked(card)) if self.left else lapse
            return signing + lapse + FULFILLED * max(0, met - lapse)
        delays = range(1, times_acting(card, self.left) + 1)
        acting = sum(self.effect(card.effect, n, at_deal=True) for n in delays)
        return signing + lapse + acting - self.upkeep(card)

    def _each_upkeep(self, card: Card) -> float:
        due = upkeep_of(card)
        return due.get(CREDITS, 0) * self.situation.rate + worth_of(self._pack, due)

    def _newcomer(self, pilot: Pool, ships: int) -> float:
        """What one more pilot adds to a round's runs, when there are then so many ships."""
        worlds = len(self._pack.worlds)
        runs = [
            max(0, self._run(each, NO_DICE) - CAPTURES * self.fighter)
            for each in (*self.situation.pilots, pilot)
        ]
        before = runs[:-1][: min(self.situation.ships, worlds)]
        return sum(nlargest(min(ships, worlds), runs)) - sum(before)

    def _asset(self, card: Card) -> float:
        effect = folded(self._pack, card.effect)
        each = effect.income * self.situation.rate
        each += sum(count * self.margin(key) for key, count in effect.manufacturing.items())
        each += sum(self.dice(kind, dice) for kind, dice in effect.dice.items())
        return each * sum(self._ahead[1 : card.term])

    def _at_home(self, boxes: Boxes) -> float:
        """The bargains expected in so many boxes of the local supply."""
        return sum(boxes.of(deck) * sum(self._decks[deck][:2]) for deck in DEALT_DECKS)

    def _haul(self, world: str, face_up: str | None, hold: int) -> float:
        """The bargains expected at a world, beyond what their price would buy elsewhere."""
        boxes = self._pack.world[world].boxes
        counts = {deck: boxes.of(deck) for deck in DEALT_DECKS}
        seen = 0.0
        if face_up:
            card = self._pack.card[face_up]
            counts[card.deck] = max(0, counts.get(card.deck, 0) - 1)
            seen = self.surplus(face_up) if hold or card.kind is not Kind.GOODS else 0
        goods, others, bargains = (
            sum(counts[deck] * self._decks[deck][part] for deck in DEALT_DECKS) for part in range(3)
        )
        carried = min(1.0, hold / bargains) ** 0.5 if bargains else 0  # the best are chosen
        return AFFORDED * (seen + others + goods * carried)

    def _runs(
        self, crews: tuple[tuple[Pool, int], ...], worlds: tuple[tuple[str, Risk], ...], lent: Pool
    ) -> float:
        """What these pilots and holds bring in a round, if each in turn takes the best world."""
        escort = self.situation.fighters // max(len(crews), 1)
        chances = self.odds.fates(self._pack.rules.free_rerolls + escort)
        loss = sum(chances[fate] * self.fate(fate) for fate in Fate)
        total, left = 0.0, dict(worlds)
        for skill, hold in crews[: len(worlds)]:
            odds, values = {risk: self.odds.run(skill, risk, lent) for risk in Risk}, {}
            for world, risk in left.items():
                (passes, credits), haul = odds[risk], self.haul(world, None, hold)
                failing = chances[Fate.VICTORY] * haul + loss
                values[world] = credits * self.credit + passes * haul + (1 - passes) * failing
            if values[best := max(values, key=values.__getitem__)] > 0:
                total += values[best]
                del left[best]
        return total

    def _dice(self, kind: RollKind, dice: Pool) -> float:
        """The worth of more dice on all of a round's rolls, before that round's weight."""
        if kind is RollKind.SMUGGLING:
            flown = self.situation.pilots[: min(self.situation.ships, len(self._pack.worlds))]
            return sum(self._run(pilot, dice) - self._run(pilot, NO_DICE) for pilot in flown)
        pools = [pool + against(self._pack, Action.FINANCE) for pool in self.situation.officers]
        gains = (
            mean(self.odds.mental(pool + dice).half_gain) - mean(self.odds.mental(pool).half_gain)
            for pool in pools
        )
        return self.situation.rate * sum(gains)

    def _run(self, pilot: Pool, dice: Pool) -> float:
        """A run's worth at medium risk, in goods alone: other cards' worth depends on it."""
        passes, credits = self.odds.run(pilot, Risk.MEDIUM, dice)
        return credits * self.situation.rate + passes * self._usual_haul

    @cached_property
    def _usual_haul(self) -> float:
        rate, worlds = self.situation.rate, self._pack.worlds
        total = 0.0
        for deck in DEALT_DECKS:
            boxes = sum(world.boxes.of(deck) for world in worlds) / max(len(worlds), 1)
            for card, share in self._shares(deck):
                plain = worth(card)
                if card.effect and not card.asks and card.kind is not Kind.EVENT:
                    effect = folded(self._pack, card.effect)
                    brings = effect.credits * rate + worth_of(self._pack, effect.cards)
                    brings -= self._each_upkeep(card)
                    plain += round(brings * times_acting(card, self.left))
                total += boxes * share * max(0, plain - rate * card.cost)
        return AFFORDED * total

    @cached_property
    def _decks(self) -> dict[Deck, tuple[float, float, float]]:
        """By deck, a card's mean surplus in goods and in others, and the room it needs."""
        decks = {}
        for deck in DEALT_DECKS:
            cards = [(c.kind is Kind.GOODS, p, self.surplus(c.key)) for c, p in self._shares(deck)]
            decks[deck] = (
                sum(share * surplus for goods, share, surplus in cards if goods),
                sum(share * surplus for goods, share, surplus in cards if not goods),
                sum(share for goods, share, surplus in cards if goods and surplus),
            )
        return decks

    def _shares(self, deck: Deck) -> list[tuple[Card, float]]:
        copies = self._pack.copies[deck]
        total = sum(copies.values())
        return [(self._pack.card[key], count / total) for key, count in copies.items()]
