"""The adviser and the measures with changes, on packs whose best play can be reasoned out."""

import pytest

from haulage.bots.talathen.appraisal import Appraisal
from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.valuations import Valuations
from haulage.lab.dials import with_settings
from haulage.lab.study import Brief
from haulage.lab.talathen.study import study
from haulage.talathen.briefing import briefing_of
from haulage.talathen.campaign import Campaign, from_record, load_pack
from haulage.talathen.pack import Pack
from tests.lab.talathen.playtests import SOUND, faults, pack_with, playtest
from tests.lab.varying import varied_packs
from tests.talathen.campaigns import CARDS, PACK, SETUP, card, character

FUEL = card("Fuel", "basic", 2, worth=4)


def special(kind, *does, cost=1, **more):
    return card("Special", "rebel", cost, kind=kind, effect={"does": does}, **more)


def shop(*cards, fuel=FUEL, income=6, **start):
    """No dice: there is always Fuel for a worth of 2 a credit, and the rebel cards are on sale."""
    start = {"posts": {}, "ships": [], "characters": [], "manufacturing": {"Fuel": 20}} | start
    return pack_with(
        cards=[fuel, *cards], local={"rebel": 1}, worlds=[], start=start | {"income": income}
    )


def moves(pack, rounds, policy="adviser"):
    return study(Brief(pack, bots=(policy,), rounds=rounds)).play(0).record()["moves"]


def total(pack, key, rounds, policy="adviser"):
    return playtest(pack, 1, policy, rounds=rounds)[1].total(key)


def appraised(pack, *orders):
    """Special's appraisal in the first of nine rounds."""
    campaign = Campaign(pack, pack.start, 1)
    for order in ("deal", *orders, "next", "next"):
        campaign.play(order)
    brief = briefing_of(list(campaign.steps())[-1].after)
    return Appraisal(brief, Valuations(Objective())).offer("special", "local")


@pytest.mark.parametrize(
    ("does", "plain"),
    [
        ("treasury by +3", {"credits": 3}),
        ("income by +1", {"income": 1}),
        ("manufacturing of Fuel by +2", {"manufacturing": {"Fuel": 2}}),
        ("stockpile of Fuel by +2", {"cards": {"Fuel": 2}}),
        ("fighters of Red by +2", {"fighters": {"squadron": "Red", "count": 2}}),
    ],
)
@pytest.mark.parametrize(
    "shape",
    [{"kind": "immediate"}, {"kind": "goods"}, {"kind": "contract", "asks": {"credits": 0}}],
)
def test_a_change_is_worth_the_same_as_the_key_that_it_equals(does, plain, shape):
    start = {"squadrons": [{"name": "Red", "fighters": 1}]}
    changed, keyed = (
        appraised(pack_with(card("Special", "rebel", effect=effect, **shape), start=start)).worth
        for effect in ({"does": [does]}, plain)
    )
    assert changed == pytest.approx(keyed)
    assert keyed > 0


@pytest.mark.parametrize(("term", "deals"), [(1, 0), (3, 2), (20, 8), (None, 8)])
def test_an_asset_is_worth_what_it_brings_in_the_rounds_left(term, deals):
    assert appraised(shop(special("asset", "income by +3", term=term))).worth == deals * 3 * 2


def test_a_skipped_round_loses_its_income():
    assert appraised(shop(special("immediate", "round by +1"))).worth == -6 * 2


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("income by +2", "income by -2"),
        ("cost of Rope by -1", "cost of Fuel by +1"),
        ("low-risk by -1", "open of Varn to no"),
        ("smuggling of Kel by +yy", "risk of Varn by +2"),
        ("illicit-boxes of Varn by +2", "held of Hawk to yes"),
        ("mental of Fin by +yy", "mental-difficulty by +2"),
        ("actions-each by +1", "financing-fee by +3"),
        ("support by +bb", "hold of Hawk to 0"),
    ],
)
def test_a_good_asset_has_a_worth_and_a_bad_one_is_a_loss(good, bad):
    gain, loss = (appraised(pack_with(special("asset", does))).worth for does in (good, bad))
    assert gain > 0 > loss


def test_the_adviser_buys_a_good_asset_and_shuns_a_bad_one_that_is_free():
    assert total(shop(special("asset", "income by +2", cost=2)), ("bought", "special"), 3) == 1
    assert total(shop(special("asset", "income by -2", cost=0)), ("bought", "special"), 2) == 0


def test_a_discount_is_bought_first_and_supplies_more_than_if_it_is_ignored(monkeypatch):
    """6 credits buy three Fuel; or the discount and four, and then six a round."""
    pack = shop(special("asset", "cost of basic by -1", cost=2))
    bought = [move for move in moves(pack, 1) if move.startswith("buy")]
    assert [move.split()[1] for move in bought] == ["special", *["fuel"] * 4]
    assert total(pack, "worth", 3) == (4 + 6 + 6) * 4
    assert total(pack, ("profit", "special"), 3) == (4 + 6 + 6) - 2
    monkeypatch.setattr(Appraisal, "_held", lambda *_: 0)
    assert total(pack, "worth", 3) == 3 * 3 * 4


