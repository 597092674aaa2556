"""The commander actions: what each returns, and which are never worth taking."""

from collections.abc import Iterator

from haulage.bots.talathen.options import skill
from haulage.core.words import listed, with_minus
from haulage.dice.pool import Pool
from haulage.lab.report import Figure, Finding, Section, Table, Verdict
from haulage.lab.talathen.evidence import Evidence
from haulage.lab.tally import Key
from haulage.talathen.phases.commanders import POSTS, TITLES
from haulage.talathen.state import Action

RARELY = 0.02  # of all the actions taken
SELDOM = 0.1  # of campaigns
LADDER = tuple(map(Pool.parse, ("gg", "ygg", "yyg", "yyyg")))
NAMES = {action: title.capitalize() for action, title in TITLES.items()}
YIELDS = {
    Action.INVEST: "Investment: price",
    Action.FINANCE: "Financing: net credits",
    Action.SUPPORT: "Support: dice",
    Action.IMPROVE: "Manufacturing: lowest price",
    Action.OVERTIME: "Overtime: cards",
}
EXACT = (
    "In credits, from the exact odds of the roll and the rounds left, in the median campaign. "
    "Cards and dice are turned into credits as the adviser values them."
)


def findings(evidence: Evidence) -> Iterator[Finding]:
    yield from _dead_actions(evidence)
    yield from _last_chances(evidence)


def sections(evidence: Evidence) -> Iterator[Section]:
    if actions := _open_actions(evidence):
        lead = "What an officer can expect of each action, and what came of those that were taken."
        parts = [*_expected(evidence, actions), *_measured(evidence, actions)]
        yield Section("Commander actions", lead, parts)


def _last_chances(evidence: Evidence) -> Iterator[Finding]:
    """The round after which an action that builds is no longer chosen."""
    tally, rounds = evidence.tally, evidence.objective.rounds
    for action in (Action.INVEST, Action.IMPROVE) if evidence.judicious else ():
        shares = {n: tally.share(("tried", action, n)) for n in rounds}
        last = max((n for n in rounds if shares[n].value >= SELDOM), default=rounds[-1])
        if last < rounds[-1]:
            yield Finding(
                "last-chance",
                Verdict.NOTE,
                f"{NAMES[action]} is seldom worth an action after round {last}.",
                f"Campaigns that try it in round {last + 1}",
                Figure(shares[last + 1], share=True),
                (action.value,),
            )


def _dead_actions(evidence: Evidence) -> Iterator[Finding]:
    actions = _open_actions(evidence)
    if not (evidence.judicious and actions and evidence.tally.occasions(("taken", actions[0]))):
        return
    shares = {action: evidence.tally.share(("taken", action), len(actions)) for action in actions}
    rare = [action for action in actions if shares[action].value < RARELY]
    for action in rare:
        share = shares[action]
        yield Finding(
            "dead-action",
            Verdict.NOTE if share.high > 5 * RARELY else Verdict.FAULT,
            f"{NAMES[action]} is {'hardly ever' if share.value else 'never'} worth taking: "
            "another action is expected to return more.",
            "Share of the actions taken",
            Figure(share, share=True),
            (action.value,),
        )
    if not rare:
        least = min(actions, key=lambda action: shares[action].value)
        sentence = f"Every commander action has its moment, and {TITLES[least]} the fewest."
        figure = Figure(shares[least], share=True)
        yield Finding("actions", Verdict.SOUND, sentence, "Its share of the actions taken", figure)


def _expected(evidence: Evidence, actions: list[Action]) -> Iterator[Table]:
    rounds, names = evidence.objective.rounds, [NAMES[action] for action in actions]
    best = {action: max(_skills(evidence, action), key=skill) for action in actions}
    middle = rounds[len(rounds) // 3]

    def cell(action: Action, pool: Pool, round: int) -> str:
        return with_minus(f"{evidence.exact_return(action, pool, round):.2f}")

    yield Table(
        "Expected return, by round",
        ["Round", *(f"{NAMES[action]} ({best[action]})" for action in actions)],
        [[str(n), *(cell(action, best[action], n) for action in actions)] for n in rounds],
        f"For the best officer who may take the action. {EXACT}",
    )
    yield Table(
        f"Expected return in round {middle}, by skill",
        ["Mental pool", *names],
        [
            [str(pool), *(cell(action, pool, middle) for action in actions)]
            for pool in sorted({*LADDER, *_skills(evidence)}, key=lambda p: (skill(p), str(p)))
        ],
    )


def _measured(evidence: Evidence, actions: list[Action]) -> Iterator[Table]:
    tally, yields = evidence.tally, [YIELDS[action] for action in actions]

    def mean(key: Key) -> str | Figure:
        return Figure(tally.mean(key)) if tally.occasions(key) else "–"

    def share(key: Key) -> str | Figure:
        return Figure(tally.share(key), share=True) if tally.occasions(key) else "–"

    yield Table(
        f"What {evidence.policy} chose",
        ["Action", "Share of the actions", "Rolls whose price was paid"],
        [[NAMES[each], share(("taken", each)), share(("paid", each))] for each in actions],
    )
    yield Table(
        "What the rolls brought, by round",
        ["Round", *yields],
        [
            [str(n), *(mean(("yield", action, n)) for action in actions)]
            for n in evidence.objective.rounds
        ],
        "A dash means that the action was not taken.",
    )
    yield Table(
        "What the rolls brought, by officer's skill",
        ["Mental pool", *yields],
        [
            [
                f"{pool} ({listed(_holders(evidence, pool))})",
                *(mean(("yield by skill", action, str(pool))) for action in actions),
            ]
            for pool in _skills(evidence)
        ],
        "Rolls to which a card added dice are left out.",
    )


def _open_actions(evidence: Evidence) -> list[Action]:
    return [action for action in Action if _skills(evidence, action)]


def _skills(evidence: Evidence, action: Action | None = None) -> list[Pool]:
    """The mental pools of the officers at liberty, or of those who may take the action."""
    start = evidence.opening
    holders = (key for post, key in start.posts.items() if not action or post in POSTS[action])
    officers = (start.characters[key] for key in holders)
    return list(dict.fromkeys(officer.mental for officer in officers if not officer.captured))


def _holders(evidence: Evidence, pool: Pool) -> list[str]:
    officers = (evidence.opening.characters[key] for key in evidence.opening.posts.values())
    return list(dict.fromkeys(officer.name for officer in officers if officer.mental == pool))
