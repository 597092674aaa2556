"""What the lab measures in Logistico, and the faults that are planted for it to find."""

import pytest

from haulage.lab.dials import with_settings
from haulage.lab.logistico import fleet, seats, starts
from haulage.lab.logistico.scores import wins_by_seat
from haulage.lab.logistico.trials import Trials
from haulage.lab.page import whole_page
from haulage.lab.remedies import with_remedies
from haulage.lab.report import Figure, Table
from haulage.lab.runner import Runner
from haulage.lab.studies import study_of
from haulage.lab.study import Brief
from haulage.lab.tally import Tally
from haulage.lab.tournament import Tournament
from haulage.logistico import game
from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Vehicle
from tests.refusals import refused

ISLES, SISTERS = game.load_pack(), game.built_in_map("three-sisters")
NO_CARDS = "bonus_cards=0"  # A vehicle that carries nothing can still show them.
SIGNED = {
    "Final scores",
    "Mean Logi",
    "Lead",
    "Net",
    "Logi lost without it",
    "The part of a lead that repeats",
}


@pytest.fixture
def no_side_games(monkeypatch):
    """Spares a thorough study the games that only the findings on luck rest on."""
    monkeypatch.setattr(Trials, "row", lambda *_: {})


def report(pack, games, **more):
    study = study_of("logistico", Brief(pack, **more))
    return study.report(Tally(study.play(number).row for number in range(games)))


def faults(report):
    return {each.kind: each for each in report.findings if each.verdict == "fault"}


def found(report, kind):
    return [each for each in report.findings if each.kind == kind]


def tried(pack, kind, games=20, **more):
    """The first fault of a kind, after its remedies were tried, and the report before."""
    brief, before = Brief(pack, **more), report(pack, games, **more)
    [fault] = with_remedies(found(before, kind)[:1], "logistico", brief, games, Runner(), 1)
    return fault, before


def with_rocks(map):
    map["islands"].update(rock=["r1", "r2", "r3", "r4"])


def with_a_hill(map):
    """An area that only a truck can get to."""
    map["islands"]["ada"].append("hill")
    map["highways"].append(["hill", "millbrook"])


def changed(pack, change):
    written = pack.written() | {"drawing": {}}
    change(written["map"])
    return Pack.read(written)


@pytest.mark.parametrize("bots", [("planner",) * 3, ("random", "greedy")])
def test_the_vehicles_books_account_for_every_logi_and_disc(bots):
    study = study_of("logistico", Brief(ISLES, bots=bots))
    row, record = study.play(1)
    end, players = game.from_record(record()).view(), len(bots)
    gained = sum(player.money - 40 for player in end.players)
    gone = len(ISLES.map.areas) - len(end.demands)
    assert players * sum(row["net", vehicle] for vehicle in Vehicle) == pytest.approx(gained)
    assert players * sum(row["deliveries", vehicle] for vehicle in Vehicle) == pytest.approx(gone)
    assert sum(row["delivered", area] for area in ISLES.map.areas) == gone
    used = 1 - sum(player.card_count for player in end.players) / (3 * players)
    assert row["card delivered"] + row["card shown"] == pytest.approx(used)
    sold = sum(Vehicle.TRUCK not in player.places for player in end.players)
    assert row["sold", "truck"] == sold / players


def test_a_quick_study_measures_the_same_game_as_a_thorough_one():
    quick, thorough = (study_of("logistico", Brief(ISLES, thorough=flag)) for flag in (False, True))
    assert quick.play(5).row.items() < thorough.play(5).row.items()
    assert quick.play(5).record() == thorough.play(5).record()


def test_an_area_that_no_vehicle_can_reach_is_named(no_side_games):
    lost = changed(SISTERS, lambda map: map["islands"].update(rock=["<b>{lost}"]))
    fault, seen = tried(lost, "area-unreached")
    assert (fault.subjects, fault.remedy) == (("<b>{lost}",), None)  # No setting can make it.
    assert fault.tried.startswith("Try an airfield at <b>{lost}, in the map editor: in 40 more")
    page = whole_page(seen)
    assert "Nothing was ever delivered to &lt;b&gt;{lost}. No vehicle can get there." in page
    assert "<b>" not in page


def test_a_sound_map_has_no_fault_but_its_seats(no_side_games):
    seen = report(ISLES, 20)
    assert set(faults(seen)) <= {"seats-uneven"}
    assert {"areas-served", "vehicles-pay"} <= {each.kind for each in seen.findings}


@pytest.mark.parametrize(
    ("setting", "cause", "remedy"),
    [
        ("holds.truck=0", "no vehicle that can get there has room", "rules.holds.truck=2"),
        ("highway=9", "although a vehicle can get there", "rules.actions.highway=1"),
    ],
)
def test_an_area_that_the_rules_cut_off_is_not_blamed_on_the_map(
    setting, cause, remedy, no_side_games
):
    fault, _ = tried(changed(SISTERS, with_a_hill), "area-unreached", settings=(setting, NO_CARDS))
    assert (fault.subjects, fault.remedy.settings) == (("hill",), (remedy,))
    assert cause in fault.sentence


