"""Is the economy too generous, or too tight? It is judged by the share of requests that is met."""

from collections import deque
from dataclasses import dataclass, replace

from haulage.lab.question import Answer
from haulage.lab.remedies import with_remedies
from haulage.lab.report import FEWEST_GAMES
from haulage.lab.runner import Runner
from haulage.lab.study import Brief, Demand
from haulage.lab.talathen.balance.findings import Shares
from haulage.lab.talathen.balance.report import report, results
from haulage.lab.talathen.one_policy import study_of_one_policy
from haulage.lab.talathen.shortfalls import Shortfalls
from haulage.lab.talathen.study import USUAL_ROUNDS, Campaigns, study
from haulage.lab.tally import Row
from haulage.talathen.campaign import GAME, load_pack
from haulage.talathen.pack import Pack
from haulage.talathen.state import Phase, State

FOR_OWN, FOR_BUILT_IN, FOR_REMEDIES = 0.4, 0.3, 0.3  # of the time


@dataclass(frozen=True)
class RequestRows:
    """Campaigns as a batch, with only the measures of the requests from round `first` on."""

    campaigns: Campaigns
    first: int

    def __call__(self, number: int) -> Row:
        shortfalls = Shortfalls(self.campaigns.start, self.first)
        steps = self.campaigns.steps(self.campaigns.policies[0], number)
        deque(shortfalls.watching(steps), maxlen=0)
        return shortfalls.row()


class Balance:
    def __init__(self, brief: Brief[Pack], games: int) -> None:
        self.brief, self.games = replace(brief, demand=brief.demand or Demand()), games
        self.study = study_of_one_policy(self.brief)

    def answer(self, runner: Runner, /) -> Answer | None:
        first, beside = _first_round_asked(self.study.start), self._built_in()
        share = FOR_OWN if beside else FOR_OWN + FOR_BUILT_IN
        own = runner.tally(RequestRows(self.study, first), self.games, share, FEWEST_GAMES)
        if not own.games:
            return None
        built_in = None
        if beside:
            built_in = runner.tally(
                RequestRows(beside, first), own.games, FOR_BUILT_IN, FEWEST_GAMES
            )
        shares = Shares(self.brief, self.study, own, built_in)
        found = report(shares)
        findings = with_remedies(found.findings, GAME, self.brief, own.games, runner, FOR_REMEDIES)
        return Answer(replace(found, findings=findings), results(shares), own.games)

    def _built_in(self) -> Campaigns | None:
        """The built-in pack's campaigns under the same demand, unless they are these very ones.

        To be compared with a running campaign, they first play some of the rounds before it.
        """
        own, pack = self.study, load_pack()
        if not self.brief.record and own.written.written() == pack.written():
            return None
        usual = study(Brief(pack, own.seed, own.policies))
        first = max(1, own.start.round - USUAL_ROUNDS + 1)
        return replace(
            usual,
            start=usual.start.but({"round": first}),
            objective=replace(own.objective, first=first),
            needs=own.needs and own.needs.for_pack(pack, own.written),
        )


def _first_round_asked(start: State) -> int:
    """The first round with requests to judge by. A round's are filed with its deal."""
    standing = any(request.missing for request in start.requests.values())
    return start.round + (start.phase is not Phase.REPLENISH and not standing)
