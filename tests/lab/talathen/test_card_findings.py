"""Each finding on cards names the cause that was planted, and its remedy mends it."""

from dataclasses import dataclass
from functools import cached_property

import pytest

from haulage.lab.dials import with_settings
from haulage.lab.playtest import Playtest
from haulage.lab.runner import Runner
from haulage.lab.study import Brief
from haulage.lab.talathen.findings import cards
from haulage.lab.talathen.study import Campaigns, study
from haulage.talathen.campaign import Campaign, from_record, load_pack
from tests.lab.talathen.playtests import SOUND, pack_with, playtest, report_of
from tests.talathen.campaigns import card, character

SURE = 80  # campaigns. If 61 offer a card in vain, that puts the share that is bought under 6%
FUEL = card("Fuel", "basic", 1, worth=3)
BULK = card("Fuel", "basic", 2, worth=6)
PLAIN_FUEL = card("Fuel", "basic", 1)


@pytest.fixture(autouse=True)
def only_cards(monkeypatch):
    """No time goes on the remedies for other faults."""
    monkeypatch.setattr("haulage.lab.talathen.findings.report.TOPICS", (cards,))


def shop(*more, fuel=FUEL, income=6, boxes=None, **start):
    """No dice: Fuel gives a worth of 3 for each credit, and all rebel cards are on sale."""
    boxes = sum(c["deck"] == "rebel" for c in more) if boxes is None else boxes
    crew = {"posts": {}, "ships": [], "characters": [], "manufacturing": {"Fuel": 99}}
    start = crew | {"income": income} | start
    return pack_with(cards=[fuel, *more], local={"rebel": boxes}, worlds=[], start=start)


def abroad(*more, hold):
    """Rebel cards are sold only on Varn, which a run always reaches."""
    world = {"name": "Varn", "risk": "low", "boxes": {"rebel": len(more)}}
    start = {
        "posts": {},
        "manufacturing": {"Fuel": 2},
        "characters": [character("Kel", None, smuggling="yyyy")],
        "ships": [{"name": "Hawk", "hold": hold}],
    }
    rules = {"risk": {"low": 0}}
    return pack_with(cards=[FUEL, *more], local={}, worlds=[world], rules=rules, start=start)


def odd(cost=1, kind="goods", name="Odd", **more):
    return card(name, "rebel", cost, kind=kind, **more)


@dataclass(frozen=True)
class Alike:
    """Campaigns without dice, which all go as the first does. Remedies are played in full."""

    campaigns: Campaigns

    @cached_property
    def first(self):
        return self.campaigns.play(0)

    def play(self, _):
        return self.first

    def __getattr__(self, name):
        return getattr(self.campaigns, name)


def found(pack, games=SURE, rounds=1, **brief):
    brief = Brief(pack, rounds=rounds, **brief)
    played = study(brief) if pack.worlds else Alike(study(brief))
    return Playtest("talathen", brief, played, games).answer(Runner()).report.findings


def about(findings, name="Odd"):
    [finding] = [f for f in findings if name in f.subjects and f.kind != "always-bought"]
    return finding


def of_kind(findings, kind):
    return [finding for finding in findings if finding.kind == kind]


PERMIT = card("Permit", "illicit", 0, kind="asset", copies=0)
GEMS = card("Gems", copies=0, worth=9)
FAULTS = {
    "it costs 5 and is worth only 4": shop(odd(5, worth=4)),
    "it costs 2 and is worth 0": shop(odd(2, worth=0)),
    "it costs 50, and the command never has more than 6 to spend": shop(odd(50, worth=900)),
    "it costs 4 and states no worth, so it counts only 4, while Fuel costs 1 and is worth 3": shop(
        odd(4)
    ),
    "it costs 4 and is worth 7, and better bargains take the credits first: Fuel costs 1 and is "
    "worth 3": shop(odd(4, worth=7)),
    "it costs 6, and at the start what it brings is worth about 3 credits": shop(
        odd(6, "immediate", effect={"credits": 3})
    ),
    "it would do the command no good, even for free": shop(
        odd(0, "immediate", effect={"credits": -1})
    ),
    "it requires Permit, which is never for sale": shop(odd(worth=9, requires=["Permit"]), PERMIT),
    "it needs a squadron to act on, and the campaign starts with none": shop(
        odd(1, "immediate", effect={"credits": 2, "does": ["fighters of chosen by +1"]})
    ),
    "it asks for Gems, which is never for sale": shop(
        odd(1, "contract", asks={"cards": {"Gems": 1}}, effect={"credits": 9}), GEMS
    ),
    "it is sold only on worlds, and no ship starts with any room in its hold": abroad(
        odd(worth=9), hold=0
    ),
    "it is sold only on worlds, where better bargains fill the holds": abroad(
        odd(1, worth=8), odd(3, name="Gems", worth=20), hold=1
    ),
}


