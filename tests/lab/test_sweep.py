from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

import pytest

from haulage.lab.dials import with_settings
from haulage.lab.page import whole_page
from haulage.lab.studies import study_of
from haulage.lab.study import Brief, Measure, Played
from haulage.lab.sweep import Sweep
from haulage.lab.tally import Tally
from haulage.logistico import game
from haulage.talathen import campaign
from tests.lab.varying import varied_packs
from tests.refusals import refused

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
    assert found[0].sentence.startswith("7 games cannot rule out")
    assert "sound" not in [finding.verdict for finding in found]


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
