"""Whether the command's credits match the goods within its reach: too many, too few, or enough."""

from collections.abc import Callable, Sequence
from math import ceil

from haulage.lab.intervals import Estimate
from haulage.lab.report import Figure, Finding, Remedies, Remedy, Verdict
from haulage.lab.talathen.findings import decks
from haulage.lab.talathen.findings.evidence import Evidence
from haulage.lab.talathen.findings.remedies import distinct, incomes, local_boxes, together
from haulage.lab.talathen.findings.unused import fault_among, with_result
from haulage.lab.tally import Tally
from haulage.talathen.cards import DEALT_DECKS
from haulage.talathen.checks import copies_of

IDLE, PLENTY, TIGHT = "idle-credits", "too-generous", "too-tight"
GENEROUS = (IDLE, PLENTY)
AFFORDABLE = "Dealt goods within reach that the command can pay for"
COVERED = "The starting income, against the cost of a round's goods within reach"
IDLE_ROUNDS = "Rounds that end with nothing left to buy"
MOST_IDLE, MOST_IDLE_IF_LATE = 0.25, 0.6
MOST_AFFORDED, MOST_AFFORDED_IF_LATE = 0.7, 0.9
MOST_COVERED = 0.6  # The rest of a rich command's credits can go on rises, and so seem scarce.
FEWEST_AFFORDED = 0.15
LEAST_SPENT = 0.1  # of the cost of all goods. A command may prefer resources to what is dealt.


def with_spending(found: Sequence[Finding], evidence: Evidence) -> list[Finding]:
    """The findings, and that on spending, unless it only follows from a fault among them."""
    found, finding = list(found), _finding(evidence)
    if finding is None:
        return found
    if finding.kind in GENEROUS and not _rich_from_the_start(evidence):
        place = fault_among(found, ("runaway-growth", "free-money"))
        if place is not None:
            found[place] = with_result(found[place], "the command has credits to spare")
            return found
    return [finding, *found]


def _finding(evidence: Evidence) -> Finding | None:
    tally = evidence.tally
    if not tally.occasions("idle rounds"):
        return None
    idle, afforded = tally.share("idle rounds"), tally.share("affordable")
    # A sound economy has credits to spare in its last rounds, when nothing is worth building.
    late = evidence.short or evidence.under_way
    most_idle = MOST_IDLE_IF_LATE if late else MOST_IDLE
    most = MOST_AFFORDED_IF_LATE if late else MOST_AFFORDED
    if idle.low > most_idle:
        return _idle(evidence, most_idle)
    if afforded.low > most:
        return _generous(evidence, AFFORDABLE, _afforded, most)
    if (covered := _covered(tally)).low > MOST_COVERED:
        return _generous(evidence, COVERED, _covered, MOST_COVERED)
    spends_little = tally.occasions("worth bought") < LEAST_SPENT * tally.total("cost of all goods")
    if spends_little and afforded.high < FEWEST_AFFORDED:
        return _tight(evidence)
    if idle.value > most_idle:
        return _unsettled("too many credits lie idle", IDLE_ROUNDS, idle)
    if not afforded.games:
        sentence = "Credits mostly find something to buy, though no dealt goods come within reach."
        return Finding("spending", Verdict.NOTE, sentence, IDLE_ROUNDS, Figure(idle, share=True))
    if afforded.value > most:
        return _unsettled("the command can afford too much", AFFORDABLE, afforded)
    if covered.value > MOST_COVERED:
        return _unsettled("the command can afford too much", COVERED, covered)
    if spends_little and afforded.value < FEWEST_AFFORDED:
        return _unsettled("the command can afford enough", AFFORDABLE, afforded)
    sentence = "Credits mostly find something to buy, and the command has to choose what."
    return Finding("spending", Verdict.SOUND, sentence, AFFORDABLE, Figure(afforded, share=True))


def _unsettled(question: str, measure: str, share: Estimate) -> Finding:
    sentence = f"More campaigns would tell whether {question}."
    return Finding("spending-unsettled", Verdict.NOTE, sentence, measure, Figure(share, share=True))


def _idle(evidence: Evidence, most: float) -> Finding:
    def measure(tally: Tally) -> Estimate:
        return tally.share("idle rounds")

    cause, options = _surplus(evidence)
    return Finding(
        IDLE,
        Verdict.FAULT if options else Verdict.NOTE,
        f"Credits have nothing to buy: {cause}.",
        IDLE_ROUNDS,
        Figure(measure(evidence.tally), share=True),
        remedies=Remedies(options, measure, lambda share: share.high < most) if options else None,
    )


