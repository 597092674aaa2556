"""What credits, goods and runs are worth in one round, whoever is in the crew."""

from functools import cache, cached_property

from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.loans import debt
from haulage.bots.talathen.objective import Objective, worth, worth_of
from haulage.bots.talathen.options import deals_held, times_acting
from haulage.bots.talathen.tables import Tables
from haulage.dice.pool import Pool
from haulage.talathen.cards import DEALT_DECKS, Card, Kind
from haulage.talathen.effects import upkeep_of
from haulage.talathen.gain import floored
from haulage.talathen.keys import CREDITS
from haulage.talathen.rules import Risk
from haulage.talathen.state import Items

AFFORDED = 0.7  # the share of the bargains found on runs that the treasury can take up


class RoundValues:
    """The worths that follow from a round and from `rate`, the worth that a credit then buys."""

    def __init__(self, tables: Tables, objective: Objective, round: int, rate: float) -> None:
        self.tables, self.round, self.rate = tables, round, rate
        pack = self.pack = tables.pack
        self.odds = tables.odds
        self.left = objective.last - round
        self.ahead = [objective.weight(round + n) for n in range(self.left + 1)]
        self.weight, self.later = self.ahead[0], sum(self.ahead[1:])
        self.credit = rate * self.weight
        self.saved_credit = rate * objective.weight(round + 1)
        self.investment = pack.rules.investment_yield * rate * self.later
        # What one more in the production pool adds, before the round's weight.
        self.margins = {k: max(0.0, worth(c) - rate * c.cost) for k, c in pack.resources.items()}
        self.run, self.option = cache(self._run), cache(self._option)
        self.overtime = cache(self._overtime)

    def weight_in(self, delay: int) -> float:
        return self.ahead[delay] if delay <= self.left else 0

    def weight_after(self, delay: int) -> float:
        return sum(self.ahead[delay + 1 :])

    def asking(self, items: Items) -> float:
        return items.get(CREDITS, 0) * self.credit + worth_of(self.pack, items) * self.weight

    def upkeep(self, card: Card) -> float:
        """All the upkeep that a card would take, if it were bought now."""
        if not card.upkeep:
            return 0
        return self._each_upkeep(card) * sum(self.ahead[1 : 1 + deals_held(card, self.left)])

    def owing(self, card: Card) -> float:
        """The worth of the debt that a loan bought now would leave when the campaign ends."""
        return -debt(self.pack, card, self.left) * self.credit

    def _each_upkeep(self, card: Card) -> float:
        due = upkeep_of(card)
        return due.get(CREDITS, 0) * self.rate + worth_of(self.pack, due)

    def _option(self, pool: Pool, base: int, gain: float, treasury: int) -> float:
        """The worth of a roll for the price of a rise, which is paid only if it is a bargain."""
        lowest = self.pack.rules.lowest_price
        return sum(
            chance * max(0, gain - price * self.credit)
            for discount, chance in self.odds.mental(pool).discount
            if (price := floored(base - discount, lowest)) <= treasury
        )

    def _overtime(self, pool: Pool, resources: tuple[str, ...]) -> float:
        """What a roll for overtime in these resources brings, before the round's weight."""
        margins = sorted(map(self.margins.__getitem__, resources), reverse=True)
        return sum(
            chance * sum(margins[:most]) for most, chance in self.odds.mental(pool).half_gain
        )

    def _run(self, pilot: Pool, dice: Pool) -> float:
        """A run's worth at medium risk, in goods alone: other cards' worth depends on it."""
        passes, credits = self.odds.run(pilot, Risk.MEDIUM, dice)
        return credits * self.rate + passes * self._usual_haul

    @cached_property
    def _usual_haul(self) -> float:
        rate, worlds = self.rate, self.pack.worlds
        total = 0.0
        for deck in DEALT_DECKS:
            boxes = sum(world.boxes.of(deck) for world in worlds) / max(len(worlds), 1)
            for card, share in self.tables.dealt[deck]:
                plain = worth(card)
                if card.effect and not card.asks and card.kind is not Kind.EVENT:
                    effect = folded(self.pack, card.effect)
                    brings = effect.credits * rate + worth_of(self.pack, effect.cards)
                    brings -= self._each_upkeep(card)
                    plain += round(brings * times_acting(card, self.left))
                total += boxes * share * max(0, plain - rate * card.cost)
        return AFFORDED * total
