"""Break-even prices, of cards whose price follows from the rules.

In the market here every credit buys a Rope, which is worth 2. A campaign has three rounds, so a
card that is bought in one of them sees two more deals, one or none: one on average.
"""

import pickle
from dataclasses import replace
from math import inf
from random import Random

import pytest

from haulage.bots.talathen.appraisal import Appraisal
from haulage.core.refusal import Refusal
from haulage.lab.dials import with_settings
from haulage.lab.intervals import Estimate
from haulage.lab.page import whole_page
from haulage.lab.runner import Runner
from haulage.lab.study import Brief
from haulage.lab.talathen.prices import reruns
from haulage.lab.talathen.prices.break_even import BreakEven, Worth, corrected
from haulage.lab.talathen.prices.question import Prices
from haulage.talathen.campaign import Campaign, load_pack
from haulage.talathen.pack import Pack
from tests.cli.running import answer, haulage
from tests.talathen.campaigns import card, does, extra

ROPE = card("Rope", worth=2, copies=60)


def immediate(name, cost, **effect):
    return extra(name, "immediate", cost=cost, effect=effect)


WINDFALL = immediate("Windfall", 2, credits=7)
MINE = immediate("Mine", 3, income=3)
CARDS = [
    WINDFALL,
    MINE,
    immediate("Trinket", 5),
    immediate("Fine", 0, does=["treasury by -3"]),
    immediate("Coil", 2, cards={"Rope": 2}),
    immediate("Rumour", 9, gm="The GM tells a secret."),
    immediate("Favour", 1, credits=6, gm="The lender asks for a service."),
    extra("Medal", "immediate", "counter of Glory by +1", cost=9),
    card("Cannon", cost=2, worth=20, copies=0),
    card("Crate", cost=6, copies=0),
    immediate("Dear Mine", 5, income=3),
    immediate("Folly", 20, income=3),
    extra("Rent", "contract", cost=2, term=1, effect={"credits": 3}),
    extra("Licence", "asset", "income by +1", cost=2, upkeep={"credits": 4}, term=2),
    extra("Storm", "event", "treasury by -1"),
]


def market(*more, income=6, **parts):
    sale = {"cards": [ROPE, *more], "local": {"common": 24}, "start": {"income": income}}
    return Pack.read({"despair": [{"name": "Away", "fate": "escaped"}]} | sale | parts)


def ask(pack, *names, games=20, rounds=3, **brief):
    return Prices(Brief(pack, rounds=rounds, **brief), games, names).answer(Runner())


def by_name(found):
    return {each["name"]: each for each in found.results["cards"]}


def price_of(found, name=None):
    return (by_name(found)[name] if name else found.results["cards"][0])["fair"]


def named(found, kind):
    return [name for f in found.report.findings if f.kind == kind for name in f.subjects]


@pytest.fixture(scope="module")
def everything():
    return ask(market(*CARDS), games=40)


@pytest.mark.parametrize(
    ("name", "fair", "verdict"),
    [
        ("Windfall", 7, "bargain"),
        ("Trinket", 0, "dud"),
        ("Fine", -3, "dud"),
        ("Rope", 1, "fair"),
        ("Coil", 2, "fair"),
        ("Cannon", 10, "bargain"),
        ("Mine", 3, "fair"),
        ("Dear Mine", 3, "dear"),  # In the first round it brings 6.
        ("Folly", 3, "dud"),
        ("Rent", 2, "fair"),
        ("Licence", -2, "dud"),
        ("Rumour", 0, "unjudged"),
        ("Medal", 0, "unjudged"),
        ("Favour", 6, "bargain"),
        ("Crate", 3, "no-worth"),
    ],
)
def test_a_card_breaks_even_at_what_it_brings(everything, name, fair, verdict):
    found = by_name(everything)[name]
    low, high = found["interval"]
    assert (found["fair"], found["verdict"]) == (pytest.approx(fair, abs=0.2), verdict)
    assert low <= fair <= high < low + 2


