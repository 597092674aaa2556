"""The demand, the share of it that is met, and what is said of that."""

from collections import Counter

import pytest

from haulage.core.refusal import Refusal
from haulage.lab.intervals import Estimate
from haulage.lab.page import whole_page
from haulage.lab.runner import Runner
from haulage.lab.study import Brief, Demand
from haulage.lab.talathen.balance import question as balance
from haulage.lab.talathen.balance.findings import judged
from haulage.lab.talathen.balance.question import Balance, RequestRows
from haulage.lab.talathen.balance.remedies import loosening
from haulage.lab.talathen.shortfalls import MET, Cause
from haulage.lab.talathen.study import study
from haulage.lab.tally import Ratio, Tally
from haulage.talathen import orders
from haulage.talathen.campaign import Campaign, from_record, load_pack
from haulage.talathen.pack import Pack
from haulage.talathen.state import market
from tests.cli.running import answer, haulage
from tests.lab.talathen.playtests import pack_with
from tests.talathen.campaigns import campaign, card, next_round, played

BUILT_IN = load_pack()
FUEL, ROPE = card("Fuel", "basic", 2), card("Rope", cost=2, copies=20)
PRICE = 8  # of a usual request: 1 Fuel, 1 Rope and 4 credits


def plain(income, fuel=3, cards=(FUEL, ROPE), local=5, worlds=(), **start):
    """A pack without a crew, and so without luck."""
    made = {"Fuel": fuel} if FUEL in cards else {}
    return Pack.read(
        {
            "cards": cards,
            "local": {"common": local},
            "worlds": worlds,
            "despair": [{"name": "Away", "fate": "escaped"}],
            "start": {"income": income, "manufacturing": made} | start,
        }
    )


@pytest.fixture
def quick(monkeypatch):
    """A built-in pack that is quick to play, and that meets two requests in three."""
    monkeypatch.setattr(balance, "load_pack", lambda: plain(2 * PRICE))


def ask(pack, games=20, rounds=2, runner=None, **more):
    brief = Brief(pack, bots=("spender",), rounds=rounds, **more)
    return Balance(brief, games).answer(runner or Runner())


def found(answer):
    return {finding.kind: finding for finding in answer.report.findings}


def remedy(fault):
    return {name: int(value) for name, value in (s.split("=") for s in fault.remedy.settings)}


def filed(brief):
    """Each request of a campaign's record, with the state in which it was filed."""
    steps = list(from_record(study(brief).play(0).record()).steps())
    new = steps[len(brief.record["moves"]) if brief.record else 0 :]
    return [(step.order, step.before) for step in new if isinstance(step.order, orders.Request)]


def running(*rounds):
    """A campaign before a deal, whose rounds had these orders."""
    pack = plain(30, cards=(FUEL, ROPE, card("Codes", "rebel", copies=0)))
    game = Campaign(pack, pack.start, 1)
    for given in rounds:
        next_round(played(game, "deal", *given))
    return game


def brief_on(game, **more):
    usual = {"bots": ("spender",), "rounds": game.round + 1, "demand": Demand()}
    return Brief(game.pack, record=game.record(), **usual | more)


def test_the_usual_demand_is_filed_as_the_report_says():
    requests = filed(Brief(BUILT_IN, bots=("spender",), rounds=2, demand=Demand()))
    assert Counter(state.round for _, state in requests) == {1: 3, 2: 3}
    for request, state in requests:
        [resource] = request.items.keys() & BUILT_IN.resources
        [goods] = request.items.keys() - {resource, "credits"}
        assert request.items == {resource: 1, goods: 1, "credits": 5}
        assert goods in {*state.at(market("local")), *state.now.face_up.values()}
    assert (
        "each round brings 3 requests, that each asks for 1 basic resource, 1 card of the goods "
        "then face up and 5 credits"
    ) in ask(BUILT_IN, 1, 1).report.method


def test_a_demand_can_be_adjusted_within_limits():
    requests = filed(Brief(plain(0), rounds=1, demand=Demand(2, 3)))
    assert [each.items for each, _ in requests] == [{"fuel": 2, "rope": 1, "credits": 6}] * 2
    for demand, words in (Demand(16), "1 to 15, not 16"), (Demand(cards=0), "1 to 20, not 0"):
        with pytest.raises(Refusal, match=words):
            study(Brief(BUILT_IN, demand=demand))


