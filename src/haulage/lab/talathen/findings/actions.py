"""The commander actions: what each returns, how often it is used, and until when."""

from collections.abc import Iterator

from haulage.bots.talathen.options import skill
from haulage.core.words import listed, with_minus
from haulage.dice.pool import Pool
from haulage.lab.report import Figure, Finding, Section, Table, Verdict
from haulage.lab.talathen.findings.action_causes import cause_of
from haulage.lab.talathen.findings.evidence import Evidence
from haulage.lab.talathen.findings.unused import DEAD_ACTION, Cause, Use
from haulage.lab.talathen.measures import BUILDING
from haulage.lab.tally import Key
from haulage.talathen.phases.commanders import TITLES
from haulage.talathen.state import Action

SELDOM = 0.1  # of campaigns
TAKEN, RISES = ("is {} taken", "are {} taken"), ("{} brings a rise", "{} bring a rise")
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
    uses = _uses(evidence)
    for action in BUILDING:
        if action in uses and not uses[action].rare:
            yield from _last_chance(evidence, action)
    if uses and not any(use.rare for use in uses.values()):
        least = min(uses.values(), key=lambda use: use.share.value)
        every = "commander action" if len(uses) == len(Action) else "action of these officers"
        sentence = f"Every {every} is used, and {least.name} least often."
        yield Finding("actions", Verdict.SOUND, sentence, least.measure, least.figure)


def unused(evidence: Evidence, no_runs: Cause | None) -> Iterator[tuple[Use, Cause]]:
    """The actions that go unused. `no_runs` is why there are no runs to support, if so."""
    for action, use in reversed(_uses(evidence).items()):  # Overtime answers best to a remedy.
        if use.rare:
            yield use, (action is Action.SUPPORT and no_runs) or cause_of(evidence, action)


def sections(evidence: Evidence) -> Iterator[Section]:
    if actions := _open_actions(evidence):
        lead = "What an officer can expect of each action, and what came of those that were taken."
        parts = [*_expected(evidence, actions), *_measured(evidence, actions)]
        yield Section("Commander actions", lead, parts)


def _uses(evidence: Evidence) -> dict[Action, Use]:
    actions, tally = _open_actions(evidence), evidence.tally
    return {
        action: Use(
            DEAD_ACTION,
            action.value,
            TITLES[action],
            RISES if action in BUILDING else TAKEN,
            ("used", action),
            tally.share(("used", action), len(actions)),
        )
        for action in actions
        if evidence.judicious and tally.occasions(("used", action))
    }


def _last_chance(evidence: Evidence, action: Action) -> Iterator[Finding]:
    """The round after which a rise is seldom paid for, however often it is rolled for."""
    rounds = evidence.objective.rounds
    shares = {n: evidence.tally.share(("rose", action, n)) for n in rounds}
    last = max((n for n in rounds if shares[n].value >= SELDOM), default=rounds[-1])
    if last < rounds[-1]:
        yield Finding(
            "last-chance",
            Verdict.NOTE,
            f"{NAMES[action]} seldom brings a rise after round {last}.",
            f"Campaigns that pay for one in round {last + 1}",
            Figure(shares[last + 1], share=True),
            (action.value,),
        )


def _expected(evidence: Evidence, actions: list[Action]) -> Iterator[Table]:
    rounds, names = evidence.objective.rounds, [NAMES[action] for action in actions]
    best = {action: max(_skills(evidence, action), key=skill) for action in actions}
    middle = evidence.middle_round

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

    def mean(measure: str, action: Action, part: str | int) -> str | Figure:
        key, estimate = (measure, action, part), tally.amount
        if action is Action.FINANCE:  # Only this can be a loss.
            estimate = tally.mean
        return Figure(estimate(key)) if tally.occasions(key) else "–"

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
            [str(n), *(mean("yield", action, n) for action in actions)]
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
                *(mean("yield by skill", action, str(pool)) for action in actions),
            ]
            for pool in _skills(evidence)
        ],
        "Rolls to which a card added dice are left out.",
    )


def _open_actions(evidence: Evidence) -> list[Action]:
    return [action for action in Action if _skills(evidence, action)]


def _skills(evidence: Evidence, action: Action | None = None) -> list[Pool]:
    """The mental pools of the officers at liberty, or of those who may take the action."""
    return list(dict.fromkeys(officer.mental for officer in evidence.officers(action)))


def _holders(evidence: Evidence, pool: Pool) -> list[str]:
    return [officer.name for officer in evidence.officers() if officer.mental == pool]