def test_the_answer_names_the_bargains_and_the_duds_from_the_furthest_out(everything):
    assert everything.report.answer == (
        "The lab looked at 15 cards: Cannon, Windfall and Favour are bargains, and "
        "Folly, Trinket, Licence and "
        "1 more are duds, but 1 card cannot be priced without a Worth."
    )
    assert named(everything, "duds") == ["Folly", "Trinket", "Licence", "Fine"]
    assert named(everything, "bargains") == ["Cannon", "Windfall", "Favour"]
    assert named(everything, "unjudged") == ["Rumour", "Favour", "Medal"]
    assert set(named(everything, "timing")) == {"Mine", "Dear Mine", "Folly", "Rent", "Licence"}
    assert everything.report.proposal is None
    assert "Storm" not in by_name(everything)
    page = whole_page(everything.report, "")
    assert "What the lab cannot value of Favour may be a real price." in page
    assert "Even for nothing, it does not pay to take Licence and Fine." in page


def test_the_notes_name_what_a_price_leaves_out(everything):
    notes = {name: each["note"] for name, each in by_name(everything).items()}
    assert "cannot value its free text." in notes["Rumour"]
    assert "cannot value counters." in notes["Medal"]
    assert "states no Worth" in notes["Crate"]
    assert (notes["Rope"], notes["Mine"]) == ("", "It has no copies, so it is never dealt.")


@pytest.mark.parametrize(
    ("name", "words", "cost"),
    [
        ("windFALL", "Windfall breaks even at 7 credits, so at its cost of 2 it is a bargain.", 7),
        ("Trinket", "Trinket breaks even at 0 credits, so at its cost of 5 it is a dud.", 0),
        ("Fine", "at −3 credits, so it is a dud that is not worth taking even for nothing.", None),
        ("Mine", "to its cost of 3. Its price goes from 6.0 in round 1 to 0.0 in round 3.", None),
        ("Dear", "below its cost of 5, though it may repay that early in a campaign.", 3),
        ("Rumour", "at 0 credits, as far as it can be valued. The lab cannot value its free", None),
        ("Favour", "at 6 credits, so at its cost of 1 it may be a bargain.", None),
        ("Crate", "Crate has no price to find until you give it a Worth", None),
    ],
)
def test_one_card_gets_a_sentence_and_the_offer_of_its_price(name, words, cost):
    found = ask(pack := market(*CARDS), name)
    assert words in found.report.answer
    assert bool(found.report.proposal) == (cost is not None)
    if proposal := found.report.proposal:
        costs = {each.name: each.cost for each in with_settings(pack, *proposal.settings).cards}
        assert costs[found.results["cards"][0]["name"]] == cost


def test_the_offer_works_whatever_signs_a_name_has():
    pack = market(WINDFALL | {"name": "Mk. 2, x=*{0}"})
    found = ask(pack, "Mk. 2, x=*{0}", games=1)
    assert with_settings(pack, *found.report.proposal.settings).cards[1].cost == 7


def test_a_price_does_not_follow_the_cost(everything):
    fair = [price_of(everything, name) for name in ("Mine", "Dear Mine", "Folly")]
    assert fair == pytest.approx([fair[0]] * 3, abs=0.01)


@pytest.mark.parametrize("factor", [0, 5])
def test_reruns_overrule_an_adviser_that_is_far_out(monkeypatch, factor):
    class Mistaken(Appraisal):
        def offer(self, key, market):
            offer = super().offer(key, market)
            return offer._replace(worth=offer.worth * factor)

    monkeypatch.setattr(reruns, "Appraisal", Mistaken)
    assert price_of(ask(market(MINE), "Mine")) == pytest.approx(3, abs=0.3)