def _generous(
    evidence: Evidence, label: str, measure: Callable[[Tally], Estimate], most: float
) -> Finding:
    cause, options = _surplus(evidence)
    return Finding(
        PLENTY,
        Verdict.FAULT,
        f"The command can afford most of what it finds: {cause}.",
        label,
        Figure(measure(evidence.tally), share=True),
        remedies=Remedies(options, measure, lambda share: share.high < most),
    )


def _tight(evidence: Evidence) -> Finding:
    tally = evidence.tally
    each, goods = tally.mean("cost of a card").value, _goods(evidence)
    return Finding(
        TIGHT,
        Verdict.FAULT,
        f"The command can afford hardly anything: the dealt goods within reach cost about "
        f"{each:,.0f} each, and the income starts at {evidence.opening.income:,}.",
        AFFORDABLE,
        Figure(_afforded(tally), share=True),
        remedies=Remedies(
            incomes(*(evidence.start.income + ceil(goods * part) for part in (0.1, 0.2, 0.4))),
            _afforded,
            lambda share: share.low > FEWEST_AFFORDED,
        ),
    )


def _surplus(evidence: Evidence) -> tuple[str, list[Remedy]]:
    """Where the spare credits come from, and the remedies for that."""
    start, goods, rounds = evidence.opening, _goods(evidence), evidence.objective.rounds
    more_boxes = _more_boxes(evidence)
    if not evidence.tally.total("cost of all goods"):
        return "no goods that cost anything come within reach", more_boxes
    on_sale = f"the goods within reach cost about {goods:,.0f} a round"
    lower = [n for n in (round(goods * 0.4), round(goods * 0.2)) if n < evidence.start.income]
    if start.treasury > goods and start.treasury / len(rounds) > start.income / 2:
        less = round(goods / 2)
        emptier = Remedy(f"a treasury of {less}", (f"start.treasury={less}",))
        both = [together(emptier, each) for each in incomes(*lower)]
        return f"the treasury starts with {start.treasury:,}, and {on_sale}", [emptier, *both]
    boxes = {deck: decks.boxes(evidence, deck) for deck in DEALT_DECKS}
    filled = sum(min(n, copies_of(evidence.pack, deck)) for deck, n in boxes.items())
    places = sum(boxes.values())
    # The decks are to blame if they fill few boxes, and with all filled the income would be sound.
    if filled < places / 2 and start.income * filled < MOST_COVERED * goods * places:
        fuller = distinct([decks.filling(evidence, DEALT_DECKS)])
        both = [together(each, *incomes(start.income // 2)) for each in fuller]
        words = f"the decks have cards for only {filled} of the {places} boxes, and {on_sale}"
        return words, fuller + both + incomes(*lower, 0)
    if _rich_from_the_start(evidence):
        return f"the income is {start.income:,}, and {on_sale}", incomes(*lower) + more_boxes
    final = evidence.tally.mean("final income").value
    funds = f"the command has about {_funds(evidence):,.0f} credits a round from all its sources"
    if final > 2 * start.income:
        funds += f", as its income grows from {start.income:,} to about {final:,.0f}"
    return f"{funds}, and {on_sale}", more_boxes + incomes(*lower, 0)


def _more_boxes(evidence: Evidence) -> list[Remedy]:
    """The remedy of a larger local supply, from the deck with the most goods, if any has some."""
    pack = evidence.pack
    goods = {
        deck: sum(copies for key, copies in pack.copies[deck].items() if key in pack.goods)
        for deck in DEALT_DECKS
    }
    deck = max(goods, key=goods.__getitem__)
    return [local_boxes(deck, 5)] if goods[deck] else []


def _rich_from_the_start(evidence: Evidence) -> bool:
    """Whether the first income and treasury account for most of the command's credits."""
    start = evidence.opening
    return start.income + start.treasury / len(evidence.objective.rounds) > _funds(evidence) / 2


def _funds(evidence: Evidence) -> float:
    """The credits of a round that are spent on goods, or never spent."""
    tally = evidence.tally
    total = tally.occasions("worth bought") + tally.total("final treasury")
    return total / tally.occasions("idle rounds")


def _goods(evidence: Evidence) -> float:
    return evidence.tally.mean("cost of all goods").value


def _afforded(tally: Tally) -> Estimate:
    return tally.share("affordable")


def _covered(tally: Tally) -> Estimate:
    return tally.amount("covered by income")
