"""The answer on an economy's balance: a sentence, and each round beside the built-in pack's."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from haulage.core.axes import Scale, across, axes, chart
from haulage.core.json_files import Json
from haulage.core.svg import Element, element, points
from haulage.core.words import counted, percent
from haulage.lab.report import (
    FEWEST_GAMES,
    Chart,
    Example,
    Figure,
    Report,
    Section,
    Table,
    interval_of,
    warranted,
)
from haulage.lab.study import Demand
from haulage.lab.talathen.balance.findings import GENEROUS, TIGHT, Judgement, Shares, findings
from haulage.lab.talathen.round_words import round_words
from haulage.lab.talathen.shortfalls import MET
from haulage.lab.tally import Key, Tally

TITLE = "Requests met"
BUILT_IN = "The built-in pack"


def report(shares: Shares) -> Report:
    own = shares.own
    return Report(
        shares.campaigns.written.name,
        _method(shares),
        warranted(findings(shares), own.games, "campaign"),
        [_rounds(shares)] if own.occasions(MET) else [],
        [
            Example("The campaign with the fewest requests unmet", own.least("requests unmet")[1]),
            Example("The campaign with the most requests unmet", own.most("requests unmet")[1]),
        ],
        answer=_answer(shares),
        source=shares.brief.source,
    )


def results(shares: Shares) -> Json:
    rounds = shares.campaigns.objective.rounds

    def figures(tally: Tally) -> Json:
        def share(key: Key) -> float | None:
            return tally.share(key).value if tally.occasions(key) else None

        return {
            "requests_met": share(MET),
            "interval": interval_of(tally.share(MET)),
            "by_round": [share((MET, round)) for round in rounds],
        }

    return {
        "verdict": shares.judgement.value,
        "rounds": list(rounds),
        **figures(shares.own),
        "built_in": figures(shares.built_in or shares.own),
    }


def _answer(shares: Shares) -> str:
    if not shares.own.occasions(MET):
        return "No request falls in the rounds that are left, so play more rounds to judge by."
    verdict = f"The economy is {shares.judgement}"
    if shares.judgement is Judgement.UNKNOWN:
        verdict = f"There are {shares.judgement}"
        if shares.own.games >= FEWEST_GAMES:
            verdict += f" whether the economy is {shares.doubt()}"
    elif shares.judgement is Judgement.BORDERLINE:
        verdict = f"The economy is on the line between {shares.doubt('and')}"
    met = (
        f"{_own_name(shares).lower()} meets {_percent(shares.own)} of the other commands' requests"
    )
    beside = f", where the built-in pack meets {_percent(shares.beside)}" if shares.beside else ""
    return f"{verdict}: {met}{beside}."


def _percent(tally: Tally) -> str:
    return percent(Fraction(round(tally.total(MET)), round(tally.occasions(MET))))


def _own_name(shares: Shares) -> str:
    if shares.built_in is None:
        return BUILT_IN
    return "This campaign" if shares.brief.record else "This pack"


def _method(shares: Shares) -> str:
    campaigns = shares.campaigns
    rounds, needs = campaigns.objective.rounds, campaigns.needs
    assert needs
    unlike = bool(shares.brief.record) and shares.brief.demand == Demand() and not needs.own_counts
    standing = any(request.missing for request in campaigns.start.requests.values())
    unplayed = shares.built_in is not None and not shares.beside and shares.own.occasions(MET) > 0
    return (
        f"{counted(shares.own.games, 'campaign')} over {round_words(rounds)}, run by "
        f"{campaigns.policies[0]}. "
        f"{'This campaign has seen too few requests to go by. ' * unlike}{needs.words} "
        f"{'The requests that stand now count too. ' * standing}"
        f"{'Too little of the built-in pack was played to set it beside this. ' * unplayed}"
        f"An economy is too tight if it meets under {TIGHT:.0%}, and too generous over "
        f"{GENEROUS:.0%}."
    )


def _rounds(shares: Shares) -> Section:
    rounds, tallies = shares.campaigns.objective.rounds, {_own_name(shares): shares.own}
    lead, note = "A request counts in the round in which it was filed.", ""
    if shares.beside:
        tallies[BUILT_IN] = shares.beside
        lead += " The built-in pack has the same demand, in its own cards and at its own prices."
        note = "The dashed line is the built-in pack's."
    keys: dict[str, Key] = {**{str(round): (MET, round) for round in rounds}, "All": MET}
    rows: list[list[str | Figure]] = [
        [label, *(Figure(tally.share(key), share=True) for tally in tallies.values())]
        for label, key in keys.items()
    ]
    drawing = _lines(rounds, list(tallies.values()))
    last = "The last round's requests have only that round in which to be met."
    table = Table(TITLE, ["Round", *tallies], rows, last, printed=True)
    return Section("Round by round", lead, [Chart(TITLE, drawing, note), table])


def _lines(rounds: range, tallies: Sequence[Tally]) -> Element:
    y, xs = Scale([100]), dict(zip(rounds, across(len(rounds)), strict=True))

    def line(tally: Tally, look: str) -> Iterator[Element]:
        met = {n: tally.share((MET, n)).value for n in rounds if tally.occasions((MET, n))}
        stops = {n: (xs[n], y(100 * share)) for n, share in met.items()}
        yield element("polyline", points=points(list(stops.values())), class_=look)
        for n, (x, level) in stops.items():
            title = element("title", f"{n}: {met[n]:.0%}")
            yield element("circle", title, cx=x, cy=level, r=3 if look == "own" else 1.5)

    lines = (part for each in zip(tallies, ("own", "mark"), strict=False) for part in line(*each))
    return chart(TITLE, "plot", *axes(y, {x: str(n) for n, x in xs.items()}, "%"), *lines)