def test_an_interval_covers_the_advisers_error_as_well_as_luck():
    chance = Random(1)
    for luck in (0.3, 1, 5):
        misses = 0
        for _ in range(2000):
            found = corrected(Worth(0, 1), Worth(chance.gauss(true := chance.gauss(), luck), luck))
            misses += abs(found.value - true) > 1.96 * found.error
        assert 0.025 < misses / 2000 < 0.08
    assert corrected(Worth(4, 1), Worth(9, inf)) == (4, 1)


def test_early_supply_lowers_the_price_of_what_comes_later():
    """The rounds count 4, 2 and 1, so the income brings 9, 3 or 0 against a credit's 4, 2 or 1."""
    found = ask(market(MINE), "Mine", "Rope", early=4)
    assert [price_of(found, "Mine"), price_of(found, "Rope")] == pytest.approx([12 / 7, 1], abs=0.1)


def test_goods_are_worth_fewer_credits_while_a_credit_can_still_be_put_to_work():
    """A credit buys a Seed, which brings 3 credits in the next round."""
    seed = card("Seed", copies=400, kind="contract", term=1, effect={"credits": 3})
    cards = [card("Fuel", "basic", worth=2), seed, card("Gem", worth=36, copies=0)]
    start = {"income": 5, "manufacturing": {"Fuel": 40}}
    found = ask(market(cards=cards, start=start), "Gem", rounds=2)
    gem = by_name(found)["Gem"]
    assert [gem["early"], gem["fair"], gem["late"]] == pytest.approx([6, 9, 18], rel=0.05)
    assert "since a credit that is kept early brings more" in found.report.answer


def test_goods_that_are_like_the_others_keep_their_cost_and_the_odd_ones_are_listed_first():
    """A credit buys a Rope, so goods that are worth only their cost break even at half of it."""
    tools = [card(f"Tool {n}", cost=n, worth=n, copies=0) for n in (4, 6, 8, 10, 12)]
    odd = card("Junk", cost=8, worth=2, copies=0), card("Gem", cost=2, worth=12, copies=0)
    found = ask(pack := market(*tools, *odd), rounds=1)
    [table] = found.report.printed_tables
    assert [(row[0], *row[-2:]) for row in table.rows] == [
        ("Gem", "bargain", "6"),
        ("Junk", "dud", "1"),
        ("Rope", "fair", ""),
        *((f"Tool {n}", "ordinary", "") for n in (12, 10, 8, 6, 4)),
    ]
    one = ask(pack, "Tool 8", rounds=1).report
    assert "but keep its cost of 8, which is in line with this pack's other goods." in one.answer
    assert one.proposal is None

    bargains, duds = found.report.findings
    assert (bargains.tried, duds.tried) == ("Try a cost of 6 for Gem.", "Try a cost of 1 for Junk.")
    mended = ask(pack, "Gem", "Junk", settings=bargains.remedy.settings + duds.remedy.settings)
    assert [each["verdict"] for each in mended.results["cards"]] == ["fair", "fair"]


@pytest.mark.parametrize(("reach", "verdict"), [(0.5, "fair"), (3, "unsure")])
def test_a_cost_is_called_fair_only_on_a_narrow_interval(monkeypatch, reach, verdict):
    monkeypatch.setattr(BreakEven, "price", lambda *_, **__: Estimate(3, 3 - reach, 3 + reach, 20))
    assert by_name(ask(market(MINE), "Mine", rounds=1))["Mine"]["verdict"] == verdict


def test_a_price_that_no_campaign_could_change_does_not_wait_for_many():
    games = [Prices(Brief(market(*CARDS)), 500, [n]).games for n in ("Windfall", "Crate", "Rope")]
    assert games == [20, 20, 500]


