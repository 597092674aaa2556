"""Campaigns of one pack. The first policy is measured in full; the rest play the same seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from haulage.bots.talathen.objective import Objective, with_worths
from haulage.bots.talathen.policies import ADVISER, POLICIES
from haulage.bots.talathen.routine import Policy
from haulage.core.chance import Chance
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.schema import repeats
from haulage.core.words import known_name
from haulage.lab.report import Report, interval_of
from haulage.lab.study import Brief, Measure, Played
from haulage.lab.talathen.demand import Needs, filed_in, needs_of
from haulage.lab.talathen.filing import play_with_requests
from haulage.lab.talathen.findings.evidence import Evidence
from haulage.lab.talathen.findings.report import report
from haulage.lab.talathen.measures import Measures, supplied
from haulage.lab.talathen.playout import Step, play_out
from haulage.lab.talathen.shortfalls import MET, Shortfalls
from haulage.lab.talathen.what_if import campaign_of
from haulage.lab.tally import Tally
from haulage.talathen.changes.lasting import with_pack
from haulage.talathen.notation import write_order
from haulage.talathen.pack import Pack
from haulage.talathen.state import State

USUAL_ROUNDS, MOST_ROUNDS = 9, 100
MOST_EARLY = 100
EVERY_POLICY = "all"
COMPARED = (
    Measure("worth", "the worth supplied"),
    Measure("final income", "the final income"),
    Measure("final treasury", "the final treasury"),
    Measure("captures", "the number of captures"),
)


@dataclass(frozen=True)
class Campaigns:
    record: Json  # up to the start
    start: State
    policies: tuple[str, ...]
    objective: Objective
    seed: int
    written: Pack  # before worths were filled in
    needs: Needs | None = None

    @property
    def compared(self) -> Sequence[Measure]:
        met = Measure(MET, "the share of requests met", share=True)
        return (met, *COMPARED) if self.needs else COMPARED

    def play(self, number: int, /) -> Played:
        first, *rivals = self.policies
        measures = Measures(self.start, self.objective)
        steps, shortfalls = self.steps(first, number), Shortfalls(self.start, self.start.round)
        if self.needs:
            row = {**measures.row(shortfalls.watching(steps)), **shortfalls.row()}
        else:
            row = dict(measures.row(steps))
        for name in rivals:
            row["worth", name] = worth = supplied(self.steps(name, number), self.objective)
            row["lead", name] = measures.worth - worth
        return Played(row, partial(self._record, number))

    def results(self, tally: Tally, /) -> Json:
        evidence = self._evidence(tally)
        worths = [evidence.worth(name) for name in self.policies]
        leads = [evidence.lead(name) for name in self.policies[1:]]
        return {
            "bots": list(self.policies),
            "rounds": list(self.objective.rounds),
            "mean_worth": [worth.value for worth in worths],
            "worth_interval": [interval_of(worth) for worth in worths],
            "lead": [lead.value for lead in leads],
            "lead_interval": [interval_of(lead) for lead in leads],
            **{
                f"mean_{measure}": [tally.mean((measure, n)).value for n in self.objective.rounds]
                for measure in ("income", "treasury", "supply")
            },
        }

    def report(self, tally: Tally, /) -> Report:
        return report(self._evidence(tally))

    def steps(self, policy: str, number: int) -> Iterator[Step]:
        chance = Chance.seeded(self.seed).of(number)
        play = partial(play_with_requests, needs=self.needs) if self.needs else play_out
        return play(self.start, self._players[policy], self.objective.last, chance)

    def _record(self, number: int) -> Json:
        """A campaign's record, by playing it again, so that measuring keeps no history."""
        moves = [write_order(order) for order, _, _ in self.steps(self.policies[0], number)]
        return self.record | {"moves": [*self.record["moves"], *moves]}

    def _evidence(self, tally: Tally) -> Evidence:
        return Evidence(tally, self.start, self.policies, self.objective, self.written)

    @cached_property
    def _players(self) -> dict[str, Policy]:
        return {name: POLICIES[name](self.start.pack, self.objective) for name in self.policies}

    def __getstate__(self) -> dict[str, Any]:
        """What is pickled. Each process works out the policies' odds for itself."""
        return {name: value for name, value in vars(self).items() if name != "_players"}


def study(brief: Brief[Pack]) -> Campaigns:
    campaign = campaign_of(brief)
    past = list(campaign.steps())
    start = past[-1].after if past else campaign.opening
    written = start.base_pack
    start = with_pack(start, with_worths(written, brief.pack))
    if not 1 <= brief.early <= MOST_EARLY:
        raise Refusal(
            f"The weight of early supply is from 1 to {MOST_EARLY}, not {brief.early:g}: "
            "what comes early can always be kept for later."
        )
    objective = Objective(start.round, _last_round(start.round, brief.rounds), brief.early)
    policies = _policies(brief.bots)
    needs = None if brief.demand is None else needs_of(brief.demand, start, filed_in(past, start))
    return Campaigns(campaign.record(), start, policies, objective, brief.seed, written, needs)


def _last_round(first: int, told: int | None) -> int:
    """The last round to play. A campaign past the usual length is given as long again."""
    if told is None:
        return USUAL_ROUNDS if first <= USUAL_ROUNDS else first + USUAL_ROUNDS - 1
    if told < first:
        raise Refusal(f"The campaign is in round {first}, so it cannot end with round {told}.")
    if told - first >= MOST_ROUNDS:
        raise Refusal(f"The lab plays at most {MOST_ROUNDS} rounds of a campaign.")
    return told


def _policies(names: Sequence[str]) -> tuple[str, ...]:
    if list(names) == [EVERY_POLICY]:
        return ADVISER, *(name for name in POLICIES if name != ADVISER)
    if twice := repeats(known_name(name, POLICIES, "policy", "policies") for name in names):
        raise Refusal(f"The policy {twice[0]} is named twice, and would play the same campaigns.")
    return tuple(names) or (ADVISER,)