@pytest.mark.parametrize("because", FAULTS)
def test_a_dead_card_gets_its_own_cause_and_a_remedy_that_works(because):
    finding = about(found(FAULTS[because], rounds=2 if "requires" in because else 1))
    assert (finding.kind, finding.verdict) == ("never-bought", "fault")
    assert finding.sentence == f"Odd is never bought: {because}."
    assert finding.remedy, finding.tried


def test_an_upkeep_that_takes_all_is_named_and_lowered():
    pack = shop(odd(1, "asset", effect={"income": 4}, upkeep={"credits": 5}))
    finding = about(found(pack, rounds=2))
    assert finding.sentence == "Odd is never bought: its upkeep takes all that it brings."
    assert with_settings(pack, *finding.remedy.settings).card["odd"].upkeep.credits < 4


def test_cards_with_one_cause_make_one_finding_whatever_their_names():
    names = ("Mk. 2, gilt", "a=b", "{0} *")
    pack = shop(*(odd(5, name=name, worth=4) for name in names), odd(worth=0))
    dear, worthless = of_kind(found(pack), "never-bought")
    assert (dear.subjects, worthless.subjects) == (names, ("Odd",))
    assert dear.sentence.endswith("are never bought: none is worth more than it costs.")
    mended = with_settings(pack, *dear.remedy.settings)
    assert [each.cost for each in mended.cards if each.name in names] == [1, 1, 1]


NOTES = {
    "Odd is never bought: it needs time to pay, and the playtest has only 2 rounds.": (
        shop(odd(4, "immediate", effect={"income": 1}))
    ),
    "Odd is never bought: it would gain nothing at the start, and seldom its cost of 1 later.": (
        shop(odd(1, "immediate", effect={"does": ["wounded of all to 0"]}))
    ),
    "Odd is never bought: it requires Permit, which the command never buys.": shop(
        odd(worth=9, requires=["Permit"]), odd(50, "asset", "Permit")
    ),
    "Odd is never bought: it gives credits for goods, and the command has credits to spare.": shop(
        odd(1, "contract", asks={"cards": {"Fuel": 2}}, effect={"credits": 5}),
        manufacturing={"Fuel": 2},
        income=60,
    ),
    "Odd is never bought: it asks for Gems, which the adviser does not plan to buy.": shop(
        odd(1, "asset", upkeep={"cards": {"Gems": 1}}, effect={"income": 9}),
        odd(1, name="Gems", worth=4),
    ),
    "The lab cannot judge Odd: it puts no worth on free text.": shop(odd(4, effect={"gm": "Win."})),
    "The lab cannot judge Odd: it puts no worth on counters.": shop(
        odd(1, "immediate", effect={"does": ["counter of Glory by +1"]})
    ),
    "Neither home nor any world that a run got to ever offers Odd.": shop(odd(worth=9), boxes=0),
    "The command never manufactures Odd, so there is none to buy.": shop(
        card("Odd", "basic", 1, worth=9)
    ),
}


@pytest.mark.parametrize("sentence", NOTES)
def test_a_card_that_is_not_to_blame_is_only_noted(sentence):
    finding = about(found(NOTES[sentence], rounds=2))
    assert (finding.sentence, finding.verdict) == (sentence, "note")


def test_no_card_is_named_for_what_another_finding_explains():
    permit, locked = odd(1, "asset", "Permit"), odd(worth=9, requires=["Permit"])
    grounded = with_settings(abroad(permit, locked, hold=2), "start.ships.Hawk.held=yes")
    no_worth = shop(card("Odd", "basic", 1), fuel=PLAIN_FUEL)
    for pack in (grounded, no_worth):
        findings = report_of(pack, played=1, games=SURE, rounds=2).findings
        assert not [each for each in findings if {"Odd", "Permit"} & {*each.subjects}]


