"""The search's answers: on made-up campaigns whose figures are known, and on planted packs."""

import re

import pytest

from haulage.lab.batch import in_this_process, processes
from haulage.lab.page import whole_page
from haulage.lab.runner import Runner
from haulage.lab.search.trials import Trial
from haulage.lab.study import Brief, Played
from haulage.lab.talathen.goals import question
from haulage.lab.talathen.goals.question import FIRST_FRESH, Search
from haulage.lab.talathen.study import Campaigns
from haulage.lab.tally import Ratio
from haulage.talathen.state import Phase
from tests.lab.talathen.playtests import pack_with
from tests.talathen.campaigns import character

SAFE_DIE = [
    {"name": "Away", "fate": "escaped", "weight": 5},
    {"name": "Taken", "fate": "captured", "weight": 0},
]
PACK = pack_with(despair=SAFE_DIE)


def plain(sentence):
    """A sentence whose figures end in no needless zeros."""
    return re.sub(r"\d+\.\d+", lambda figure: f"{float(figure[0]):g}", sentence)


@pytest.fixture
def ask(monkeypatch):
    """Asks for one capture in campaigns that are not played, but have the captures of a formula."""

    def ask(captures, *moving, games=400, runner=None):
        def play(study, number):
            weight, income = study.start.pack.despair[1].weight, study.start.income
            row = {
                "captures": captures(weight=weight, income=income, number=number),
                "worth": 100 + number % 5 - 10 * weight,
                "final income": income,
                "idle rounds": Ratio(1 + weight, 10),
            }
            return Played(row, dict)

        monkeypatch.setattr(Campaigns, "play", play)
        return Search(Brief(PACK), games, "captures", moving).answer(runner or Runner())

    return ask


def test_the_answer_is_the_smallest_change_with_its_side_effects(ask):
    report, results, games = ask(lambda weight, **_: weight / 5, "capture-weight", "income")
    assert plain(report.answer) == (
        "Try a weight of 4 instead of 0 for “Taken” on the despair die: "
        "in 40 fresh campaigns with that, captures averaged 0.8 a campaign."
    )
    assert [*report.proposal.settings] == results["settings"] == ["despair.Taken.weight=4"]
    assert (results["outcome"], results["moved"]) == ("reached", {"capture-weight": 4})
    assert [plain(finding.sentence) for finding in report.findings] == [
        "With that change, the fresh campaigns meet the goal.",
        "With that change, the worth supplied falls from 102 to 62.",
        "With that change, there is no detectable difference in the final income.",
        "With that change, the share of rounds with idle credits rises from 10% to 50%.",
    ]
    assert f"The search took {games - 80} campaigns, and the confirmation 80" in report.method
    assert games <= 400
    assert "a weight of 3 instead of 0" in whole_page(report, "")


def test_only_the_confirming_figure_is_reported(ask):
    def captures(weight, number, **_):
        return weight and (1 if number < FIRST_FRESH else 1.2)

    report, results, _ = ask(captures, "capture-weight")
    assert "captures averaged 1.2 a campaign" in plain(report.answer)
    assert results["figures"][0]["value"] == pytest.approx(1.2)


def test_a_goal_is_met_narrowly_if_the_figures_interval_crosses_its_edge(ask):
    report, _, _ = ask(lambda number, **_: 4 * (number % 5 == 0), "income")
    assert report.answer.startswith("The goal is met already, though narrowly: ")
    report, _, _ = ask(
        lambda weight, number, **_: (
            weight and (1 if number < FIRST_FRESH else 4 * (number % 5 == 0))
        ),
        "capture-weight",
    )
    assert report.answer.endswith(" a campaign, so the goal is met narrowly.")


def test_a_close_confirmation_plays_on_with_the_change_alone_until_the_budget_is_spent(ask):
    def captures(weight, number, **_):
        return weight and (1 if number < FIRST_FRESH else 4 * (number % 5 == 0))

    report, results, games = ask(captures, "capture-weight")
    fresh = int(re.search(r"in (\d+) fresh campaigns", report.answer)[1])
    assert (results["outcome"], games) == ("reached", 400)
    assert f"the confirmation {fresh + 40}," in report.method
    assert "side effects are from 40 of them." in whole_page(report, "")


def test_a_goal_that_is_met_already_gets_no_change(ask):
    report, results, _ = ask(lambda **_: 1)
    assert plain(report.answer) == (
        "The goal is met already: in 40 fresh campaigns with nothing changed, "
        "captures averaged 1 a campaign."
    )
    assert (report.proposal, results["moved"], len(report.findings)) == (None, {}, 1)


