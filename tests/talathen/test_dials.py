"""Every dial, wherever it can stand, changes an outcome of play. Anywhere else it is refused."""

from functools import cache
from typing import NamedTuple

import pytest

from haulage import Refusal
from haulage.talathen import report
from haulage.talathen.dials import DIALS
from haulage.talathen.orders import Spend
from haulage.talathen.powers import Powers
from tests.talathen.campaigns import PACK, SETUP, campaign, card, played

RUN = "send Kel to Naboo", "run Kel = S S S S"
FINANCE = "finance Fin = triumph S A A"


def standing(game):
    """Clout and counters are scores, which no rule reads: their outcome is the round's report."""
    return [line for line in report.standing(game.view(), game.view()) if "77" in line]


def face_down(game):
    return game.view().markets["naboo"].face_down


def may_spend(game):
    return Powers(game.view("Bo")).objection(Spend({"rope": 1}, "a raid"))


# For each dial a change, the phases in which to look for its outcome, and how to look.
TRIALS = {
    "treasury by +90": ("staff", "hand 90 credits"),
    "income by +1": ("replenish", "deal"),
    "manufacturing of Fuel by +1": ("replenish", "deal"),
    "stockpile of Rope by +1": ("staff", "hand rope"),
    "handed of Rope by +1": ("replenish staff", "spend rope: a raid"),
    "local of Codes by +1": ("purchases", "buy codes from local"),
    "counter of Glory to 77": ("end", standing),
    "round by +5": ("smugglers", "send Juno to Naboo"),
    "cost of Rope by +1": ("purchases", "buy rope from local"),
    "risk of Naboo by +1": ("smugglers", *RUN),
    "open of Naboo to no": ("smugglers", *RUN),
    "revealed of Naboo to yes": ("commanders smugglers staff end", face_down),
    "common-boxes of Naboo by +1": ("replenish", "deal"),
    "illicit-boxes of local by +1": ("replenish", "deal"),
    "rebel-boxes of Varn by +1": ("replenish", "deal"),
    "station of Kronos to yes": ("replenish", "deal"),
    "rebels of Cahn by +1": ("replenish", "deal"),
    "empire of Solitude by +1": ("replenish", "deal"),
    "credits of Bo by +9": ("end", "donate 9 from Bo"),
    "clout of Bo to 77": ("end", standing),
    "chief to Bo": ("end", may_spend),
    "fighter-commander to Bo": ("smugglers", "send Kel to Naboo with Red"),
    "holder of finances to Kel": ("commanders", "finance Kel = S"),
    "actions of finances by +1": ("commanders", FINANCE, FINANCE),
    "captured of Fin to yes": ("commanders", FINANCE),
    "wounded of Kel by +1": ("smugglers", *RUN),
    "rich of Kel to yes": ("smugglers", "next"),
    "mental of Fin by +b": ("commanders", FINANCE),
    "smuggling of Kel by ^g": ("smugglers", *RUN),
    "support by +b": ("smugglers", *RUN),
    "ship of Kel to Mule": ("smugglers", RUN[0]),
    "player of Fin to Ann": ("smugglers", "next"),
    "held of Hawk to yes": ("smugglers", *RUN),
    "hold of Hawk by -2": ("smugglers", *RUN, "next", "buy rope from Naboo"),
    "fighters of Red by +1": ("smugglers", "send Kel to Naboo with 4 Red"),
    "free of Red to no": ("smugglers", "send Kel to Naboo with Red"),
    "triumph by +2": ("commanders", FINANCE),
    "success by +1": ("commanders", FINANCE),
    "advantage by +1": ("commanders", FINANCE),
    "lowest-price to 9": ("commanders", "invest Fin = S", "pay Fin"),
    "investment-price by +1": ("commanders", "invest Fin = S", "pay Fin"),
    "investment-fee by +1": ("commanders", "invest Fin = S", "pay Fin"),
    "investment-yield by +1": ("commanders", "invest Fin = S", "pay Fin"),
    "financing-fee by +1": ("commanders", FINANCE),
    "manufacturing-price by -1": ("commanders", "improve Manu = S", "pay Manu on Food"),
    "actions-each by +1": ("commanders", FINANCE, FINANCE),
    "mental-difficulty by -1": ("commanders", FINANCE),
    "support-difficulty by -1": ("commanders", "support Mara = S"),
    "low-risk by +1": ("smugglers", *RUN),
    "medium-risk by +1": ("smugglers", "send Kel to Varn", RUN[1]),
    "high-risk by +1": ("smugglers", "send Kel to Scoria", RUN[1]),
    "successes-per-credit to 1": ("smugglers", *RUN),
    "wounded-rounds by +1": ("smugglers", RUN[0], "run Kel = F", "despair Kel = wounded"),
    "free-rerolls by +1": ("smugglers", RUN[0], "run Kel = F", "despair Kel = wounded"),
    "rich-credits by +1": ("smugglers", "next"),
    "weight of captured by -1": ("smugglers", RUN[0], "run Kel = F", "despair Kel = captured"),
    "clout-per-credit by +1": ("end", "donate 1 from Bo"),
}
ONLY_ONCE = "treasury stockpile handed local round credits chief holder captured wounded ship"
ONLY_ONCE += " player fighters fighter-commander"
ONLY_THE_GMS = [
    "card-name of Rope to Cord",
    "world-name of Naboo to Slag",
    "diplomatic-name of Cahn to Slag",
    "player-name of Bo to Cy",
    "name of Kel to Cy",
    "ship-name of Hawk to Kite",
    "squadron-name of Red to Blue",
    'talents of Kel to "income by +1"',
]


