"""The trials of remedies, on a study whose figure is simply the pack's starting income."""

from dataclasses import dataclass

import pytest

from haulage.core.refusal import Refusal
from haulage.lab import remedies, runner
from haulage.lab.intervals import Estimate
from haulage.lab.playtest import Playtest
from haulage.lab.report import Figure, Finding, Remedies, Remedy, Report, Verdict
from haulage.lab.runner import Runner
from haulage.lab.studies import pack_of
from haulage.lab.study import Brief, Played
from haulage.talathen.campaign import Campaign
from tests.lab.talathen.playtests import pack_with

PACK = pack_with()  # Its income is 6.
UNPLAYABLE = 13


@dataclass
class Incomes:
    income: int
    played: list

    def play(self, number):
        if self.income == UNPLAYABLE:
            raise Refusal("Too many dice.")
        self.played.append(number)
        return Played({"income": self.income}, dict)

    def report(self, tally):
        return Report("Pack", "", [fault(9)], [], answer="Too poor.")

    def results(self, tally):
        return {}


@pytest.fixture(autouse=True)
def trials(monkeypatch):
    """Each trial's brief, and the numbers of its games."""
    made = []

    def study_of(game, brief):
        income = 20 if brief.bots == ("thrifty",) else pack_of(brief).start.income
        made.append((brief, played := []))
        return Incomes(income, played)

    monkeypatch.setattr(remedies, "study_of", study_of)
    return made


def fault(*options, **needs):
    """A fault that an income of 9 mends. An option is an income, or else a setting."""
    settings = (each if isinstance(each, str) else f"start.income={each}" for each in options)
    tries = Remedies(
        [Remedy(setting, (setting,)) for setting in settings],
        lambda tally: tally.mean("income"),
        lambda income: income.low >= 9,
        **needs,
    )
    figure = Figure(Estimate(6, 6, 6, 200))
    return Finding("poor", Verdict.FAULT, "It is poor.", "Income", figure, remedies=tries)


def tried(*faults, brief=None, by=None, game="talathen"):
    return remedies.with_remedies(faults, game, brief or Brief(PACK), 200, by or Runner(), 1)


def test_the_mildest_remedy_that_works_is_offered_after_a_trial_on_fresh_campaigns(trials):
    [found] = tried(fault(7, 9, 11))
    assert found.remedy.settings == ("start.income=9",)
    assert found.tried == (
        "Try start.income=9: in 50 more campaigns with that, this figure was 9.0."
    )
    assert [played for _, played in trials] == [[*range(200, 250)]] * 2


def test_remedies_that_fail_are_named_and_none_is_offered():
    [found] = tried(fault(7, 8), game="logistico")
    assert found.remedy is None
    assert found.tried == (
        "The lab tried start.income=7, then start.income=8, and could not show that this mends "
        "it: in 50 more games with the last, this figure was 8.0."
    )


def test_no_remedy_is_credited_with_what_another_does():
    idle, working = tried(fault("start.treasury=5"), fault(9))
    assert (idle.remedy, working.remedy.words) == (None, "start.income=9")


def test_a_remedy_that_two_faults_share_is_tried_once(trials):
    assert all(found.remedy for found in tried(fault(9), fault(9)))
    assert len(trials) == 1


@pytest.mark.parametrize(
    ("refused", "saying"),
    [
        ("cards.Rope.copies=-1", "copies"),
        ("cards.Nothing.cost=1", "no number or switch"),
        ("start.ships.Hawk.hold=3", "past its start"),
    ],
)
def test_a_refused_remedy_spoils_neither_the_report_nor_the_others(refused, saying):
    running = Brief(PACK, record=Campaign(PACK, PACK.start, 0).record())
    lost, mended, second = tried(fault(refused), fault(9), fault(refused, 10), brief=running)
    assert lost.tried.startswith(f"The lab could not try {refused}. ")
    assert (lost.remedy, saying in lost.tried) == (None, True)
    assert "with that, this figure was 9.0" in mended.tried
    assert second.remedy.settings == ("start.income=10",)


def test_a_remedy_that_is_refused_in_play_leaves_what_was_tried_before():
    [found] = tried(fault(7, UNPLAYABLE))
    assert found.tried.endswith("7.0. The lab could not try start.income=13. Too many dice.")


def test_a_trial_takes_the_time_to_judge_or_says_that_there_was_none(monkeypatch, trials):
    monkeypatch.setattr(runner, "monotonic", lambda: sum(len(played) for _, played in trials))
    faults = [fault(10), fault(9), fault(9)]
    first, *others = tried(*faults, by=Runner(seconds=50))
    assert "in 40 more campaigns" in first.tried
    late = None, "Time ran out before the lab could judge start.income=9."
    assert [(each.remedy, each.tried) for each in others] == [late, late]


def test_after_a_stop_no_remedy_is_tried(trials):
    (stopped := Runner()).stop()
    [found] = tried(fault(9), by=stopped)
    assert found.tried == "The playtest was stopped before the lab could judge start.income=9."
    assert trials == []


def test_only_three_remedies_are_tried(trials):
    [found] = tried(fault(1, 2, 3, 9))
    assert (found.remedy, len(trials)) == (None, 3)


@pytest.mark.parametrize(("bots", "own"), [(("all",), ()), (("spender", "random"), ("spender",))])
def test_rival_policies_play_no_trial(bots, own, trials):
    tried(fault(9), brief=Brief(PACK, bots=bots))
    assert [brief.bots for brief, _ in trials] == [own]


def test_stand_ins_prove_a_remedy_only_if_they_have_the_fault():
    [shared], [own] = (tried(fault(9, stand_ins=(bot,))) for bot in ("quick", "thrifty"))
    assert shared.tried.startswith("Try start.income=9: in 50 more campaigns of quick bots with")
    assert (own.remedy, own.tried.startswith("The cause may be how these bots play")) == (
        None,
        True,
    )


def played(games):
    brief = Brief(PACK, seed=7)
    return Playtest("talathen", brief, Incomes(6, []), games).answer(Runner()).report


def test_a_playtest_tries_its_remedies_and_names_what_it_played():
    report = played(20)
    assert (report.answer, report.findings[0].remedy.words) == ("Too poor.", "start.income=9")
    assert report.source == f"The pack “{PACK.name}”, on seed 7."


def test_a_playtest_of_too_few_campaigns_says_only_that(trials):
    report = played(19)
    assert (report.answer, trials) == ("19 campaigns are too few to tell.", [])
    assert [*map(str, report.findings)] == [
        "In 19 campaigns, luck can hide a fault or look like one. Play 20 at the least. "
        "Campaigns played: 19."
    ]
