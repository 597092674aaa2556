from functools import reduce

import pytest

from haulage.talathen.dials import DIALS
from haulage.talathen.ledger import ledger
from haulage.talathen.rules import Risk, Rules
from haulage.talathen.view_json import view_json
from tests.refusals import refused
from tests.talathen.campaigns import buying, campaign, counts, dealt, gm, played, smuggling, told

ADJUSTMENTS = [
    ("adjust treasury by +3", "treasury", 15),
    ("adjust treasury to 2", "treasury", 2),
    ("adjust income by -1", "income", 7),
    ("adjust manufacturing of Ammo to 2", "manufacturing.ammo", 2),
    ("adjust stockpile of Codes by 2", "stockpile.0.count", 2),
    ("adjust handed of Codes to 2", "staff.0.count", 2),
    ("adjust local of Grant by 1", "markets.local.cards.0.key", "grant"),
    ("adjust chief to Bo", "chief", "bo"),
    ("adjust fighter-commander to Bo", "fighter_commander", "bo"),
    ("sign Charter", "contracts.0.last_round", 2),
    ("adjust credits of Ann by 4", "players.ann.credits", 4),
    ("adjust clout of Bo to 3", "players.bo.clout", 3),
    ("adjust holder of director to Kel", "officers.kel.posts", ["director"]),
    ("adjust captured of Kel to yes", "characters.kel.captured", True),
    ("adjust wounded of Kel to 3", "characters.kel.wounded_until", 3),
    ("adjust rich of Kel to yes", "players.ann.rich", True),
    ("adjust mental of Kel to 3y", "characters.kel.mental", "yyy"),
    ("adjust smuggling of Kel to gb", "characters.kel.smuggling", "gb"),
    ("adjust ship of Kel to none", "characters.kel.ship", None),
    ("adjust player of Kel to Bo", "characters.kel.player", "bo"),
    ("adjust held of Hawk to yes", "ships.hawk.held", True),
    ("adjust hold of Hawk by 1", "ships.hawk.hold", 3),
    ("adjust fighters of Red by −2", "squadrons.red.fighters", 1),
    ("adjust free of Red to no", "spare_fighters.red", 0),
    ("adjust station of Kronos to yes", "diplomacy.kronos.station", True),
    ("adjust rebels of Kronos by 2", "diplomacy.kronos.rebels", 2),
    ("adjust empire of Kronos to 5", "diplomacy.kronos.empire", 5),
    ("adjust support to 2b 1y", "support", "ybb"),
    ("adjust support to none", "support", ""),
    ('adjust name of Mara to "Fly by Night"', "officers.fly-by-night.posts", ["director"]),
    ("adjust name of Kel to KEL", "characters.kel.name", "KEL"),
    ("adjust player-name of Ann to Anna", "characters.kel.player", "anna"),
    ("adjust ship-name of Hawk to Kite", "characters.kel.ship", "kite"),
    ("adjust squadron-name of Red to Rust", "spare_fighters.rust", 3),
    ("adjust counter of Glory by 2", "counters.Glory", 2),
    ("adjust round to 7", "round", 7),
    ("adjust cost of Fuel by 2", "stockpile.0.cost", 3),
    ("adjust card-name of Fuel to Gas", "manufacturing.gas", 2),
    ("adjust risk of Naboo by 2", "markets.naboo.risk", "high"),
    ("adjust open of Naboo to no", "markets.naboo.open", False),
    ("adjust common-boxes of local by 1", "markets.local.boxes.common", 2),
    ("adjust illicit-boxes of Varn to 0", "markets.varn.boxes.illicit", 0),
    ("adjust rebel-boxes of all by 1", "markets.naboo.boxes.rebel", 3),
    ("adjust world-name of Varn to Slag", "markets.slag.risk", "medium"),
    ("adjust diplomatic-name of Kronos to Cahn", "diplomatic_worlds.cahn", "Cahn"),
    ('adjust talents of Kel to "income by +1"', "talents.kel", "+1 income."),
    ("adjust weight of captured to 4", "despair.captured.weight", 4),
    ("adjust actions-each to 4", "rulings.actions_each", 4),
    ("adjust mental-difficulty to 4", "rulings.mental_difficulty", 4),
    *((f"adjust {risk}-risk to 4", f"rules.risk.{risk}", 4) for risk in Risk),
    *(
        (f"adjust {rule.replace('_', '-')} to 4", f"rules.{rule}", 4)
        for rule in Rules.model_fields
        if rule != "risk"
    ),
    ("join Zoë", "players.zoë.name", "Zoë"),
    ('recruit "R2: \\"Ace\\"" mental yy smuggling g for Bo', "characters.r2-ace.name", 'R2: "Ace"'),
    ("acquire Lucky Find hold 5", "ships.lucky-find.hold", 5),
    ("muster Blue fighters 4", "squadrons.blue.fighters", 4),
    ("scrap Hawk", "characters.kel.ship", None),
]


