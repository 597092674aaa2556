"""What a report on Logistico comes to, in a sentence."""

from collections.abc import Iterable, Sequence

from haulage.core.words import listed
from haulage.lab.report import Figure, Finding, Verdict
from haulage.lab.tally import Tally

FAULTS = {  # the gravest first
    "no-profit": "hauling does not pay",
    "games-stall": "games run to the end of the income table",
    "area-unreached": "not every area gets deliveries",
    "seats-uneven": "the seats are uneven",
    "start-decides": "a start place can decide the game",
    "vehicle-loses": "not every vehicle earns its keep",
}
TELLING = [*FAULTS, "area-neglected", "starts-tilt"]
OPEN_QUESTIONS = {
    "seats-unsettled": "the seats",
    "vehicle-unsettled": "the vehicles",
    "starts-unsettled": "the start places",
    "starts-tilt": "the start places",
}
BY_LOT = "Bots that move at random cannot show whether a map is sound."


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """The findings, with the most telling first."""
    places = {kind: place for place, kind in enumerate(TELLING)}
    return sorted(findings, key=lambda finding: places.get(finding.kind, len(places)))


def on_the_pack(findings: Sequence[Finding], thorough: bool) -> str:
    faulty = {finding.kind for finding in findings if finding.verdict is Verdict.FAULT}
    if faulty:
        faults = listed(words for kind, words in FAULTS.items() if kind in faulty)
        return f"With this map and these rules, {faults}."
    topics = ["seats", "length", "scores", *(["vehicles", "areas"] * thorough), "start places"]
    unsure = dict.fromkeys(OPEN_QUESTIONS[f.kind] for f in findings if f.kind in OPEN_QUESTIONS)
    doubt = f", but it takes more games to be sure of {listed(unsure)}" if unsure else ""
    return f"No fault was found in the {listed(topics, 'or')}{doubt}."


def on_the_bots(tally: Tally, bots: Sequence[str]) -> str:
    """Which bot is best, by its lead, which settles in far fewer games than its wins."""
    leads = [tally.mean(("bot lead", n), among=len(bots) - 1) for n in range(1, len(bots) + 1)]
    entrants = list(zip(leads, bots, strict=True))
    lead, best = max(entrants)
    ahead = f"its lead over the average rival is {Figure(lead, signed=True)} Logi"
    if all(other.high < lead.low for other, name in entrants if name != best):
        return f"The best bot is {best}: {ahead}."
    return f"No bot is surely the best. So far it is {best}, and {ahead}."
