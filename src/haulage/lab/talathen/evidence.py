"""What the findings and the report's sections are drawn from."""

from dataclasses import dataclass
from functools import cached_property

from haulage.bots.talathen.adviser import Adviser
from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.policies import ADVISER
from haulage.dice.pool import Pool
from haulage.lab.intervals import Estimate
from haulage.lab.tally import Tally
from haulage.talathen.briefing import Briefing, briefing_of
from haulage.talathen.pack import Pack
from haulage.talathen.state import Action, State


@dataclass(frozen=True)
class Evidence:
    tally: Tally
    start: State
    policies: tuple[str, ...]
    objective: Objective
    written: Pack  # as `pack`, but before the worths that it does not state were filled in

    @property
    def pack(self) -> Pack:
        """The pack at the start, without the lasting changes that were then in force."""
        return self.start.base_pack

    @cached_property
    def opening(self) -> Briefing:
        """The start, with all that is in force."""
        return briefing_of(self.start)

    @property
    def policy(self) -> str:
        """The policy whose campaigns were measured."""
        return self.policies[0]

    @property
    def judicious(self) -> bool:
        """Whether the policy weighs its choices, so that what it shuns tells of the pack."""
        return self.policy == ADVISER

    def worth(self, policy: str) -> Estimate:
        return self.tally.mean("worth" if policy == self.policy else ("worth", policy))

    def lead(self, rival: str) -> Estimate:
        return self.tally.mean(("lead", rival), among=len(self.policies) - 1)

    def exact_return(self, action: Action, skill: Pool, round: int) -> float:
        """An action's return in that round's credits, in the median campaign."""
        brief = self._median(round)
        credit = self._adviser.valuation(brief).credit
        return self._adviser.returns(brief, action, skill) / credit

    @cached_property
    def _adviser(self) -> Adviser:
        return Adviser(self.pack, self.objective)

    def _median(self, round: int) -> Briefing:
        """The median campaign at a round's commander actions, with its first crew."""
        brief = self.opening._replace(round=round, raised=frozenset(), edges=())
        if round == self.start.round:
            return brief._replace(treasury=brief.treasury + brief.income)

        def median(*key: str) -> int:
            return int(self.tally.quantile((*key, round - 1), 0.5))

        return brief._replace(
            income=median("income"),
            treasury=median("treasury") + median("income"),
            manufacturing={key: median("manufacturing", key) for key in brief.manufacturing},
        )
