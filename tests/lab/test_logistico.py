"""What the lab measures in Logistico, and the faults that are planted for it to find."""

import pytest

from haulage.lab.page import whole_page
from haulage.lab.studies import study_of
from haulage.lab.study import Brief
from haulage.lab.tally import Tally
from haulage.logistico import game
from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Vehicle
from tests.refusals import refused

ISLES, SISTERS = game.load_pack(), game.built_in_map("three-sisters")


def report(pack, games, **more):
    study = study_of("logistico", Brief(pack, **more))
    return study.report(Tally(study.play(number).row for number in range(games)))


def faults(report):
    return {each.kind: each for each in report.findings if each.verdict == "fault"}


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


def test_an_area_that_no_vehicle_can_reach_is_named():
    lost = changed(SISTERS, lambda map: map["islands"].update(rock=["<b>{lost}"]))
    found = report(lost, 30)
    assert faults(found)["area-unreached"].subjects == ("<b>{lost}",)
    page = whole_page(found)
    assert "Nothing was ever delivered to &lt;b&gt;{lost}." in page
    assert "<b>" not in page
    assert "area-unreached" not in faults(report(SISTERS, 30))


def test_a_boat_that_can_carry_nothing_does_not_earn_its_keep():
    pack = SISTERS.with_rules({"holds": {"boat": 0}, "bonus_cards": 0})
    assert ("boat",) in [f.subjects for f in report(pack, 10).findings if f.kind == "vehicle-loses"]


def test_games_that_only_the_income_table_ends_are_a_fault():
    pack = SISTERS.with_rules({"income": ISLES.rules.written()["income"][:2]})
    assert "round 2" in faults(report(pack, 10, thorough=False))["games-stall"].sentence


def test_a_start_in_a_pond_decides_the_game():
    def strand(map):
        map["seas"].append("pond")
        map["cards"] = [(a, "pond" if n % 4 == 0 else s) for n, (a, s) in enumerate(map["cards"])]

    found = report(changed(ISLES, strand), 120, thorough=False)
    assert faults(found)["start-decides"].subjects == ("pond",)


def test_money_by_seat_is_dealt_and_a_rich_seat_is_found():
    pack = ISLES.with_rules({"seat_money": [[0, 0, 100]]})
    dealt = [game.dealt(pack, "ABC"[:players]).view().players for players in (2, 3)]
    assert [[player.money for player in table] for table in dealt] == [[40, 40], [40, 40, 140]]
    uneven = faults(report(pack, 10, bots=("greedy",) * 3, thorough=False))["seats-uneven"]
    assert (uneven.measure, uneven.figure.estimate.value) == ("Wins in the third seat", 1)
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
