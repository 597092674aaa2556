"""Small playtests, and packs with a fault planted in them."""

from haulage.lab.study import Brief
from haulage.lab.talathen.study import study
from haulage.lab.tally import Tally
from haulage.talathen.pack import Pack
from tests.talathen.campaigns import card, character

SOUND = {
    "cards": [
        card("Fuel", "basic", worth=3),
        card("Rope", cost=2, worth=4, copies=8),
        card("Guns", "illicit", 3, worth=7, copies=4),
    ],
    "local": {"common": 5},
    "worlds": [{"name": "Varn", "risk": "low", "boxes": {"illicit": 2}}],
    "despair": [{"name": "Away", "fate": "escaped"}],
    "start": {
        "income": 6,
        "manufacturing": {"Fuel": 1},
        "characters": [character("Fin", None), character("Kel", None, ship="Hawk")],
        "posts": {"finances": "Fin"},
        "ships": [{"name": "Hawk", "hold": 2}],
    },
}


def pack_with(*cards, start=None, **parts):
    changes = {"cards": [*SOUND["cards"], *cards], "start": SOUND["start"] | (start or {})}
    return Pack.read(SOUND | changes | parts)


def playtest(pack, games, *policies, **brief):
    campaigns = study(Brief(pack, bots=policies, **brief))
    return campaigns, Tally(campaigns.play(number).row for number in range(games))


def faults(pack, games=70, rounds=3):
    campaigns, tally = playtest(pack, games, rounds=rounds)
    found = campaigns.report(tally).findings
    return {(each.kind, *each.subjects): str(each) for each in found if each.verdict == "fault"}


def report_of(pack, *policies, played=4, games=60, **brief):
    """A report in which a few campaigns stand for many. The planted causes show in every one."""
    campaigns = study(Brief(pack, bots=policies, **brief))
    rows = [campaigns.play(number).row for number in range(played)]
    return campaigns.report(Tally(rows * (games // played)))
