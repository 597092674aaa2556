"""What a playtest shows of the markets, and what the adviser would give for a card."""

from collections.abc import Sequence
from functools import cached_property

from haulage.bots.talathen.appraisal import Appraisal
from haulage.bots.talathen.objective import worth
from haulage.bots.talathen.options import deals_held
from haulage.bots.talathen.valuations import Valuations
from haulage.lab.intervals import Estimate, wilson_interval
from haulage.lab.talathen.findings.evidence import Evidence
from haulage.lab.tally import Tally
from haulage.talathen.cards import DEALT_DECKS, Card, Deck
from haulage.talathen.keys import LOCAL
from haulage.talathen.phases.replenish import boxes_by_market

RARELY = 0.02  # of the copies within reach
MOST = 0.6  # of the campaigns
SPARE = 0.5  # of the rounds end with idle credits


class Sales:
    """The sales of one playtest. A card is appraised as the campaign starts, in credits."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.pack, self.tally = evidence, evidence.pack, evidence.tally

    def value(self, card: Card) -> float:
        """What buying a card brings, before its cost."""
        return self._value(card, self._as_played)

    def value_in_time(self, card: Card) -> float:
        """A card's value with a campaign of the usual length ahead, or more if more is played."""
        return self._value(card, self._with_time)

    def value_of_worth(self, card: Card) -> float:
        """A card's value without its effects."""
        objective = self.evidence.objective
        return worth(card) * objective.weight(objective.first) / self._as_played.valuation.credit

    def upkeep(self, card: Card) -> int:
        """All the credits that a card's upkeep would take."""
        each = card.upkeep.credits if card.upkeep else 0
        return each * deals_held(card, len(self.evidence.objective.rounds) - 1)

    def only_on_worlds(self, card: Card) -> bool:
        return card.deck is not Deck.BASIC and card.deck not in self._home_decks

    def for_sale(self, card: Card) -> bool:
        """Whether a card came within reach, or might with more luck."""
        seen = self.tally.occasions(("bought", card.key))
        return bool(seen or (card.copies and card.deck in self.decks_reached))

    def only_where_no_run_went(self, card: Card) -> bool:
        """Whether a card is out of reach just because its worlds got no runs."""
        worlds = self._worlds_dealt(card)
        flown = any(self.tally.total(("runs", key)) for key in worlds)
        return bool(card.copies and worlds and not flown and not self.for_sale(card))

    def missing(self, card: Card) -> list[Card]:
        """The assets that no campaign held, of those that a card requires, or that they do."""
        found, due = dict[str, Card](), [card]
        held = {each.card for each in self.evidence.start.assets}
        while due:
            for key in due.pop().unmet(held):
                if key not in found and not self.tally.total(("bought", key)):
                    found[key] = self.pack.card[key]
                    due.append(found[key])
        return list(found.values())

    @cached_property
    def decks_reached(self) -> set[Deck]:
        """The decks that are dealt at home, or to a world that a run got to."""
        reached = [w for key, w in self.pack.world.items() if self.tally.total(("through", key))]
        away = {deck for deck in DEALT_DECKS for world in reached if world.boxes.of(deck)}
        seen = {c.deck for c in self.pack.cards if self.tally.occasions(("bought", c.key))}
        return (self._home_decks | away | seen) - {Deck.BASIC}

    @cached_property
    def credits_to_spare(self) -> bool:
        return self.tally.share("idle rounds").value > SPARE

    @cached_property
    def means(self) -> float:
        """The credits that most campaigns never have more than to spend."""
        return self.tally.quantile("most to spend", MOST)

    @cached_property
    def bargains(self) -> list[Card]:
        """The goods with a cost and a worth that were bought, the most often first."""
        bought = {key: self.tally.total(("bought", key)) for key in self.pack.goods}
        priced = (card for key, card in self.pack.goods.items() if bought[key] and card.cost)
        return sorted(filter(worth, priced), key=lambda card: -bought[card.key])

    def _worlds_dealt(self, card: Card) -> list[str]:
        if card.deck is Deck.BASIC:
            return []
        return [key for key, world in self.pack.world.items() if world.boxes.of(card.deck)]

    def _value(self, card: Card, appraisal: Appraisal) -> float:
        worlds = self._worlds_dealt(card) if self.only_on_worlds(card) else []
        market = worlds[0] if worlds else LOCAL
        return appraisal.offer(card.key, market).worth / appraisal.valuation.credit

    @cached_property
    def _home_decks(self) -> set[Deck]:
        return {deck for deck, n in boxes_by_market(self.evidence.start)[LOCAL].items() if n}

    @cached_property
    def _as_played(self) -> Appraisal:
        return _appraisal(self.evidence)

    @cached_property
    def _with_time(self) -> Appraisal:
        return _appraisal(self.evidence.at_full_length)


def _appraisal(evidence: Evidence) -> Appraisal:
    return Appraisal(evidence.opening, Valuations(evidence.objective))


def rate(card: Card) -> float:
    """The worth that goods give for a credit."""
    return worth(card) / (card.cost or 0.1)


def least_bought(cards: Sequence[Card], tally: Tally) -> Estimate:
    """The share of its copies within reach that are bought, for the card with the least."""
    shares = [tally.share(("bought", card.key)) for card in cards]
    return min((share for share in shares if share.games), default=shares[0])


def reached(cards: Sequence[Card], tally: Tally) -> Estimate:
    """The share of the campaigns that have it within reach, for the card with the least."""
    share = min(tally.share(("bought", card.key)).games for card in cards) / tally.games
    return Estimate(share, *wilson_interval(share, tally.games), tally.games)
