"""Campaigns that show what cards and credits are worth, by being played again with more of them.

A rerun goes back to the start of one round's purchases, gives the command a card or takes some
credits, and plays on with the same luck. The card is free, and any credits that come with it are
taken back: a changed treasury changes every later purchase, which would drown most cards in noise.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from haulage.bots.talathen.appraisal import Appraisal
from haulage.bots.talathen.loans import debt
from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.policies import POLICIES
from haulage.bots.talathen.routine import Policy
from haulage.bots.talathen.valuations import Valuations
from haulage.core.chance import Chance
from haulage.lab.talathen.measures import supplied
from haulage.lab.talathen.playout import Step, play_out
from haulage.lab.talathen.prices.card_parts import credits_at_once
from haulage.lab.talathen.prices.extra_purchase import can_take, paid, taken
from haulage.lab.tally import Key, Ratio, Row
from haulage.talathen.briefing import briefing_of
from haulage.talathen.keys import CREDITS, LOCAL
from haulage.talathen.state import Phase, State

CARD_RERUNS, CREDIT_RERUNS = 8, 4  # in a campaign. With no card to rerun, credits have them all.

Sample = tuple[str, str, float]  # a measure, a card's key or CREDITS, and a worth


class Span(StrEnum):
    WHOLE = "whole"
    EARLY = "early"
    LATE = "late"


@dataclass(frozen=True)
class Reruns:
    """A batch of campaigns. A row has two worths for each subject and span of rounds.

    `appraised` is the adviser's estimate, and `gap` is what reruns gave beyond that estimate.
    A card's are without the credits that it brings at once, and those of `CREDITS` are for one.
    """

    start: State
    extras: Mapping[str, str]  # the keys of the copies to take, by those of the cards to try
    rounds: range  # those whose purchases are yet to come
    payment: int  # the credits that a rerun takes
    appraised: int  # how many cards each campaign appraises, besides those that it reruns
    policy: str
    objective: Objective
    seed: int

    @cached_property
    def spans(self) -> dict[Span, range]:
        """All the rounds, and if there are several, their first and last thirds."""
        third, spans = round(len(self.rounds) / 3), {Span.WHOLE: self.rounds}
        if third:
            spans |= {Span.EARLY: self.rounds[:third], Span.LATE: self.rounds[-third:]}
        return spans

    def __call__(self, number: int) -> Row:
        chance, cards = Chance.seeded(self.seed).of(number), list(self.extras)
        tried = {
            *self._turns([CREDITS], number, CREDIT_RERUNS + (0 if cards else CARD_RERUNS)),
            *self._turns(cards, number, CARD_RERUNS),
        }
        appraised = {key for key, _ in (*tried, *self._turns(cards, number, self.appraised))}
        keys = [key for key in cards if key in appraised]
        worths = defaultdict[Key, list[float]](list)
        for state, rest in purchases(list(self._steps(self.start, chance))):
            due = {key for key, round in tried if round == state.round}
            spans = [span for span, rounds in self.spans.items() if state.round in rounds]
            for measure, key, worth in self._samples(state, rest, keys, due, chance):
                for span in spans:
                    worths[measure, key, span.value].append(worth)
        return {key: Ratio(sum(each), len(each)) for key, each in worths.items()}

    def _turns(self, keys: Sequence[str], number: int, count: int) -> Iterator[tuple[str, int]]:
        """A campaign's share of a rotation in which each key goes through all the rounds."""
        for turn in range(number * count, (number + 1) * count) if keys else ():
            lap, place = divmod(turn, len(keys))
            yield keys[place], self.rounds[(lap + place) % len(self.rounds)]

    def _samples(
        self, state: State, rest: Sequence[Step], keys: Sequence[str], due: set[str], chance: Chance
    ) -> Iterator[Sample]:
        """One round's appraisals, and the gaps of the reruns that are due in it."""
        appraisal, pack = Appraisal(briefing_of(state), self._valuations), state.pack
        credit, usual = appraisal.valuation.credit, supplied(rest, self.objective)

        def gain(changed: State) -> float:
            return supplied(self._steps(changed, chance), self.objective) - usual

        yield "appraised", CREDITS, credit
        if CREDITS in due:
            payment = self.payment if state.treasury >= self.payment else -self.payment
            yield "gap", CREDITS, -gain(paid(state, payment)) / payment - credit
        for key in keys:
            if not can_take(state, extra := self.extras[key]):
                continue
            card, offer = pack.card[key], appraisal.offer(extra, LOCAL)
            credits = credits_at_once(pack, card)
            worth = offer.worth - credits * credit
            yield "appraised", key, worth
            if key in due:
                held = taken(paid(state, min(credits, 0)), extra, offer.chosen)
                owed = debt(pack, card, self.objective.last - state.round) * credit
                yield "gap", key, gain(paid(held, max(credits, 0))) - owed - worth

    def _steps(self, state: State, chance: Chance) -> Iterator[Step]:
        return play_out(state, self._player, self.objective.last, chance)

    @cached_property
    def _player(self) -> Policy:
        return POLICIES[self.policy](self.start.pack, self.objective)

    @cached_property
    def _valuations(self) -> Valuations:
        return Valuations(self.objective)

    def __getstate__(self) -> dict[str, Any]:
        """What is pickled. Each process works out the odds for itself."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}


def rounds_to_buy_in(start: State, objective: Objective) -> range:
    over = start.phase in (Phase.STAFF, Phase.END) or start.now.command_done
    return objective.rounds[over:]


def purchases(steps: Sequence[Step]) -> Iterator[tuple[State, Sequence[Step]]]:
    """The state as each round's purchases begin, and the steps that follow it."""
    for place, (_, state, _) in enumerate(steps):
        begins = place == 0 or steps[place - 1][1].phase is not state.phase
        if begins and state.phase is Phase.PURCHASES and not state.now.command_done:
            yield state, steps[place:]