def test_a_card_without_a_stated_worth_keeps_its_worth_when_it_is_cheaper():
    glut = special("event", "cost of Fuel by -1", term=1)
    assert total(shop(glut, fuel=card("Fuel", "basic", 2)), "worth", 1, "spender") == 6 * 2


CREW = {
    "characters": [character("Fin", None), character("Ann", None), character("Kel", None)],
    "ships": [{"name": "Wreck", "hold": 1, "held": True}, {"name": "Hawk", "hold": 0}],
}
VOID = {"name": "Void", "risk": "high", "boxes": {}}
RICH = SOUND["worlds"][0] | {"risk": "high"}


@pytest.mark.parametrize(
    ("does", "chosen"),
    [
        ("hold of chosen by +2", "hawk"),
        ("risk of chosen by -1", "varn"),
        ("mental of chosen by +y", "ann"),
    ],
)
def test_the_adviser_chooses_the_target_that_gains_most(does, chosen):
    """Only one ship flies, only one world has cards, and only an officer makes mental rolls."""
    start = CREW | {"posts": {"finances": "Ann"}}
    if chosen != "hawk":
        start["ships"] = SOUND["start"]["ships"]
    pack = pack_with(special("asset", does), start=start, worlds=[VOID, RICH])
    assert appraised(pack).chosen == (chosen,)


def test_the_chief_of_staff_heals_the_wounded_pilot():
    pack = pack_with(special("goods", "wounded of chosen to 0"))
    campaign = Campaign(pack, pack.start, 1)
    campaign.play("adjust wounded of Kel to 3: shot")
    campaign.play("adjust handed of Special to 1: found")
    played = study(Brief(pack, rounds=3, record=campaign.record())).play(0).record()["moves"]
    assert played[2].startswith("spend 1 special choosing kel")


def loan(*penalty, term=1, asks=8):
    effects = {"signing": {"credits": 6}, "otherwise": {"does": penalty}}
    return card(
        "Special", "rebel", 0, kind="contract", term=term, asks={"credits": asks}, **effects
    )


def repaid_in(pack):
    """The rounds in which a loan that the GM signs in round 1 is repaid. No more are on sale."""
    pack = with_settings(pack, "local.rebel=0")
    campaign = Campaign(pack, pack.start, 1)
    campaign.play("deal")
    campaign.play("sign Special: in need")
    played = from_record(study(Brief(pack, record=campaign.record())).play(0).record())
    steps = zip(played.moves, played.steps(), strict=True)
    return [step.after.round for move, step in steps if move.startswith("fulfil")]


def test_a_loan_is_repaid_at_the_last_moment_and_only_if_that_is_cheaper():
    assert repaid_in(shop(loan("income by -2", term=2), income=8)) == [3]  # It would lose 12.
    assert repaid_in(shop(loan("income by -1", term=2), income=8)) == []  # It loses 6.


def test_the_adviser_saves_for_a_debt_that_its_income_does_not_cover():
    assert repaid_in(shop(loan("income by -4"), income=4)) == [2]


def test_a_dear_loan_is_shunned_and_one_whose_penalty_can_be_dodged_is_free_money():
    assert appraised(shop(loan("income by -5"))).worth < 0
    assert ("free-money", "Special") in faults(
        shop(loan("treasury by -9", asks=7), income=4), 20, 9
    )


@pytest.mark.parametrize(
    "terms",
    [
        {"asks": {"credits": 9}, "otherwise": {"does": ["income to 0"]}},
        {"otherwise": {"credits": -9}},
        {"effect": {"does": ["treasury by -3"]}},
        {"upkeep": {"credits": 3}},
    ],
)
def test_a_loan_of_9_to_repay_is_taken_by_its_terms_though_it_outlasts_the_campaign(terms):
    def profit(lent):
        lending = card("Special", "rebel", 0, kind="contract", term=3, signing={"credits": lent})
        tally = playtest(shop(lending | terms), 1, rounds=2)[1]
        return tally.total(("profit", "special")) if tally.total(("bought", "special")) else None

    assert [profit(6), profit(12)] == [None, 12 - 9]


def test_income_is_measured_as_it_is_in_force():
    pack = shop(special("asset", "income by +2", cost=0))
    assert [total(pack, key, 2) for key in (("income", 1), "final income")] == [8, 8]


def test_what_a_change_gives_the_chief_of_staff_is_supplied():
    assert total(shop(special("event", "handed of Fuel by +2"), income=0), "worth", 3) == 3 * 2 * 4


def test_skipped_rounds_supply_nothing_and_keep_the_books():
    """Each deal skips a round, so the deals of rounds 1 and 3 are spent in 2 and 4."""
    campaigns, tally = playtest(shop(special("event", "round by +1")), 1, rounds=4)
    results = campaigns.results(tally)
    assert (results["mean_supply"], results["mean_income"]) == ([0, 12, 0, 12], [6] * 4)