@pytest.mark.parametrize(
    "terms",
    [
        {"term": 5, "asks": {"credits": 9}, "otherwise": does("income to 0")},
        {"term": 3, "upkeep": {"credits": 3}},
    ],
)
def test_a_loan_is_charged_a_debt_that_outlasts_the_campaign(terms):
    loan = card("Loan", cost=0, copies=0, kind="contract", signing={"credits": 6}, **terms)
    found = ask(market(loan), "Loan")
    assert price_of(found) == pytest.approx(6 - 9, abs=0.3)
    assert "A debt that outlasts the campaign is counted as paid." in found.report.answer


def test_a_card_is_priced_without_the_asset_that_it_requires():
    permit, shaft = (
        extra("Permit", "asset", "income by +3"),
        extra("Shaft", "asset", "income by +6"),
    )
    pack = market(permit, shaft | {"requires": ["Permit"]}, WINDFALL | {"requires": ["Shaft"]})
    found = ask(pack, "Permit", "Shaft", "Windfall")
    fair = [each["fair"] for each in found.results["cards"]]
    assert fair == pytest.approx([3, 6, 7], abs=0.5)  # What is never dealt is never unlocked.
    assert "It requires Permit, which its price leaves aside." in by_name(found)["Shaft"]["note"]


def test_a_card_is_priced_with_its_best_target_and_has_no_price_with_none():
    resources = card("Fuel", "basic", worth=8), card("Dust", "basic", worth=2)
    plant = extra("Plant", "immediate", "manufacturing of chosen by +1")
    pack = market(*resources, plant, extra("Bay", "immediate", "hold of chosen by +1"))
    found = ask(pack, "Plant", "Bay")
    assert price_of(found, "Plant") == pytest.approx((8 - 2) / 2, abs=0.3)
    bay = by_name(found)["Bay"]
    assert (bay["fair"], bay["interval"], bay["verdict"]) == (0, [0, 0], "unpriced")
    assert found.report.answer.endswith("but 1 card could not be tried.")
    assert "has no price" in ask(pack, "Bay", games=1).report.answer


def test_a_card_is_no_dud_where_the_goods_state_no_worth():
    rope, coil = card("Rope", copies=60), immediate("Coil", 9, cards={"Rope": 2})
    hull = immediate("Hull", 9, ship={"name": "Hawk", "hold": 2})
    found = ask(market(cards=[rope, coil, hull, WINDFALL]))
    assert (named(found, "duds"), named(found, "unjudged")) == ([], ["Coil", "Hull"])
    assert "cannot value Rope, for want of a Worth" in by_name(found)["Coil"]["note"]
    assert "until you give each a Worth" in ask(market(cards=[rope, card("Tar")])).report.answer


def test_with_credits_to_spare_only_what_the_rules_fix_is_judged():
    found = ask(pack := market(WINDFALL, MINE, income=60, local={"common": 2}))
    assert (named(found, "bargains"), named(found, "idle-credits")) == (
        ["Windfall"],
        ["Rope", "Mine"],
    )
    one = ask(pack, "Rope").report
    assert "more credits than it can spend" in one.answer
    assert one.proposal is None


def test_a_few_campaigns_price_every_card_and_judge_only_what_the_rules_fix():
    found = ask(market(*CARDS), games=1)
    assert price_of(found, "Folly") == pytest.approx(3)
    assert (named(found, "bargains"), named(found, "duds")) == (
        ["Windfall", "Favour"],
        ["Trinket", "Fine"],
    )
    assert "9 prices can only be estimated, since 1 campaign is too few" in found.report.answer
    assert ask(market(*CARDS), "Folly", games=19).report.proposal is None


def test_one_campaign_prices_the_whole_built_in_pack():
    for each in ask(load_pack(), games=1, rounds=2).results["cards"]:
        assert each["interval"][0] <= each["fair"] <= each["interval"][1]
        assert -5 < each["fair"] < 12


@pytest.mark.parametrize("games", [1, 2])
def test_each_card_of_a_large_pack_gets_a_price_however_few_the_campaigns(games):
    pack = market(*(MINE | {"name": f"Mine {n}"} for n in range(150)))
    _, *mines = ask(pack, games=games).results["cards"]
    assert [each["fair"] for each in mines] == pytest.approx([3] * 150, abs=0.2)