def test_a_boat_that_can_carry_nothing_does_not_earn_its_keep(no_side_games):
    fault, _ = tried(SISTERS, "vehicle-loses", settings=("holds.boat=0", NO_CARDS))
    assert fault.sentence == (
        "The boat nets no more than selling it at once would. It has no room for a good."
    )
    assert fault.remedy.settings == ("rules.holds.boat=4",)


def test_a_high_price_for_vehicles_is_named_whether_it_stalls_the_game_or_not():
    fault, _ = tried(SISTERS, "games-stall", settings=("sale=60",), thorough=False)
    assert "Selling a vehicle pays 60 Logi" in fault.sentence
    assert fault.remedy.settings == ("rules.sale=3",)
    row = {("net", "boat"): 20, ("net", "truck"): 7, ("net", "plane"): 5, "mean score": 70}
    tournament = Tournament(SISTERS.with_rules({"sale": 7}), ("greedy",) * 2, 0)
    [truck] = fleet.findings(Tally([row] * 20), tournament)
    assert truck.sentence.endswith("It sells for 7 Logi, where 3 is usual.")


def plane_that_nets_nothing(pack, handovers=0):
    row = {("net", "boat"): 20, ("net", "truck"): 9, ("net", "plane"): 0, "mean score": 70}
    tally = Tally([row | {("handovers", "plane"): handovers}] * 20)
    [finding] = fleet.findings(tally, Tournament(pack, ("greedy",) * 2, 0))
    return finding.verdict, finding.sentence


def test_an_idle_plane_is_told_from_one_that_feeds_the_others():
    idle = "The plane nets no more than resting would."
    grounded = changed(SISTERS, lambda map: map.update(airfields=["beacon"]))
    slow = SISTERS.with_rules({"actions": {"flight": 5}})
    assert [plane_that_nets_nothing(pack) for pack in (SISTERS, grounded, slow)] == [
        ("fault", idle),
        ("fault", f"{idle} The map gives it nowhere to go."),
        ("fault", f"{idle} Its moves take more actions than usual."),
    ]
    verdict, sentence = plane_that_nets_nothing(SISTERS, handovers=2)
    assert (verdict, "hands on 2.0 goods a game" in sentence) == ("note", True)


def test_a_short_income_table_is_not_blamed_on_the_map():
    pack = SISTERS.with_rules({"income": ISLES.rules.written()["income"][:2]})
    fault, _ = tried(pack, "games-stall", thorough=False)
    assert "round 2, where the income table ends. The table is short" in fault.sentence
    assert (fault.remedy, "could not show" in fault.tried) == (None, True)


def test_games_that_cannot_end_are_blamed_on_the_map_and_not_on_the_pay():
    fault, seen = tried(changed(SISTERS, with_rocks), "games-stall", thorough=False)
    assert "No vehicle can get to 4 areas, so the discs are never down to 3." in fault.sentence
    assert fault.remedy.settings == ("rules.last_round_discs=11",)  # 3, and 2 for each rock
    assert "no-profit" not in faults(seen)


def test_poor_pay_is_one_fault_and_not_one_for_each_vehicle():
    unpaid = tuple(f"income.*.{column}=0" for column in ("delivery", "bonus", "shown"))
    pack = SISTERS.with_rules({"income": ISLES.rules.written()["income"][:4]})
    fault, seen = tried(pack, "no-profit", settings=unpaid)
    assert set(faults(seen)) - {"seats-uneven"} == {"no-profit"}
    assert "no more than the 46 Logi" in fault.sentence  # 40, and 3 for each of two vehicles
    assert fault.remedy.words.endswith("Logi more for each delivery")
    assert seen.answer.startswith("With this map and these rules, hauling does not pay")
    assert "no detectable difference" in found(seen, "card-worth")[0].sentence


def test_a_debt_that_is_dealt_is_no_loss():
    pack = SISTERS.with_rules({"seat_money": [[-60, -60, -60]], "starting_money": 100})
    assert "no-profit" not in faults(report(pack, 20, thorough=False))


def test_bots_that_move_at_random_find_no_fault():
    pack = SISTERS.with_rules({"income": ISLES.rules.written()["income"][:2]})
    seen = report(pack, 20, bots=("random",) * 2, thorough=False)
    assert (faults(seen), len(found(seen, "games-stall"))) == ({}, 1)
    assert "at random cannot show" in seen.answer


def test_the_first_seats_edge_is_mended_by_a_rotating_start():
    fault, seen = tried(ISLES, "seats-uneven", 60, thorough=False, bots=("planner",) * 4)
    assert fault.sentence.endswith("The first seat starts every round.")
    assert fault.remedy.settings == ("rules.rotating_start=yes",)
    assert "the seats are uneven" in seen.answer