def findings_on(pack, name):
    campaigns, tally = playtest(pack, 70, rounds=1)
    return {each.kind for each in campaigns.report(tally).findings if name in each.subjects}


def test_an_event_is_counted_and_not_called_dead():
    pack = shop(special("event", "treasury by +9"))
    assert total(pack, ("turned up", "special"), 3) == 3
    assert findings_on(pack, "Special") == set()


@pytest.mark.parametrize(
    ("does", "kind"),
    [("counter of Glory by +1", "unjudged"), ("income by -1", "never-bought")],
)
def test_a_card_that_cannot_be_valued_is_not_called_dead(does, kind):
    assert findings_on(shop(special("immediate", does)), "Special") == {kind}


def test_a_closed_world_is_not_called_dead():
    assert ("dead-world", "Void") not in faults(pack_with(worlds=[VOID | {"open": False}]), 70, 1)


def test_the_size_of_a_change_can_be_varied_or_the_change_replaced():
    pack = shop(special("asset", "income by +2"))
    varied = varied_packs(pack, "Special.effect.does.0=-1,+1,3..4,cost of Fuel to 1")
    assert [str(each.card["special"].effect.does[0]) for _, each in varied] == [
        *(f"income by {size}" for size in ("-1", "+3", "+3", "+4")),
        "cost of Fuel to 1",
    ]
    assert with_settings(pack, "Special.term=2").card["special"].term == 2
    assert not with_settings(pack_with(), "Varn.open").world["varn"].open


def test_a_running_campaign_is_played_on_with_its_assets_and_talents():
    pack = shop(special("asset", "cost of Fuel by -1", cost=50), characters=[character("Al", None)])
    campaign = Campaign(pack, pack.start, 1)
    campaign.play("sign Special: a gift")
    campaign.play('adjust talents of Al to "income by +1": thrift')
    row = study(Brief(pack, rounds=2, record=campaign.record())).play(0).row
    assert (row["worth"], row["final income"]) == (2 * 7 * 4, 7)


@pytest.mark.slow
def test_no_built_in_card_with_changes_is_dead_or_broken():
    pack = load_pack()
    campaigns, tally = playtest(pack, 25, seed=1)
    changing = [c for c in pack.cards if any(effect.does for effect in c.effects.values())]
    named = {
        (each.kind, card.name)
        for each in campaigns.report(tally).findings
        for card in changing
        if card.name in each.subjects and each.kind not in ("always-bought", "seldom-seen")
    }
    assert not named
    # So short a playtest sees some too seldom for a finding, and those must not be dead either.
    never_bought = {card.key for card in changing if not tally.total(("bought", card.key))}
    assert never_bought <= pack.events
    assert all(tally.total(("turned up", key)) for key in pack.events)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("mental of finances by +g", "mental of finances by -g"),
        ("actions of finances by +1", "actions of finances to 0"),
        ("income by +50%", "income by -50%"),
        ("weight of Captured to 0", "weight of Captured by +9"),
    ],
)
def test_posts_percentages_and_weights_are_valued_by_their_direction(better, worse):
    die = [{"name": "Away", "fate": "escaped"}, {"name": "Captured", "fate": "captured"}]
    packs = (pack_with(special("asset", each), despair=die) for each in (better, worse))
    gain, loss = (appraised(pack).worth for pack in packs)
    assert gain > 0 > loss


@pytest.mark.parametrize("kind", ["asset", "contract"])
def test_an_upkeep_is_taken_off_a_cards_worth(kind):
    change = "income by +2" if kind == "asset" else "treasury by +2"
    cheap, dear = (shop(special(kind, change, upkeep={"credits": n})) for n in (1, 3))
    assert appraised(cheap).worth == pytest.approx(-appraised(dear).worth)
    assert appraised(cheap).worth > 0


def test_the_adviser_keeps_back_the_goods_for_an_upkeep():
    pack = shop(special("asset", "income by +9", upkeep={"cards": {"Fuel": 1}}))
    assert total(pack, ("bought", "special"), 5) == 1  # Unpaid, it would be on sale again.


def test_the_adviser_buys_an_asset_for_what_it_unlocks():
    mine = card("Mine", "rebel", kind="immediate", effect={"income": 5}, requires=["Special"])
    assert appraised(shop(special("asset"))).worth == 0
    assert appraised(shop(special("asset"), mine)).worth > 0


def test_a_card_is_not_within_reach_without_what_it_requires():
    locked = special("immediate", "income by +5", requires=["Permit"])
    pack = shop(locked, card("Permit", kind="asset", copies=0))
    assert playtest(pack, 1, "adviser", rounds=3)[1].occasions(("bought", "special")) == 0


def test_a_character_is_worth_the_runs_that_they_improve():
    def worth(pool):
        ace = {"character": {"name": "Ace", "mental": "g", "smuggling": pool}}
        cards = [*CARDS, special("immediate") | {"effect": ace}]
        return appraised(Pack.read(PACK | {"cards": cards, "start": SETUP})).worth

    assert worth("yyyyy") > worth("yyg") > worth("g") == pytest.approx(0)
