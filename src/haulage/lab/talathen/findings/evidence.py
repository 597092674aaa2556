"""What the findings and the report's sections are drawn from."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from haulage.bots.talathen.adviser import Adviser
from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.policies import ADVISER
from haulage.bots.talathen.valuation import Valuation
from haulage.dice.pool import NO_DICE, Pool
from haulage.lab.intervals import Estimate
from haulage.lab.tally import Tally
from haulage.talathen.briefing import Briefing, briefing_of
from haulage.talathen.changes.lasting import with_pack
from haulage.talathen.pack import Pack
from haulage.talathen.phases.commanders import POSTS
from haulage.talathen.state import Action, Phase, State

SHORT = 4  # rounds
FEWEST_ROUNDS = 3  # In fewer, the cards that lie face up now decide too much.
USUAL_ROUNDS = len(Objective().rounds)
MOST_SAMPLED = 9  # rounds


class Officer(NamedTuple):
    name: str
    mental: Pool
    actions: tuple[Action, ...]  # of all their posts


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

    @property
    def short(self) -> bool:
        """Whether so few rounds are played that they are all among the last."""
        return len(self.objective.rounds) <= SHORT

    @property
    def under_way(self) -> bool:
        return self.start.round > 1

    @property
    def middle_round(self) -> int:
        """A round after the opening, with most of the campaign still to come."""
        rounds = self.objective.rounds
        return rounds[len(rounds) // 3]

    @property
    def sample_rounds(self) -> list[int]:
        """The first rounds and the last, which stand for all of a long campaign."""
        rounds = self.objective.rounds
        return [*rounds[:-1][:MOST_SAMPLED], rounds[-1]]

    def officers(self, action: Action | None = None) -> list[Officer]:
        """The officers at liberty, or those of them who may take the action."""
        start, found = self.opening, []
        for key in dict.fromkeys(start.posts.values()):
            actions = tuple(each for each in Action if key in map(start.posts.get, POSTS[each]))
            if not (holder := start.characters[key]).captured and action in (None, *actions):
                found.append(Officer(holder.name, holder.mental, actions))
        return found

    def supposing(self, **parts: Any) -> "Evidence":
        """The same campaigns with other parts in the pack, to ask what would then be expected."""
        return replace(self, start=with_pack(self.start, self.pack.but(**parts)))

    @cached_property
    def at_full_length(self) -> "Evidence":
        """The same campaigns with the usual number of rounds ahead, if fewer are played."""
        last = max(self.objective.last, self.objective.first + USUAL_ROUNDS - 1)
        return replace(self, objective=replace(self.objective, last=last))

    def worth(self, policy: str) -> Estimate:
        return self.tally.amount("worth" if policy == self.policy else ("worth", policy))

    def lead(self, rival: str) -> Estimate:
        return self.tally.mean(("lead", rival), among=len(self.policies) - 1)

    def exact_return(self, action: Action, skill: Pool, round: int) -> float:
        """An action's return in that round's credits, in the median campaign."""
        brief = self.median(round)
        return self.adviser.returns(brief, action, skill) / self.adviser.valuation(brief).credit

    def valuation(self, round: int) -> Valuation:
        return self.adviser.valuation(self.median(round))

    @cached_property
    def adviser(self) -> Adviser:
        return Adviser(self.objective)

    def median(self, round: int) -> Briefing:
        """The median campaign at a round's commander actions, with its first crew."""
        brief = self.opening._replace(
            round=round, raised=frozenset(), edges=(), runs={}, face_up={}, support=NO_DICE
        )
        if round == self.start.round:
            due = brief.income if brief.phase is Phase.REPLENISH else 0
            return brief._replace(treasury=brief.treasury + due)

        def median(*key: str) -> int:
            return int(self.tally.quantile((*key, round - 1), 0.5))

        return brief._replace(
            income=median("income"),
            treasury=median("treasury") + median("income"),
            manufacturing={key: median("manufacturing", key) for key in brief.manufacturing},
        )
