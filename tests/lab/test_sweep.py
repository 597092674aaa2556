from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

import pytest

from haulage.lab.dials import variations, with_settings
from haulage.lab.page import whole_page
from haulage.lab.studies import study_of
from haulage.lab.study import Brief, Demand, Measure, Played
from haulage.lab.sweep import Sweep
from haulage.lab.tally import Ratio, Tally
from haulage.logistico import game
from haulage.talathen import campaign
from tests.cli.running import answer, haulage
from tests.lab.talathen.playtests import pack_with
from tests.lab.varying import varied_packs
from tests.refusals import refused
from tests.talathen.campaigns import card

MAP, CARDS = game.load_pack(), campaign.load_pack()


@dataclass(frozen=True)
class Noise:
    """A study of nothing but luck, so that a sweep's every finding is a false alarm."""

    seed: str
    compared: ClassVar = [Measure(key, key) for key in ("even", "skewed", "rare")]

    def play(self, number):
        luck = Random(f"{self.seed} {number}")
        row = {"even": luck.gauss(), "skewed": luck.expovariate(1), "rare": luck.random() < 0.2}
        return Played(row, dict)


def tallied(sweep, games):
    return Tally(sweep.play(number).row for number in range(games))


def findings(sweep, games):
    return sweep.report(tallied(sweep, games)).findings


def test_twelve_comparisons_of_luck_raise_an_alarm_in_at_most_one_sweep_of_twenty():
    alarms = unallowed = 0
    for trial in range(200):
        sweep = Sweep("", Noise(f"{trial}"), {arm: Noise(f"{trial}{arm}") for arm in "abcd"})
        tally = tallied(sweep, 30)
        alarms += any(each.detected for each in sweep.comparisons(tally))
        unallowed += any(tally.mean(key).excludes(0) for key in tally if "difference" in key)
    assert alarms <= 10 < 40 < unallowed


@pytest.mark.parametrize(("games", "heading"), [(7, "Too few games"), (20, "No difference found")])
def test_a_comparison_that_finds_nothing_is_never_all_clear(games, heading):
    sweep = Sweep("", Noise("a"), {"same": Noise("a")})
    report = sweep.report(tallied(sweep, games))
    assert [finding.heading for finding in report.findings] == [heading]
    page = whole_page(report)
    assert (heading in page, "All clear" in page, "<td>no<" in page) == (True, False, games == 20)


@pytest.mark.parametrize(("name", "pack"), [("logistico", MAP), ("talathen", CARDS)])
def test_seven_games_show_nothing_to_be_sound(name, pack):
    study = study_of(name, Brief(pack, rounds=2 if pack is CARDS else None))
    found = findings(study, 7)
    assert [finding.kind for finding in found] == ["too-few-games"]


@pytest.mark.slow
def test_one_more_credit_of_income_is_found_and_another_seed_is_not():
    brief = Brief(CARDS, 1, ("investor",), thorough=False)
    richer = replace(brief, pack=with_settings(CARDS, "income=+1"))
    sweep = Sweep.of("talathen", brief, {"more": richer, "luck": replace(brief, seed=2)})
    found = findings(sweep, 60)
    assert found[0].sentence.startswith("With more, the worth supplied rises")
    [luck] = [finding for finding in found if finding.subjects == ("luck",)]
    assert "no detectable difference" in luck.sentence


def test_the_same_seeds_leave_only_the_change():
    """Short of debt, five more Logi change no move, so every pair differs by just that."""
    brief = Brief(with_settings(MAP, "starting_money=200"), thorough=False)
    richer = replace(brief, pack=with_settings(brief.pack, "starting_money=+5"))
    [finding] = findings(Sweep.of("logistico", brief, {"five more": richer}), 20)
    assert finding.figure.estimate == (5, 5, 5, 20)


def shop(*more, cost=2):
    """No dice: six credits a round, and plenty of Fuel, which states no worth."""
    start = {"posts": {}, "ships": [], "characters": [], "manufacturing": {"Fuel": 20}}
    return pack_with(cards=[card("Fuel", "basic", cost), *more], local={}, worlds=[], start=start)


def swept(pack, *typed, games=20, **brief):
    baseline = Brief(pack, rounds=1, **brief)
    varied = {k: baseline.what_if(v) for each in typed for k, v in variations(pack, each).items()}
    sweep = Sweep.of("talathen", baseline, varied)
    return sweep.report(tallied(sweep, games))


def test_a_dearer_card_keeps_its_worth_and_the_report_says_so():
    """Six credits buy three Fuel at 2, or one at 6."""
    report = swept(shop(), "Fuel.cost=6")
    assert report.answer == "With the cost of Fuel at 6, the worth supplied falls from 6.0 to 2.0."
    assert "Fuel states no worth, so it counts throughout as its cost of 2" in report.method
    assert report.findings[0].subjects == ("cards.Fuel.cost = 6",)
    fuel = with_settings(shop(), *report.proposal.settings).card["fuel"]
    assert (report.proposal.words, fuel.cost, fuel.worth) == ("the cost of Fuel at 6", 6, 2)