@pytest.mark.parametrize(
    ("orders", "rounds"), [(1, [1, 2, 3]), (3, [1, 2, 3]), (4, [2, 3]), (7, [2, 3])]
)
def test_a_running_campaign_is_priced_in_the_purchases_that_are_left(orders, rounds):
    campaign = Campaign(pack := market(MINE), pack.start, 1)
    for order in ["deal", *["next"] * 5, "deal"][:orders]:
        campaign.play(order)
    found = ask(pack, "Mine", record=campaign.record(), settings=("Mine.cost=8",))
    assert found.results["rounds"] == rounds
    assert price_of(found) == pytest.approx(3 * (len(rounds) - 1) / 2, abs=0.2)
    assert found.results["cards"][0]["cost"] == 8


def test_with_one_round_left_an_income_is_worth_nothing():
    found = ask(market(MINE), "Mine", rounds=1)
    assert (price_of(found), by_name(found)["Mine"]["verdict"]) == (0, "dud")


def test_what_cannot_be_priced_is_refused_before_any_game():
    brief = Brief(pack := market(*CARDS))
    campaign = Campaign(pack, pack.start, 1)
    for order in ("deal", "next", "next", "close"):
        campaign.play(order)
    for refused, names, words in (
        (brief, ["Storm"], "Storm is an event, which nobody buys"),
        (brief, ["Windfal"], 'no card "Windfal". Did you mean "windfall"?'),
        (replace(brief, bots=("adviser", "spender")), [], "one policy at a time"),
        (replace(brief, record=campaign.record(), rounds=1), [], "purchases of round 1 are over"),
    ):
        with pytest.raises(Refusal, match=words):
            Prices(refused, 1, names)


def test_a_worker_gets_the_same_row_and_a_stop_gives_no_answer():
    question = Prices(Brief(load_pack(), rounds=2), 5, ["Front Company", "Slicer's Kit"])
    rows = [question.reruns(number) for number in (0, 1)]
    assert pickle.loads(pickle.dumps(question.reruns))(1) == rows[1] != rows[0]
    runner = Runner()
    runner.stop()
    assert question.answer(runner) is None


def test_the_command_prints_prices_and_writes_its_files(tmp_path):
    page, sheet = tmp_path / "prices.html", tmp_path / "raw.csv"
    flags = "--games", 2, "--rounds", 2, "--jobs", 1, "--set", "Alliance Grant.effect.credits=7"
    cards = "--card", "alliance grant", "--card", "Mining"
    found = answer("price", "talathen", *flags, *cards, "--report", page, "--csv", sheet)
    grant, stake = found["cards"]
    assert found["cards"] == found["results"]["cards"]
    assert [grant[key] for key in ("cost", "fair", "interval")] == [2, 7, [7, 7]]
    assert stake["name"] == "Mining Stake"
    assert "Alliance Grant is a bargain" in page.read_text("utf-8")
    assert len(sheet.read_text("utf-8").splitlines()) == 1 + 2
    assert "Breaks even at" in haulage("price", "talathen", *flags, *cards).stdout
    assert haulage("price", "logistico").stderr == "Only Talathen has cards to price.\n"


def test_the_command_saves_the_campaigns_that_simulate_would(tmp_path):
    flags = "talathen", "--games", 2, "--rounds", 1, "--jobs", 1, "--records"
    answer("price", *flags, tmp_path / "all", "--card", "Ion Cannon")
    answer("price", *flags, tmp_path / "one", "--only", 1)
    answer("simulate", *flags, tmp_path / "usual", "--only", 1)
    records = {path.read_bytes() for path in tmp_path.glob("*/talathen-0-00001.json")}
    assert (len(records), len(list(tmp_path.glob("*/*.json")))) == (1, 2 + 1 + 1)