@pytest.mark.parametrize(("order", "path", "value"), ADJUSTMENTS)
def test_an_adjustment_is_made_and_logged_with_its_reason(order, path, value):
    stocked = {"stockpile": {"Fuel": 1}} if "cost" in path else {}  # to see a cost
    game = campaign(f"{order}: the raid = a rout", **stocked)
    parts = [int(part) if part.isdigit() else part for part in path.split(".")]
    assert reduce(lambda found, part: found[part], parts, view_json(gm(game))) == value
    assert "the raid = a rout" in told(game)
    assert campaign(*game.moves, **stocked)._state == game._state


def test_every_dial_is_tested():
    elsewhere = {"actions", "revealed"}  # They show only after a deal, and have files of their own.
    assert {order.split()[1] for order, _, _ in ADJUSTMENTS} | elsewhere >= set(DIALS)


@pytest.mark.parametrize(
    ("order", "saying"),
    [
        ("adjust treasury by 3", "REASON is missing"),
        ("adjust treasury by -13: theft", "from 12 to -1"),
        ("adjust treasury: why", 'either "to"'),
        ("adjust treasury of Bo by 1: why", 'takes no "of"'),
        ("adjust fighters by 1: why", "Say whose"),
        ("adjust rich of Kel by 1: why", "not a number"),
        ("adjust rich of Kel to maybe: why", '"yes" or "no"'),
        ("adjust stockpile of Charter by 1: why", "no card of goods"),
        ("adjust holder of director to Fin: why", "two posts"),
        ("acquire hawk hold 2: why", "among the ships already"),
        ("recruit Sam for Bo mental g smuggling g: why", "in quotes"),
        ("adjust name of Kel to juno: why", "Juno is among the characters already"),
        ("adjust name of Kel to none: why", "cannot be a name"),
        ("adjust player-name of Bo to GM: why", "cannot be a name"),
        ("plant Codes on Varn: why", "no stack until the deal"),
        ("join GM: why", "cannot be a name"),
        ("cancel Charter: why", "not among the running contracts"),
        ("switch round_up to 7", "rulings.round_up"),
        ("done 1", "no open reminder"),
    ],
)
def test_a_slip_is_explained(order, saying):
    with refused(saying=saying):
        campaign(order)


def test_a_ruling_is_switched_between_rounds_and_not_in_the_record_s_pack():
    game = campaign("switch round-up to yes", "deal", "finance Fin = A")
    assert gm(game).treasury == 20 - 1 + 1
    assert game.record()["pack"]["rulings"]["round_up"] is False
    with refused(saying="Replenish"):
        game.play("switch round-up to no")


def test_a_cancelled_contract_is_gone():
    assert gm(buying("buy charter from Naboo", "cancel charter: broken")).contracts == ()


def test_an_officer_who_leaves_takes_their_post_and_their_roll_along():
    game = dealt("invest Fin", "dismiss Fin: retired")
    assert "fin" not in gm(game).officers
    game.play("next")


@pytest.mark.parametrize(
    "order", ["adjust captured of Kel to yes", "adjust wounded of Kel to 1", "scrap Hawk"]
)
def test_a_run_that_has_become_impossible_is_called_off(order):
    assert gm(smuggling("send Kel to Naboo", f"{order}: ambush")).runs == {}


def test_the_log_tells_of_a_roll_that_a_capture_leaves_unused():
    game = dealt("invest Fin = S", "adjust captured of Fin to yes: ambush")
    assert gm(game).officers["fin"].choice is None
    assert game.log()[-1].events[-1].text == "Fin's roll goes unused."


def test_lost_fighters_leave_their_escort():
    game = smuggling("send Kel to Naboo with 2 Red", "run Kel = F", "despair Kel = escaped")
    game.play("adjust fighters of Red to 0: ambush")
    with refused("T20"):
        game.play("reroll Kel")
    played(game, "accept Kel", "next")


