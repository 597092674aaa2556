"""The goals that a GM can ask the lab to reach, and what each means for a given campaign."""

from collections.abc import Callable, Sequence
from math import ceil, floor
from operator import itemgetter
from typing import NamedTuple

from haulage.bots.talathen.objective import worth
from haulage.bots.talathen.policies import ADVISER
from haulage.core.refusal import Refusal
from haulage.core.words import listed
from haulage.lab.search.trials import Condition, as_amount, as_mean, as_rate, as_share
from haulage.lab.talathen.findings.growth import RUNAWAY, USUAL_SIZE
from haulage.lab.talathen.findings.spending import MOST_IDLE, MOST_IDLE_IF_LATE
from haulage.lab.talathen.shortfalls import MET
from haulage.lab.talathen.study import USUAL_ROUNDS, Campaigns
from haulage.lab.tally import Ratio, Row
from haulage.talathen.campaign import from_record
from haulage.talathen.changes.lasting import in_force
from haulage.talathen.phases.commanders import POSTS, TITLES
from haulage.talathen.state import Action, Phase, State
from haulage.talathen.worlds import Fate

INVESTING_ROUND = 6
PAYS = 0.5  # the share of campaigns in which a rise is paid for, if it still pays
LATE = 2 / 3  # of the way to the last round
ABOUT_ONE = 0.75, 1.25
FOUR_IN_FIVE = 0.75, 0.85
RISES = {Action.INVEST: "an investment", Action.IMPROVE: "an improvement"}


class Goal(NamedTuple):
    words: str
    usual: tuple[str, ...]  # the keys of the numbers that move, unless the GM says which
    conditions: Callable[[Campaigns], Sequence[Condition]]  # or a refusal, with the reason
    games: int  # the usual budget: a minute's worth on two cores
    needs_requests: bool = False
    measure: str = ""  # the key of a figure that is its own, and so is no side effect
    decided_in: int | None = None  # the round after whose officers' actions nothing matters to it


def _investing(study: Campaigns) -> list[Condition]:
    round, last = INVESTING_ROUND, study.objective.last
    if next_round_with(Phase.COMMANDERS, study.start) > round:
        raise Refusal(
            f"This campaign is past the officers' actions of round {round}. "
            f"Choose the goal “{GOALS['building'].words}”."
        )
    if last <= round:
        raise Refusal(
            f"An investment first pays in the round after it, so none in round {round} can pay in "
            f"a campaign that ends with round {last}. Choose a later last round."
        )
    return [_still_paid_for(study, Action.INVEST, range(round, round + 1), f"in round {round}")]


def _building(study: Campaigns) -> list[Condition]:
    last = study.objective.last
    first = max(ceil(LATE * last), next_round_with(Phase.COMMANDERS, study.start))
    if first >= last:
        raise Refusal(
            "A rise first pays in the round after it, so no late one can pay in a campaign that "
            f"ends with round {last}. Choose a later last round."
        )
    if not any(worth(card) > card.cost for card in study.start.pack.resources.values()):
        raise Refusal(
            "No basic resource is worth more than it costs, so making more of one gains nothing. "
            "Give the pack a resource whose Worth is above its cost."
        )
    late, when = range(first, last), f"in round {first} or later"
    return [
        *(_still_paid_for(study, action, late, when) for action in RISES),
        _steady_growth(study),
        Condition(
            "Rounds with idle credits",
            "{} of rounds ended with idle credits",
            lambda row: row.get("idle rounds", Ratio(0, 0)),
            as_share,
            high=MOST_IDLE if len(study.objective.rounds) >= USUAL_ROUNDS else MOST_IDLE_IF_LATE,
        ),
    ]


def _steady_growth(study: Campaigns) -> Condition:
    """Growth that does not run away. A small start makes any rate high, so its rise counts."""
    start, rounds = in_force(study.start), max(len(study.objective.rounds), USUAL_ROUNDS)
    if start.income + sum(start.manufacturing.values()) >= USUAL_SIZE:
        clause = "income and manufacturing grew by {} a round"
        return Condition("Growth in a round", clause, itemgetter("growth"), as_rate, high=RUNAWAY)
    most = floor(USUAL_SIZE * ((1 + RUNAWAY) ** rounds - 1))
    clause = "income and manufacturing rose by {} in all"
    return Condition("Growth in all", clause, itemgetter("rise"), as_mean, high=most)