def test_free_text_does_not_excuse_a_cost_that_nobody_can_pay():
    assert "never has more than 6" in about(found(shop(odd(50, effect={"gm": "Win."})))).sentence


def test_a_card_that_was_seldom_seen_gets_no_cause_and_no_all_clear():
    findings = found(shop(odd(5, worth=4)), 20)
    assert about(findings).sentence == "More campaigns would tell whether anyone wants Odd."
    assert not of_kind(findings, "cards")
    assert of_kind(found(shop(odd(1, worth=4)), 20), "cards")


def test_with_no_worths_only_a_card_of_plain_money_is_blamed():
    tools = odd(2, "immediate", "Tools", effect={"manufacturing": {"Fuel": 2}})
    pack = shop(tools, odd(6, "immediate", effect={"credits": 3}), fuel=PLAIN_FUEL)
    assert [finding.subjects for finding in of_kind(found(pack), "never-bought")] == [("Odd",)]


@pytest.mark.parametrize(("made", "spare"), [(99, False), (1, True)])
def test_a_card_that_is_always_bought_is_no_bargain_if_credits_are_spare(made, spare):
    pack = shop(odd(worth=9), manufacturing={"Fuel": made})
    [finding] = of_kind(found(pack, 20), "always-bought")
    assert "Odd" in finding.subjects
    assert ("credits to spare" in finding.sentence, "hardly a choice" in finding.sentence) == (
        spare,
        not spare,
    )


@pytest.mark.parametrize("income", [2, 60])
def test_free_money_does_not_depend_on_the_income(income):
    """Fair makes 4 for an outlay of 3, and Odd makes 8 for 1."""
    fair = odd(1, "contract", "Fair", asks={"credits": 2}, effect={"credits": 7})
    pack = shop(fair, odd(1, "immediate", effect={"credits": 9}), income=income, fuel=BULK)
    [finding] = of_kind(found(pack, 20, 2), "free-money")
    assert finding.sentence == "Odd is free money for an outlay of 1."
    assert (finding.verdict, finding.figure.estimate.value) == ("fault", 8)
    assert finding.remedy.settings == ("cards.Odd.effect.credits=3",)


LOAN = {"term": 1, "signing": {"credits": 6}, "asks": {"credits": 7}}


@pytest.mark.parametrize(
    ("free", "income", "words"),
    [
        (odd(50, "immediate", effect={"credits": 90}), 60, "for an outlay of 50."),
        (odd(1, effect={"credits": 9}), 6, "for an outlay of 1."),
        (odd(1, "contract", term=2, effect={"does": ["treasury by +9"]}), 6, "for an outlay of 1."),
        (odd(0, "contract", **LOAN), 2, "a loan that is cheaper to leave unpaid."),
        (odd(0, "contract", **LOAN | {"asks": {"credits": 1}}), 6, "for an outlay of 0."),
    ],
)
def test_free_money_of_each_sort_is_found_and_mended(free, income, words):
    finding = about(found(shop(free, income=income, fuel=BULK), 20, 3))
    assert (finding.kind, finding.verdict) == ("free-money", "fault")
    assert finding.sentence.endswith(words)
    assert finding.remedy, finding.tried


def test_a_lasting_discount_gets_a_shorter_term_where_no_fair_cost_could_be_paid():
    """It saves 4 credits a round, so a fair cost would be more than the income of 10."""
    discount = odd(2, "asset", term=4, effect={"does": ["cost of Fuel by -1"]})
    pack = shop(discount, fuel=BULK, income=10, manufacturing={"Fuel": 4})
    assert about(found(pack, 20, 4)).remedy.settings == ("cards.Odd.term=1",)


def test_a_remedy_that_stops_a_card_being_bought_is_not_offered():
    """Its payment is written twice, so only its cost is tried, and that outgrows the income."""
    pack = shop(odd(1, "immediate", effect={"credits": 20, "does": ["treasury by +9"]}))
    finding = about(found(pack, 20))
    assert finding.remedy is None
    assert finding.tried.endswith("hardly anyone bought it any more.")


