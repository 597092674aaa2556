"""What a bonus card is worth, and how much the deal decides."""

from collections.abc import Iterator

from haulage.lab.logistico.trials import NOISE, Trials
from haulage.lab.report import Figure, Finding, Section, Table, Verdict
from haulage.lab.tally import Tally
from haulage.lab.tournament import Tournament


def findings(tally: Tally, tournament: Tournament) -> Iterator[Finding]:
    if "card worth" in tally:
        worth = Figure(tally.mean("card worth"))
        sentence = f"A bonus card is worth about {worth.value} Logi to the player who is dealt it."
        if not worth.estimate.excludes(0):
            sentence = "A bonus card makes no detectable difference to the player who is dealt it."
        yield Finding("card-worth", Verdict.NOTE, sentence, "Logi lost without it", worth)
    same = Figure(tally.share("same winner"), share=True)
    sentence = (
        f"When equal bots play one deal twice, the same seat wins both in {same.value} of "
        f"deals. If neither deal nor seat mattered, it would be {1 / len(tournament.bots):.0%}."
    )
    yield Finding("deal-decides", Verdict.NOTE, sentence, "Same winner twice", same)


def section(tally: Tally, tournament: Tournament) -> Section:
    repeated = tally.mean("leads repeated").within(-1, 1)
    deal = [
        ("The same seat wins both games", Figure(tally.share("same winner"), share=True)),
        ("The part of a lead that repeats", Figure(repeated, share=True)),
    ]
    note = (
        f"A bot misjudged each turn by up to {NOISE} Logi, so that its two games differ. What "
        "repeats is due to the deal and the order of seats together."
    )
    tables = [Table("One deal, played twice", ("Measure", "Share"), deal, note)]
    if "card worth" in tally:
        cards = [
            ("Used for a delivery", Figure(tally.share("card delivered"), share=True)),
            ("Shown, after the disc had gone", Figure(tally.share("card shown"), share=True)),
            ("Logi that it pays", Figure(tally.mean("card income").within(*_card_pay(tournament)))),
            ("Logi lost without it", Figure(tally.mean("card worth"))),
        ]
        note = "The last line plays the deal again without one player's cards, so detours count."
        tables.append(Table("Each bonus card that is dealt", ("Measure", "Mean"), cards, note))
    lead = f"The games that were played again had {Trials(tournament).bot} in every seat."
    return Section("Cards and the deal", lead, tables)


def _card_pay(tournament: Tournament) -> tuple[int, int]:
    """The least and the most that a card can add. A pack may pay less for a bonus delivery."""
    rows = tournament.pack.rules.income
    pay = [0, *(row.shown for row in rows), *(row.bonus - row.delivery for row in rows)]
    return min(pay), max(pay)