def test_another_pack_has_its_own_worths_and_the_report_says_so():
    brief = Brief(shop(), rounds=1)
    sweep = Sweep.of("talathen", brief, {"the pack B": replace(brief, pack=shop(cost=6))})
    report = sweep.report(tallied(sweep, 20))
    assert "counts in each pack as its cost there" in report.method
    assert "worth follows" in report.answer
    assert report.proposal is None


def test_a_new_worth_is_said_to_change_the_measure_itself():
    assert "itself counted by the new worth of Fuel" in swept(shop(), "Fuel.worth=4").method


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("income=6", "that is how the baseline has it already"),
        ("clout_per_credit=3", "the lab puts no worth on clout"),
        ("Rope.cost=3", "Rope is never dealt"),
        ("Fuel.copies=3", "a resource never runs out"),
        ("financing_fee=3", "either it never comes into play, or these measures do not see it"),
    ],
)
def test_a_setting_that_cannot_matter_is_said_not_to(typed, why):
    said = swept(shop(card("Rope", worth=9)), typed).answer
    assert "not one campaign differs" in said
    assert said.endswith(f": {why}.")


@pytest.mark.parametrize(
    ("typed", "games", "sentence"),
    [
        (
            "income=6,8,12",
            20,
            "2 of the 3 variations make a detectable difference, and this is the largest measured: "
            "with the starting income at 12, the worth supplied rises from 6.0 to 12.0.",
        ),
        ("financing_fee=2,3", 20, "None of the 2 variations makes a detectable difference."),
        ("income=8,12", 4, "4 campaigns are too few to tell."),
    ],
)
def test_several_variations_get_one_answer_and_no_proposal(typed, games, sentence):
    report = swept(shop(), typed, games=games)
    assert (report.answer, report.proposal) == (sentence, None)


@dataclass(frozen=True)
class Met:
    """A study in which so many of four requests are met, and every other game has none."""

    met: int
    compared: ClassVar = [Measure("met", "the share met", share=True)]

    def play(self, number):
        return Played({"met": Ratio(self.met, 4) if number % 2 else Ratio(0, 0)}, dict)


def test_a_ratio_is_compared_in_the_games_that_have_one():
    sweep = Sweep("", Met(1), {"more": Met(3)})
    assert findings(sweep, 40)[0].figure.estimate == (0.5, 0.5, 0.5, 20)
    assert [finding.kind for finding in findings(sweep, 30)] == ["too-few-games"]


def test_a_sweep_with_demand_compares_the_requests_met():
    report = swept(shop(), "income=0", demand=Demand(1, 1))
    assert "the share of requests met falls from 100% to 0%" in report.answer


def test_a_sweep_plays_on_from_a_record(tmp_path):
    running = campaign.Campaign(shop(), shop().start, 1)
    running.play("adjust income to 10: a patron")
    running.save(path := tmp_path / "ours.json")
    flags = "sweep", "talathen", "--from", path, "--rounds", 1, "--games", 2, "--jobs", 1
    worth, income, *_ = answer(*flags, "--vary", "income=+2")["results"]["comparisons"]
    assert (worth["baseline"], worth["varied"], income["varied"]) == (10, 12, 12)
    assert "takes no --against" in haulage(*flags, "--against", "talathen").stderr


def test_dials_are_named_by_their_ends_and_cards_by_their_names():
    assert [
        (label, pack.rules.storage) for label, pack in varied_packs(MAP, "storage=1..2,+1")
    ] == [
        ("rules.storage = 1", 1),
        ("rules.storage = 2", 2),
        ("rules.storage = +1", 4),
    ]
    assert with_settings(MAP, "rotating_start").rules.rotating_start
    assert with_settings(MAP, "costs[8]=+-2").rules.costs[8] == 18
    assert [row.shown for row in with_settings(MAP, "income.*.shown=+1").rules.income[:2]] == [5, 6]
    card = CARDS.cards[-1]
    assert with_settings(CARDS, f"{card.name.upper()}.cost=77").cards[-1].cost == 77
    assert with_settings(CARDS, "skill_die=ability").rulings.skill_die == "ability"


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("storag=1", 'Did you mean "storage"?'),
        ("storage", "rules.storage is 3. Say what to try"),
        ("storage=-1", "rules.storage"),
        ("storage=chunks", "rules.storage"),
        ("rotating_start=2", "yes or no"),
        ("bonus=1", 'could be "rules.income.0.bonus"'),
        ("storage=0..999999999", "limit of 40 values"),
    ],
)
def test_a_faulty_dial_is_refused(typed, saying):
    with refused(saying=saying):
        varied_packs(MAP, typed)