def test_a_loan_with_a_penalty_that_can_be_dodged_is_mended():
    pack = shop(odd(0, "contract", otherwise={"credits": -9}, **LOAN), income=4, fuel=BULK)
    finding = about(found(pack, 20, 9))
    assert "cheaper to leave unpaid" in finding.sentence
    assert finding.remedy, finding.tried


@pytest.mark.parametrize(
    ("more", "price"),
    [
        ({"gm": "The lender calls."}, "free text"),
        ({"income": -2}, "other effect"),
        ({"manufacturing": {"Fuel": -1}}, "other effect"),
        ({"does": ["cost of Fuel by +1"]}, "other effect"),
    ],
)
def test_money_with_strings_attached_is_only_noted(more, price):
    findings = found(shop(odd(1, "immediate", effect={"credits": 40} | more)), 20)
    [finding] = of_kind(findings, "free-money")
    assert finding.verdict == "note"
    assert finding.sentence.endswith(f"but the lab has not counted its {price}.")


def test_free_money_in_several_cards_is_one_finding():
    gifts = (odd(1, "immediate", f"Gift {n}", effect={"credits": n}) for n in (8, 20))
    [finding] = of_kind(found(shop(*gifts), 20), "free-money")
    assert finding.sentence == "Gift 20 and Gift 8 are free money."
    assert finding.remedy


def test_free_money_from_a_few_purchases_is_only_suspected():
    campaigns, tally = playtest(shop(odd(1, "immediate", effect={"credits": 9})), 3, rounds=1)
    for _ in range(20):
        tally.add({"worth": 0})
    finding = about(campaigns.report(tally).findings)
    assert finding.sentence == "More campaigns would tell whether Odd is free money."


MORE_BOXES = odd(0, "event", effect={"does": ["common-boxes of local by +3"]})
ENOUGH = "runs dry: it starts with 2 cards for 2 boxes"
DRY = {
    "has no cards, so its boxes stay empty.": [],
    "runs dry: it has only 1 card for 2 boxes.": [card("Rope", worth=9)],
    f"{ENOUGH}, but cards that are held in play are not dealt.": [
        card("Mine", kind="asset", effect={"income": 3}, copies=2)
    ],
    f"{ENOUGH}, but boxes are added in play.": [
        card("Rope", worth=9, copies=2),
        MORE_BOXES,
    ],
}


@pytest.mark.parametrize("words", DRY)
def test_a_dry_deck_gets_its_own_cause_and_a_remedy_that_works(words):
    [finding] = of_kind(
        found(with_settings(shop(*DRY[words]), "local.common=2"), 20, 2), "dry-deck"
    )
    assert (finding.sentence, finding.verdict) == (f"The common deck {words}", "fault")
    assert finding.remedy, finding.tried


def test_an_empty_decks_boxes_are_taken_from_every_world():
    pack = pack_with(worlds=[SOUND["worlds"][0] | {"boxes": {"rebel": 1}}])
    assert about(found(pack, 20), "rebel").remedy.words == "taking away the rebel deck's boxes"


@pytest.mark.parametrize("running", [False, True])
def test_a_new_cost_leaves_an_unstated_worth_as_it_was(running):
    """Six credits buy two Fuel at 3, each of which counts the 1 that it used to cost."""
    pack = shop(fuel=PLAIN_FUEL)
    record = Campaign(pack, pack.start, 1).record() if running else None
    brief = {"record": record, "settings": ("Fuel.cost=3",)}
    played = study(Brief(pack, rounds=1, **brief)).play(0)
    assert played.row["worth"] == 2
    fuel = from_record(played.record()).pack.card["fuel"]
    assert (fuel.cost, fuel.worth) == (3, None)
    assert about(found(pack, 20, **brief), "Fuel").sentence == (
        "Fuel states no worth, so it counts as 1, its cost before the change."
    )


def test_a_remedy_works_on_a_running_campaign():
    pack = shop(odd(5, worth=4))
    assert about(found(pack, record=Campaign(pack, pack.start, 1).record())).remedy


@pytest.mark.slow
def test_a_low_income_makes_no_built_in_card_free_money():
    campaigns, tally = playtest(load_pack(), 20, settings=("start.income=2",))
    assert tally.total(("profit", "gunrunning-deal")) > 0
    free = of_kind(campaigns.report(tally).findings, "free-money")
    assert all(finding.verdict == "note" for finding in free)