@pytest.mark.parametrize(
    ("firsts", "games", "kind"),
    [(0.5, 400, "seats-even"), (0.5, 20, "seats-unsettled"), (0.59, 400, "seats-unsettled")],
)
def test_seats_are_even_only_with_the_games_to_show_it_and_a_slight_edge_is_no_fault(
    firsts, games, kind
):
    rows = (wins_by_seat("wins", [n < firsts * games, 0.5]) for n in range(games))
    [finding] = seats.findings(Tally(rows), Tournament(SISTERS, ("greedy",) * 2, 0))
    assert finding.kind == kind


@pytest.mark.parametrize(
    ("wins", "games", "kind"),
    [
        (0.5, 400, "starts-even"),
        (0.5, 10, "starts-unsettled"),
        (0.72, 100, "starts-tilt"),
        (0.95, 100, "start-decides"),
    ],
)
def test_a_start_is_judged_by_how_far_and_how_surely_it_is_from_fair(wins, games, kind):
    rows = ({("wins from", "boat", "the-pool"): int(n < wins * games)} for n in range(games))
    [finding] = starts.findings(Tally(rows), Tournament(SISTERS, ("greedy",) * 2, 0))
    assert finding.kind == kind


def test_a_tournament_is_answered_with_its_best_bot_and_tries_no_remedy():
    pack = SISTERS.with_rules({"seat_money": [[0, 100]]})
    rich = report(pack, 20, bots=("gentle", "planner"), thorough=False)
    assert [(each.verdict, each.remedies) for each in found(rich, "seats-uneven")] == [
        ("note", None)
    ]
    assert rich.answer.startswith("No bot is surely the best.")  # The seat's money hides it.
    fair = report(ISLES, 20, bots=("gentle", "planner"), thorough=False)
    assert fair.answer.startswith("The best bot is planner: its lead over the average rival is +")


def test_slow_bots_have_stand_ins_for_their_remedies():
    pack = SISTERS.with_rules({"seat_money": [[0, 100]]})
    quick, slow = (
        study_of("logistico", Brief(pack, bots=(bot,) * 2, thorough=False))
        for bot in ("greedy", "expert")
    )
    tally = Tally(quick.play(number).row for number in range(20))
    stand_ins = [
        faults(each.report(tally))["seats-uneven"].remedies.stand_ins for each in (quick, slow)
    ]
    assert stand_ins == [(), ("planner", "planner")]


def test_a_start_in_a_pond_decides_the_game():
    def strand(map):
        map["seas"].append("pond")
        map["cards"] = [(a, "pond" if n % 4 == 0 else s) for n, (a, s) in enumerate(map["cards"])]

    seen = report(changed(ISLES, strand), 120, thorough=False)
    [fault] = [each for each in found(seen, "start-decides") if "far less" in each.sentence]
    assert fault.subjects == ("pond",)
    assert fault.sentence.endswith("The map gives the boat nowhere to go from there.")
    assert all(with_settings(ISLES, *each.settings) != ISLES for each in fault.remedies.options)


def test_money_by_seat_is_dealt_and_a_rich_seat_is_found():
    pack = ISLES.with_rules({"seat_money": [[0, 0, 100]], "rotating_start": True})
    dealt = [game.dealt(pack, "ABC"[:players]).view().players for players in (2, 3)]
    assert [[player.money for player in table] for table in dealt] == [[40, 40], [40, 40, 140]]
    uneven, _ = tried(pack, "seats-uneven", bots=("greedy",) * 3, thorough=False)
    assert uneven.sentence == (
        "Where you sit matters: with 3 players, the seats win 0%, 0% and 100%. "
        "The third seat is dealt 100 Logi more than the poorest."
    )
    assert with_settings(pack, *uneven.remedy.settings).rules.money_by_seat(3) == [40] * 3
    with refused(saying="two rows"):
        ISLES.with_rules({"seat_money": [[0, 1], [0, 2]]})


def test_the_house_rules_change_two_rules_and_leave_the_default_pack_alone():
    house = game.built_in_map("house-rules")
    differing = {key for key, value in house.rules if value != getattr(ISLES.rules, key)}
    assert (house.map, differing) == (ISLES.map, {"rotating_start", "seat_money"})
    assert (ISLES.rules.rotating_start, ISLES.rules.money_by_seat(5)) == (False, [40] * 5)


def test_one_game_makes_a_report_with_no_endless_number_in_it():
    page = whole_page(report(SISTERS, 1))
    assert "too few games" in page
    assert not any(word in page for word in ('"nan"', '"inf"', ">inf", " inf ", ">nan"))


@pytest.mark.parametrize("games", [2, 4])
def test_a_few_games_say_only_that_and_no_interval_leaves_its_range(games):
    seen = report(SISTERS, games)
    assert [each.kind for each in seen.findings] == ["too-few-games"]
    assert seen.answer == f"{games} games are too few to tell."
    tables = [part for each in seen.sections for part in each.parts if isinstance(part, Table)]
    for table in tables:
        for name, *cells in table.rows:
            for heading, cell in zip(table.headings[1:], cells, strict=True):
                if isinstance(cell, Figure) and not SIGNED & {table.title, name, heading}:
                    assert 0 <= cell.estimate.low <= cell.estimate.high, (name, heading)
                    assert not cell.share or cell.estimate.high <= 1, (name, heading)