class Use(NamedTuple):
    """Where a change stands, and the orders that set it off, by their round and phase."""

    card: dict
    orders: dict
    part: str = "effect"
    lasts: bool = False


GRANTED = "adjust local of Charm by 1: a trial"
BOUGHT = {(1, "purchases"): [GRANTED, "buy Charm from local"]}
FAILED = ["send Rook to Scoria", "run Rook = F", "despair Rook = Charm"]
SPENT = ["adjust handed of Charm by 1: a trial", "spend Charm: a trial"]
ASKING = {"kind": "contract", "term": 1, "asks": {"credits": 1}}
USES = {
    "goods": Use({}, {(2, "replenish"): SPENT}),
    "immediate": Use({"kind": "immediate"}, BOUGHT),
    "every round": Use({"kind": "contract", "term": 1}, BOUGHT),
    "fulfilled": Use(ASKING, BOUGHT | {(2, "purchases"): ["fulfil Charm"]}),
    "signing": Use(ASKING, BOUGHT, "signing"),
    "otherwise": Use(ASKING, BOUGHT, "otherwise"),
    "event": Use({"kind": "event"}, {(1, "commanders"): [GRANTED]}),
    "despair": Use({}, {(1, "smugglers"): FAILED}, "despair"),
    "asset": Use({"kind": "asset", "term": 2}, BOUGHT, lasts=True),
    "lasting event": Use({"kind": "event", "term": 2}, {(1, "commanders"): [GRANTED]}, lasts=True),
    "talent": Use({}, {}, "talents", lasts=True),
}


def opened(use, does):
    effect = {use.part: {"does": does}}
    on_card = {} if use.part in ("despair", "talents") else effect
    cards = [
        card("Charm", cost=0, copies=0, **use.card, **on_card),
        *(card(name, "basic") for name in ("Fuel", "Food")),
        *(card(*each, copies=30) for each in (["Rope"], ["Guns", "illicit"], ["Codes", "rebel"])),
    ]
    face = {"name": "Charm", "fate": "escaped", "effect": effect.get("despair")}
    allies = [{"name": name, "boxes": {"common": 1}} for name in ("Kronos", "Cahn", "Solitude")]
    own = {"Juno": {"wounded_until": 4}, "Manu": {"talents": does * (use.part == "talents")}}
    return campaign(
        pack={"cards": cards, "despair": [*PACK["despair"], face], "diplomatic_worlds": allies},
        characters=[each | own.get(each["name"], {}) for each in SETUP["characters"]],
        diplomacy={
            "Kronos": {"rebels": 1},
            "Cahn": {"station": True},
            "Solitude": {"station": True, "rebels": 1},
        },
    )


def moments(use, does):
    """The campaign in every phase of three rounds."""
    game = opened(use, does)
    while game.draw_round <= 3:
        played(game, *use.orders.get((game.draw_round, game.phase), ()))
        yield game.snapshot()
        game.play("next")


@cache
def moments_without_a_change(name):
    return list(moments(USES[name], []))


def outcome(game, trial):
    """What the last order of a trial brings, apart from what the card says of itself."""
    if callable(trial[0]):
        return trial[0](game)
    try:
        events = played(game.snapshot(), *trial[:-1]).play(trial[-1])
    except Refusal:
        return "refused"
    return [event.text for event in events if "Charm" not in event.text]


def test_every_dial_is_tried():
    assert sorted(change.split()[0] for change in (*TRIALS, *ONLY_THE_GMS)) == sorted(DIALS)


@pytest.mark.parametrize("name", USES)
def test_every_dial_changes_an_outcome_or_is_refused(name):
    use, idle = USES[name], []
    once = [change for change in TRIALS if change.split()[0] in ONLY_ONCE.split()]
    refused = ONLY_THE_GMS + once * use.lasts
    for change in refused:
        with pytest.raises(Refusal, match="cannot work"):
            opened(use, [change])
    for change in TRIALS.keys() - refused:
        phases, *trial = TRIALS[change]
        pairs = zip(moments(use, [change]), moments_without_a_change(name), strict=True)
        tried = (pair for pair in pairs if pair[0].phase in phases.split())
        if all(outcome(one, trial) == outcome(other, trial) for one, other in tried):
            idle.append(change)
    assert idle == []


def test_no_trial_tells_a_campaign_from_its_twin():
    pairs = zip(moments(USES["asset"], []), moments_without_a_change("asset"), strict=True)
    for one, other in pairs:
        trials = {tuple(trial) for phases, *trial in TRIALS.values() if one.phase in phases.split()}
        assert all(outcome(one, trial) == outcome(other, trial) for trial in trials)