def _still_paid_for(study: Campaigns, action: Action, rounds: range, when: str) -> Condition:
    if study.policies[0] != ADVISER:
        raise Refusal(
            f"Only {ADVISER} weighs whether a rise pays, so {study.policies[0]} cannot show it."
        )
    if not any(post in study.start.posts for post in POSTS[action]):
        posts = listed((post.label for post in POSTS[action]), "or")
        raise Refusal(f"This crew has no {posts}, so nobody can attempt {TITLES[action]}.")

    def too_early(row: Row) -> float:
        latest = max((n for n in study.objective.rounds if row["rose", action, n]), default=0)
        return max(0, 1 - latest / rounds[0])

    return Condition(
        f"Campaigns with {RISES[action]} paid for {when}",
        f"{{}} paid for {RISES[action]} {when}",
        lambda row: any(row["rose", action, round] for round in rounds),
        as_share,
        low=PAYS,
        distance=too_early,
    )


def _captures(study: Campaigns) -> list[Condition]:
    pack, so_far = study.start.pack, _captures_so_far(study)
    if so_far > max(ABOUT_ONE):
        raise Refusal(f"This campaign has had {so_far} captures already.")
    if next_round_with(Phase.SMUGGLERS, study.start) > study.objective.last:
        raise Refusal("This campaign's last runs have been flown. Choose a later last round.")
    if not pack.worlds:
        raise Refusal("This pack has no trade world, so nobody flies a run or is captured.")
    if not any(face.fate is Fate.CAPTURED for face in pack.despair):
        raise Refusal("No face of this pack's despair die captures a smuggler.")

    def captures(row: Row) -> float:
        more = row["captures"]
        assert not isinstance(more, Ratio)
        return so_far + more

    counting = ", counting the one so far" if so_far else ""
    clause = f"captures averaged {{}} a campaign{counting}"
    return [Condition(f"Captures in a campaign{counting}", clause, captures, as_amount, *ABOUT_ONE)]


def _captures_so_far(study: Campaigns) -> int:
    """The captures on runs, up to the phase from which the lab's own campaigns count them."""
    return sum(
        before.pack.despair_face[run.despair[-1]].fate is Fate.CAPTURED
        for _, before, after, _ in from_record(study.record).steps()
        if before.phase is Phase.SMUGGLERS and after.phase is not Phase.SMUGGLERS
        for run in before.now.runs.values()
        if run.despair
    )


def _requests(study: Campaigns) -> list[Condition]:
    if next_round_with(Phase.REPLENISH, study.start) > study.objective.last:
        raise Refusal("No round is left to bring new requests. Choose a later last round.")
    met = itemgetter(MET)
    return [Condition("Requests met", "{} of requests were met", met, as_share, *FOUR_IN_FIVE)]


def next_round_with(phase: Phase, state: State) -> int:
    """The first round in which this phase is not yet over."""
    return state.round + (list(Phase).index(state.phase) > list(Phase).index(phase))


GOALS = {
    "investing": Goal(
        f"Investing still pays in round {INVESTING_ROUND}",
        ("investment-price", "investment-fee", "investment-yield", "financing-fee"),
        _investing,
        games=1400,
        decided_in=INVESTING_ROUND,
    ),
    "captures": Goal(
        "About one capture in a campaign",
        ("capture-weight", "risk", "free-rerolls"),
        _captures,
        games=1100,
        measure="captures",
    ),
    "requests": Goal(
        "Four in five requests are met",
        ("income", "manufacturing"),
        _requests,
        games=800,
        needs_requests=True,
    ),
    "building": Goal(
        "Building still matters late",
        (
            "investment-price",
            "investment-fee",
            "financing-fee",
            "lowest-price",
            "manufacturing-price",
        ),
        _building,
        games=1100,
        measure="idle rounds",
    ),
}