def test_a_change_that_fails_on_fresh_seeds_is_not_offered(ask):
    report, results, _ = ask(lambda weight, number, **_: weight and number < FIRST_FRESH)
    assert plain(report.answer) == (
        "The goal seemed to be met with a weight of 1 instead of 0 for “Taken” on the despair die, "
        "but that was not confirmed: in 40 fresh campaigns, captures averaged 0 a campaign, "
        "so try a longer search."
    )
    assert (report.proposal, results["outcome"]) == (None, "not-confirmed")


def test_out_of_reach_it_names_the_nearest_and_another_number_that_would_help(ask):
    report, results, _ = ask(
        lambda weight, income, **_: income / 50 + weight / 20, "income", games=1200
    )
    assert plain(report.answer) == (
        "The lab found nothing within the ranges that reaches the goal: the nearest was an income "
        "of 20 instead of 6, and in 40 fresh campaigns with that, captures averaged 0.4 a "
        "campaign; it might help to let the weight of capture on the despair die move too."
    )
    assert (report.proposal, results["outcome"]) == (None, "not-reached")


def test_nothing_is_out_of_reach_if_time_ran_out_on_a_change_that_met_the_goal(ask, monkeypatch):
    monkeypatch.setattr(question, "answer_of", lambda found: found)
    found = ask(lambda **_: 0)
    assert found.outcome == "not-reached"
    hopeful = Trial(frozenset({("capture-weight", 5)}), found.best.conditions)
    hopeful.add({"captures": 1})
    assert found._replace(tried=[hopeful, *found.tried]).outcome == "too-few-games"


def test_where_no_number_does_anything_none_is_named(ask):
    report, _, _ = ask(lambda **_: 0, "risk")
    assert plain(report.answer) == (
        "The lab found nothing within the ranges that reaches the goal: no change came nearer "
        "than none, and in 40 fresh campaigns, captures averaged 0 a campaign."
    )


@pytest.mark.parametrize("games", [1, 2, 40])
def test_too_few_campaigns_give_no_figure_and_no_change(ask, games):
    report, results, played = ask(lambda weight, **_: weight > 0, games=games)
    assert "too few" in report.answer
    assert (report.proposal, results["figures"], played <= games) == (None, [], True)
    assert [finding.kind for finding in report.findings] == ["too-few-games"]


def test_a_search_that_is_stopped_offers_nothing_that_it_has_not_confirmed(ask):
    def workers(play, games):
        if runner.games > 40:
            raise KeyboardInterrupt
        yield from in_this_process(play, games)

    runner = Runner(workers)
    report, results, _ = ask(lambda weight, **_: weight > 0, runner=runner)
    assert "before it could confirm" in report.answer
    assert (report.proposal, results["outcome"]) == (None, "too-few-games")
    assert ask(lambda **_: 1, runner=runner) is None


@pytest.mark.slow
def test_a_pilot_who_nearly_always_fails_needs_only_a_face_that_captures_on_any_workers():
    crew = [character("Fin", None), character("Kel", None, ship="Hawk", smuggling="g")]
    die = [SAFE_DIE[0] | {"weight": 1}, SAFE_DIE[1]]
    pack = pack_with(despair=die, rules={"risk": {"low": 5}}, start={"characters": crew})
    search = Search(Brief(pack, bots=("spender",), rounds=6), 160, "captures", ["capture-weight"])
    alone = search.answer(Runner())
    assert alone.results["settings"] == ["despair.Taken.weight=1"]
    with processes(2) as workers:
        assert search.answer(Runner(workers))[1:] == alone[1:]


def test_investing_pays_again_without_a_price_that_dwarfs_its_return():
    start = {"round": 6, "treasury": 8}
    pack = pack_with(start=start, rules={"investment_yield": 20}, worlds=[], local={"common": 8})
    search = Search(Brief(pack, rounds=8), 160, "investing", ["investment-price"])
    assert search.answer(Runner()).results["settings"] == ["rules.investment_price=0"]


def test_a_search_for_investing_plays_only_up_to_the_officers_of_round_6(monkeypatch):
    seen, steps = set(), Campaigns.steps

    def watched(*arguments):
        for step in steps(*arguments):
            seen.add((step[1].round, step[1].phase))
            yield step

    monkeypatch.setattr(Campaigns, "steps", watched)
    Search(Brief(pack_with(start={"round": 6})), 1, "investing").answer(Runner())
    assert seen == {(6, Phase.REPLENISH), (6, Phase.COMMANDERS), (6, Phase.SMUGGLERS)}