def test_a_request_lasts_two_rounds_and_counts_in_the_first():
    campaigns = study(Brief(plain(PRICE // 2), bots=("spender",), rounds=3, demand=Demand(1)))
    row = campaigns.play(0).row
    assert row[MET] == Ratio(1, 3)
    assert [row[MET, round].total for round in (1, 2, 3)] == [1, 0, 0]

    unpaid = study(Brief(plain(0), bots=("spender",), rounds=4, demand=Demand(1))).play(0)
    steps = from_record(unpaid.record()).steps()
    drops = {s.order.request: s.before.round for s in steps if isinstance(s.order, orders.Drop)}
    assert drops == {1: 3, 2: 4}


def test_the_size_of_a_pack_and_the_scale_of_its_prices_make_no_difference(quick):
    many = [FUEL, *(card(f"Crate {n}", cost=2) for n in range(99))]
    dear = [card("Ore", "basic", 200), card("Rope", cost=200, copies=20)]
    packs = plain(16), plain(16, cards=many), plain(1600, cards=dear, manufacturing={"Ore": 3})
    assert [ask(pack, 1).results["requests_met"] for pack in packs] == [4 / 6] * 3


@pytest.mark.parametrize(
    ("cards", "items"),
    [
        ([FUEL], {"fuel": 2, "credits": 4}),
        ([ROPE], {"rope": 2, "credits": 4}),
        ([card("Grant", kind="immediate")], {"credits": 2}),
    ],
)
def test_an_odd_pack_is_asked_for_what_it_has(cards, items):
    [(request, _)] = filed(Brief(plain(9, cards=cards), rounds=1, demand=Demand(1)))
    assert request.items == items


@pytest.mark.parametrize(
    ("low", "high", "games", "words"),
    [
        (0.5, 0.59, 20, "too tight"),
        (0.59, 0.61, 200, "borderline"),
        (0.89, 0.93, 200, "borderline"),
        (0.55, 0.65, 200, "too few campaigns to tell"),
        (0.6, 0.9, 20, "about right"),
        (0.89, 0.95, 200, "too few campaigns to tell"),
        (0.91, 1, 20, "too generous"),
        (0, 0.1, 19, "too few campaigns to tell"),
    ],
)
def test_a_verdict_needs_the_whole_interval(low, high, games, words):
    assert judged(Estimate((low + high) / 2, low, high, games)) == words


def test_too_few_credits_are_too_tight_and_more_income_mends_that(quick):
    tight = ask(plain(PRICE))
    assert tight.report.answer == (
        "The economy is too tight: this pack meets 33% of the other commands' requests, "
        "where the built-in pack meets 67%."
    )
    assert found(tight).keys() == {"too-tight", "unmet-credits"}
    assert 2 * PRICE <= remedy(found(tight)["too-tight"])["start.income"] < 3 * PRICE
    assert "The built-in pack" in whole_page(tight.report, "")


def test_too_little_manufacturing_is_not_taken_for_too_few_credits(quick):
    findings = found(ask(plain(60, fuel=1)))
    assert findings.keys() == {"too-tight", "unmet-manufacturing"}
    assert findings["unmet-manufacturing"].subjects == ("Fuel",)
    assert remedy(findings["too-tight"]).keys() == {"start.manufacturing.fuel"}


def test_a_resource_that_is_not_made_is_made_and_at_last_with_more_income():
    options = loosening(plain(6, manufacturing={}), {Cause.MANUFACTURING: ["fuel"]}, 20, 0.25)
    assert [each.settings for each in options] == [
        ("start.manufacturing.fuel=1",),
        ("start.manufacturing.fuel=2",),
        ("start.income=16", "start.manufacturing.fuel=4"),  # Half of the requests cost 10.
    ]


def test_goods_that_no_run_fetches_are_not_taken_for_too_few_credits(quick):
    worlds = [{"name": name, "risk": "low", "boxes": {"common": 1}} for name in "ABC"]
    findings = found(ask(plain(60, local=0, worlds=worlds), rounds=1))
    assert findings.keys() == {"too-tight", "unmet-runs"}
    assert findings["unmet-runs"].subjects == ("Rope",)
    assert remedy(findings["too-tight"]).keys() == {"local.common"}


@pytest.mark.parametrize("rich", [{"income": 60}, {"income": 0, "treasury": 500}])
def test_too_many_credits_are_too_generous(quick, rich):
    generous = ask(plain(**rich), 40, 1)
    assert generous.report.answer.startswith("The economy is too generous: this pack meets 100%")
    [fault] = generous.report.findings
    [mildest, *_] = fault.remedies.options
    assert (fault.kind, fault.verdict, bool(fault.tried)) == ("too-generous", "fault", True)
    assert [each.split("=")[0] for each in mildest.settings] == [f"start.{max(rich, key=rich.get)}"]


def test_rounds_that_starve_are_named_in_an_economy_that_does_not(quick):
    boom = card("Boom", "rebel", kind="event", effect={"income": 12})
    pack = plain(0, cards=(FUEL, ROPE, boom)).written() | {"local": {"common": 5, "rebel": 1}}
    findings = found(ask(Pack.read(pack), rounds=4))
    assert "too-tight" not in findings
    assert "too tight in round 1, with under 60%" in findings["tight-rounds"].sentence


def test_a_share_near_a_limit_is_left_open(quick):
    near = ask(plain(2 * PRICE, local=4), rounds=1)
    assert near.report.answer.startswith(
        "There are too few campaigns to tell whether the economy is too tight or about right"
    )
    assert found(near).keys() == {"balance-unsettled", "unmet-credits"}


def test_a_share_on_a_limit_is_not_blamed_on_too_few_campaigns(quick, monkeypatch):
    monkeypatch.setattr("haulage.lab.talathen.balance.findings.NARROW", 0.5)
    near = ask(plain(2 * PRICE, local=4), rounds=1)
    assert near.report.answer.startswith(
        "The economy is on the line between too tight and about right: this pack meets"
    )
    assert "More campaigns" not in found(near)["balance-borderline"].sentence


def test_an_economy_between_the_limits_is_about_right(quick):
    right = ask(plain(4 * PRICE, fuel=5), 70, 1, demand=Demand(5))
    assert right.report.answer.startswith("The economy is about right: this pack meets 80%")
    assert found(right)["balance"].verdict == "sound"


def test_the_built_in_pack_is_played_once_and_too_few_campaigns_say_only_that():
    runner = Runner()
    few = ask(BUILT_IN, 3, 1, runner)
    assert (runner.games, list(found(few))) == (3, ["too-few-games"])
    assert few.report.answer.startswith("There are too few campaigns to tell: the built-in pack")
    ask(BUILT_IN, 3, 1, runner, settings=("start.income=7",))
    assert runner.games == 3 + 6


def test_a_stop_leaves_out_the_built_in_pack():
    class Stopping(Runner):
        def tally(self, *batch):
            tally = super().tally(*batch)
            self.stop()
            return tally

    runner = Stopping()
    report = ask(plain(PRICE), runner=runner).report
    assert "built-in" not in report.answer
    assert "Too little of the built-in pack was played" in report.method
    assert ask(plain(PRICE), runner=runner) is None


def test_a_campaign_is_asked_for_what_its_gm_has_filed(quick):
    raids = ["request 1 codes: Raid"] * 3
    slip = "request 99 fuel: Slip", "drop 4"
    brief = brief_on(running([*raids, *slip], [*raids, *(f"drop {n}" for n in (1, 2, 3))]))
    assert [request.items for request, _ in filed(brief)] == [{"codes": 1}] * 6
    assert [r.items for r, _ in filed(brief_on(running(raids, raids), demand=Demand(1)))] == [
        {"codes": 1}
    ] * 2

    unmet = Balance(brief, 20).answer(Runner())
    assert unmet.report.answer.endswith(
        "this campaign meets 0% of the other commands' requests, "
        "where the built-in pack meets 100%."
    )
    assert unmet.results["rounds"] == [3, 4]
    assert found(unmet)["unmet-not-on-sale"].subjects == ("Codes",)
    for words in "(3 on average)", "one of the 6 that", "that stand now count too":
        assert words in unmet.report.method


def test_a_campaign_with_few_requests_gets_the_usual_demand_and_is_told_so(quick):
    method = Balance(brief_on(running(["request 1 fuel: Raid"])), 1).answer(Runner()).report.method
    assert "too few requests to go by. The lab supposes that each round brings 3 requests" in method


def test_after_a_deal_both_packs_are_judged_from_the_next_round(quick):
    results = Balance(brief_on(played(running(), "deal")), 1).answer(Runner()).results
    assert results["rounds"] == [1, 2]
    for own in results, results["built_in"]:
        assert [share is None for share in own["by_round"]] == [True, False]


def test_a_campaign_whose_last_deal_is_past_has_nothing_to_judge(quick):
    nothing = Balance(brief_on(campaign("deal"), rounds=1), 1).answer(Runner())
    assert nothing.report.answer.startswith("No request falls in the rounds that are left")
    assert nothing.results["requests_met"] is None


def test_no_request_is_filed_while_the_most_stand():
    game = campaign(*["request 1000 credits: Fleet"] * 30)
    brief = brief_on(game, rounds=3, demand=Demand(1, 1))
    assert [state.round for _, state in filed(brief)] == [3]


def test_every_row_has_the_share_only_if_there_is_a_demand():
    rows = [study(Brief(pack_with(), rounds=1, demand=d)).play(0).row for d in (None, Demand())]
    assert [MET in row for row in rows] == [False, True]


@pytest.mark.slow
def test_the_usual_demand_tells_the_built_in_packs_incomes_apart():
    def met(income, games):
        brief = Brief(BUILT_IN, demand=Demand(), settings=(f"start.income={income}",))
        return Tally(map(RequestRows(study(brief), 1), range(games))).share(MET).value

    assert met(1, 12) < 0.6 < met(6, 12) < 0.8 < 0.9 < met(60, 2)


@pytest.mark.slow
def test_the_command_answers(tmp_path):
    flags = "--games", 2, "--rounds", 1, "--jobs", 1, "--report", tmp_path / "economy.html"
    results = answer("balance", "talathen", *flags, "--requests", 1, "--request-cards", 1)[
        "results"
    ]
    assert (results["verdict"], results["rounds"]) == ("too few campaigns to tell", [1])
    assert "brings 1 request," in (tmp_path / "economy.html").read_text("utf-8")
    assert "Only Talathen has requests" in haulage("balance", "logistico").stderr