@pytest.mark.parametrize("order", ["scrap Hawk", "dismiss Kel"])
def test_a_run_that_has_rolled_has_happened_whatever_follows(order):
    game = smuggling("send Kel to Naboo with 1 Red", "run Kel = F", f"{order}: shot down")
    with refused("T17"):
        game.play("send Juno to Naboo")
    view = played(game, "next").view()
    assert (view.on_escort, view.markets["naboo"].face_down) == (("red",), 0)


def test_a_contract_from_the_paper_sheets_runs_out_its_term():
    game = campaign("sign Charter bought 2: on paper", "deal", round=4)
    assert gm(game).treasury == 12 + 8 + 2
    assert gm(played(game, *["next"] * 5)).contracts == ()


@pytest.mark.parametrize("order", ["sign Rope", "sign Charter bought 1", "sign Charter bought 4"])
def test_only_a_contract_that_would_still_run_can_be_signed(order):
    with refused("T25"):
        campaign(f"{order}: on paper", round=4)


def test_each_dial_shows_how_it_stands():
    readings = campaign().readings()
    assert (readings["treasury"], readings["fighters"]) == ({"": "12"}, {"red": "3", "gold": "2"})
    assert (readings["holder"]["director"], readings["rich"]["fin"]) == ("Mara", "yes")


def test_adjusted_support_is_rolled_on_this_rounds_runs():
    game = smuggling("send Kel to Naboo", "adjust support to bb: a diversion")
    assert str(gm(game).runs["kel"].pool) == "yggbbp"


def test_a_renamed_officer_has_the_same_roll_waiting_and_no_second_action():
    game = dealt("invest Fin = S S T", "adjust name of Fin to Finn: a slip", "pay Finn for 6")
    with refused("T10"):
        game.play("finance Finn")


def test_a_run_goes_on_under_new_names():
    game = smuggling("send Kel to Naboo with 1 Red", "run Kel = F", "despair Kel = wounded")
    for change in (
        "name of Kel to Cal",
        "ship-name of Hawk to Kite",
        "squadron-name of Red to Rust",
    ):
        game.play(f"adjust {change}: in disguise")
    view = played(game, "reroll Cal = captured").view()
    assert (view.characters["cal"].captured, view.ships["kite"].held) == (True, True)
    assert (view.squadrons["rust"].fighters, view.on_escort) == (2, ("rust",))


def test_nobody_takes_over_the_run_of_one_who_has_left():
    with refused(saying="has acted this round"):
        buying("dismiss Kel: gone", "adjust name of Juno to Kel: in memory")


def test_a_renamed_player_keeps_their_seat_purse_and_office():
    game = campaign("adjust credits of Ann to 4: savings", "adjust chief to Ann: elected")
    view = played(game, "adjust player-name of Ann to Zoë: a slip").view()
    assert (game.names, view.chief, view.players["zoë"].credits) == (("Zoë", "Bo"), "zoë", 4)
    *_, last = ledger(game.opening, game.steps(), secrets=False)
    assert (last.amount, last.source, last.target) == (4, "Ann", "Zoë")


@pytest.mark.parametrize(
    ("order", "world", "face_up", "face_down"),
    [
        ("plant Codes on Varn", "varn", {"rope": 1}, {"codes": 1, "guns-for-hire": 1}),
        ("pull Codes from Scoria", "scoria", {"guns-for-hire": 1}, {}),
        ("pull Guns from Scoria", "scoria", {}, {"codes": 1}),
        ("pull Rope from Naboo", "naboo", {"rope": 1}, {"rope": 1, "grant": 1, "charter": 1}),
    ],
)
def test_a_stack_is_changed_without_naming_a_face_down_card(order, world, face_up, face_down):
    game = dealt(f"{order}: a rumour")
    stack = gm(game).markets[world]
    assert (counts(stack.cards), counts(stack.hidden)) == (face_up, face_down)
    assert "a rumour" in told(game)
    assert "Codes" not in repr([game.log(), *ledger(game.opening, game.steps(), secrets=False)])


def test_a_card_planted_on_a_revealed_world_is_named_and_for_sale():
    game = buying("plant Codes on Naboo: a find", "buy Codes from Naboo")
    assert "Codes is added to the stack at Naboo" in told(game)
    with refused(saying="Naboo has none"):
        game.play("pull Codes from Naboo: too late")
