"""A planted cause is named by one finding and mended by its remedy, and its look-alikes are not."""

from functools import cache

import pytest

from haulage.lab.page import whole_page
from haulage.lab.playtest import Playtest
from haulage.lab.runner import Runner
from haulage.lab.study import Brief
from haulage.lab.talathen.study import study
from haulage.lab.tally import Tally
from haulage.talathen.campaign import from_record, load_pack
from tests.lab.talathen.playtests import SOUND, pack_with, playtest, report_of
from tests.sheets.making import read
from tests.talathen.campaigns import card, character

FUEL, ROPE, GUNS = SOUND["cards"]
[VARN] = SOUND["worlds"]
AT_HOME = {"worlds": [], "cards": [FUEL, ROPE]}
BANK = card("Bank", copies=4, kind="immediate", effect={"income": 5})
OF_THE_CARDS = {"never-bought", "free-money"}


def found(report, kind):
    [finding] = [each for each in report.findings if each.kind == kind]
    return finding


def naming(report, subject):
    [finding] = [f for f in report.findings if subject in f.subjects and f.kind != "last-chance"]
    return finding


def fault_kinds(report):
    return sorted(each.kind for each in report.findings if each.verdict == "fault")


def officer(post, mental="ygg", **start):
    crew = [character("Fin", None, mental=mental), character("Kel", None)]
    return {"characters": crew, "posts": {post: "Fin"}} | start


def void(**parts):
    return [VARN, VARN | {"name": "Void"} | parts]


def worthless(*cards):
    return [each | {"worth": None} for each in cards]


def own_cards(with_worth, price=1):
    """A GM's 25 cards, pasted in place of the built-in ones."""
    rows = ["Name,Deck,Cost,Copies,Worth"]
    for n in range(25):
        deck = "basic" if n < 4 else ("common", "common", "illicit", "rebel")[n % 4]
        cost = price * (1 if n < 4 else 1 + n % 6)
        rows.append(f"Thing {n},{deck},{cost},4,{2 * cost + n % 2 if with_worth else ''}")
    return read("\n".join(rows)).pack


PLANTED = {
    "a fee above the roll": pack_with(rules={"financing_fee": 4}, **AT_HOME),
    "a fee above the treasury": pack_with(rules={"financing_fee": 99}, **AT_HOME),
    "a price above the treasury": pack_with(rules={"investment_fee": 99}, **AT_HOME),
    "a price above the gain": pack_with(
        rules={"investment_fee": 15}, start={"treasury": 30}, **AT_HOME
    ),
    "dear manufacturing": pack_with(
        cards=[FUEL | {"worth": 9}, ROPE],
        worlds=[],
        rules={"manufacturing_price": 99},
        start=officer("manufacturing"),
    ),
    "weak dice": pack_with(start=officer("finances", "g"), **AT_HOME),
    "a hard roll": pack_with(rulings={"mental_difficulty": 5}, **AT_HOME),
    "no worth": pack_with(cards=worthless(FUEL, ROPE), worlds=[], start=officer("manufacturing")),
    "resources without worth": pack_with(
        cards=[*worthless(FUEL), ROPE], worlds=[], start=officer("manufacturing")
    ),
    "poor resources": pack_with(
        cards=[FUEL | {"worth": 1}, ROPE], worlds=[], start=officer("manufacturing")
    ),
    "too much made": pack_with(
        start=officer("manufacturing", manufacturing={"Fuel": 20}), **AT_HOME
    ),
    "no resources": pack_with(cards=[ROPE, GUNS], start=officer("manufacturing", manufacturing={})),
    "a better action": pack_with(start=officer("director", "yyyg"), **AT_HOME),
    "no ship": pack_with(start=officer("director", ships=[])),
    "a held ship": pack_with(start={"ships": [{"name": "Hawk", "hold": 2, "held": True}]}),
    "no pilot": pack_with(start={"characters": [], "posts": {}}),
    "no boxes": pack_with(worlds=void(boxes={})),
    "a closed world": pack_with(worlds=void(open=False)),
    "high risk": pack_with(worlds=void(risk="high"), rules={"risk": {"high": 5}}),
    "poor cards": pack_with(
        card("Junk", "rebel", 3, worth=1, copies=4), worlds=void(boxes={"rebel": 2})
    ),
    "a smaller market": pack_with(
        cards=[FUEL, ROPE, GUNS | {"worth": 12, "copies": 9}],
        worlds=[VARN | {"boxes": {"illicit": 4}}, void(boxes={"illicit": 1})[1]],
    ),
    "one ship": pack_with(
        cards=[FUEL, ROPE, GUNS | {"worth": 12, "copies": 9}],
        worlds=[
            VARN | {"boxes": {"illicit": 4}},
            *(VARN | {"name": name, "boxes": {"illicit": 1}} for name in ("Void", "Waste")),
        ],
    ),
    "a high income": pack_with(start={"income": 60}, **AT_HOME),
    "an income that buys most": pack_with(
        cards=[ROPE | {"cost": 10, "worth": 20}],
        worlds=[],
        start={"income": 41, "manufacturing": {}, "posts": {}},
    ),
    "a large treasury": pack_with(start={"treasury": 900}, **AT_HOME),
    "nothing for sale": pack_with(local={}, start={"manufacturing": {}, "income": 3}, **AT_HOME),
    "one dear card": pack_with(
        cards=[FUEL, ROPE, card("Gold Taps", cost=500)], worlds=[], start={"income": 60}
    ),
    "dear goods": pack_with(cards=[FUEL, ROPE | {"cost": 200, "worth": 400}], worlds=[]),
    "a bank": pack_with(cards=[FUEL, ROPE, BANK], worlds=[]),
    "cheap investment": pack_with(rules={"investment_price": 0, "investment_yield": 9}, **AT_HOME),
    "lasting overtime": pack_with(
        cards=[card(f"Ore {n}", "basic", 0, worth=1) for n in range(9)],
        worlds=[],
        local={},
        rulings={"lasting_overtime": True, "mental_difficulty": 0},
        start=officer("manufacturing", "yyyg", manufacturing={}, income=0),
    ),
}


@cache
def planted(cause):
    return report_of(PLANTED[cause])


def test_a_sound_pack_works():
    report = report_of(pack_with(), played=10)
    assert fault_kinds(report) == []
    assert report.answer.startswith("This economy works: ")


@pytest.mark.parametrize(
    ("cause", "subjects", "verdict", "words"),
    [
        # A pool of ygg raises 1.75 in financing, and takes 2.94 off a price; yyyg nets 2.29.
        (
            "a fee above the roll",
            "finance",
            "fault",
            "fee is 4, and the best officer's roll raises 1.7",
        ),
        ("a fee above the treasury", "finance", "fault", "seldom holds its fee of 99"),
        ("a price above the treasury", "invest", "fault", "about 103, and the treasury usually"),
        ("a price above the gain", "invest", "fault", "about 19, and earns only about 8 in the"),
        ("dear manufacturing", "improve", "fault", "about 195, and the treasury usually"),
        ("weak dice", "finance", "fault", "mental dice of Fin (g) are too weak"),
        ("a hard roll", "finance", "fault", "too hard, at a difficulty of 5"),
        ("no worth", "overtime improve", "fault", "No card states a worth"),
        ("resources without worth", "overtime improve", "fault", "No resource states a worth"),
        ("poor resources", "overtime improve", "fault", "No resource is worth more for its cost"),
        ("too much made", "overtime improve", "fault", "cost 20 a round, more than the income"),
        ("no resources", "overtime improve", "note", "The pack has no basic resources"),
        ("a better action", "overtime", "fault", "% as much from it as from short-term financing"),
        ("a better action", "support", "note", "the pack has no trade worlds"),
        ("no ship", "support Varn", "note", "The command has no ship to fly"),
        ("a held ship", "Varn", "note", "the command has no ship to fly"),
        ("no pilot", "Varn", "note", "nobody is fit to fly"),
        ("no boxes", "Void", "fault", "Void never gets a run: a world with no boxes"),
        ("a closed world", "Void", "note", "nobody can be sent to a closed world"),
        ("high risk", "Void", "fault", "the risk is too high"),
        ("poor cards", "Void", "fault", "no card that is dealt there is a better buy"),
        ("a smaller market", "Void", "fault", "other worlds, such as Varn, offer more"),
        ("one ship", "Void Waste", "note", "can fly only 1 ship to 3 open worlds"),
    ],
)
def test_what_goes_unused_is_put_down_to_its_cause(cause, subjects, verdict, words):
    finding = naming(planted(cause), subjects.split()[0])
    assert words in finding.sentence
    assert finding.verdict == verdict
    assert set(subjects.split()) <= set(finding.subjects)


@pytest.mark.parametrize(
    ("cause", "kind", "words"),
    [
        (
            "a high income",
            "idle-credits",
            "the income is 60, and the goods within reach cost about 11",
        ),
        (
            "one dear card",
            "idle-credits",
            "the income is 60, and the goods within reach cost about 1",
        ),
        (
            "an income that buys most",
            "too-generous",
            "41, and the goods within reach cost about 50",
        ),
        ("a large treasury", "idle-credits", "the treasury starts with 900"),
        ("nothing for sale", "idle-credits", "no goods that cost anything come within reach"),
        ("dear goods", "too-tight", "cost about 200 each, and the income starts at 6"),
        ("a bank", "runaway-growth", "much of the growth comes from Bank"),
        ("cheap investment", "runaway-growth", "comes from long-term investment"),
        ("lasting overtime", "runaway-growth", "manufacturing goes from 0 to about"),
        ("lasting overtime", "runaway-growth", "comes from lasting overtime"),
        ("no worth", "no-worth", "enforced overtime is never taken"),
    ],
)
def test_a_fault_of_the_whole_economy_is_told_once(cause, kind, words):
    report = planted(cause)
    assert words in found(report, kind).sentence
    if cause != "lasting overtime":  # which also leaves no reason to pay for a rise
        assert set(fault_kinds(report)) - OF_THE_CARDS == {kind}
    assert not report.answer.startswith("This economy works")


@pytest.mark.parametrize("cause", PLANTED)
def test_every_fault_has_a_remedy_that_the_pack_takes(cause):
    faults = [each for each in planted(cause).findings if each.verdict == "fault"]
    for fault in faults:
        assert fault.remedies.options
        for remedy in fault.remedies.options:
            study(Brief(PLANTED[cause], settings=remedy.settings))


class Repeated:
    """A study that plays only two campaigns itself, so that a test's time goes to the remedies."""

    def __init__(self, brief):
        campaigns = study(brief)
        self.report, self.results = campaigns.report, campaigns.results
        self._played = [campaigns.play(number) for number in range(2)]

    def play(self, number):
        return self._played[number % 2]


@pytest.mark.parametrize(
    ("cause", "kind", "setting"),
    [
        ("a fee above the treasury", "dead-action", "rules.financing_fee=1"),
        ("a price above the treasury", "dead-action", "rules.investment_fee="),
        ("weak dice", "dead-action", "start.characters.Fin.mental=ygg"),
        ("no worth", "no-worth", "cards.Fuel.worth="),
        ("too much made", "dead-action", "start.income="),
        ("no boxes", "dead-world", "worlds.Void.boxes.illicit=2"),
        ("high risk", "dead-world", "worlds.Void.risk="),
        ("a high income", "idle-credits", "start.income="),
        ("an income that buys most", "too-generous", "start.income=20"),
        ("dear goods", "too-tight", "start.income="),
        ("cheap investment", "runaway-growth", "rules.investment_price="),
    ],
)
def test_a_remedy_mends_the_fault_in_fresh_campaigns(cause, kind, setting):
    brief = Brief(PLANTED[cause])
    report = Playtest("talathen", brief, Repeated(brief), 60).answer(Runner()).report
    fault = next(f for f in report.findings if (f.kind, f.verdict) == (kind, "fault"))
    assert fault.remedy, fault.tried
    assert any(each.startswith(setting) for each in fault.remedy.settings)


@pytest.mark.parametrize("with_worth", [True, False])
def test_an_income_of_60_is_too_generous_for_a_gms_own_cards(with_worth):
    report = report_of(own_cards(with_worth), played=2, settings=("start.income=60",))
    [fault] = [f for f in report.findings if f.kind in ("idle-credits", "too-generous")]
    assert "the income is 60" in fault.sentence
    assert "long-term investment never brings a rise" in fault.sentence
    assert report.answer.startswith("This economy is too generous")
    assert sum("states a worth" in each.sentence for each in report.findings) == (not with_worth)


def test_an_income_of_60_with_cards_to_match_still_leaves_investment_dead():
    report = report_of(own_cards(True, price=4), played=2, settings=("start.income=60",))
    assert found(report, "spending").verdict == "sound"
    assert naming(report, "invest").verdict == "fault"
    assert "at an income of 60" in naming(report, "invest").sentence


def test_cheap_resources_do_not_make_dear_cards_a_tight_economy():
    cards = [FUEL, ROPE | {"cost": 9, "worth": 9}]
    pack = pack_with(cards=cards, worlds=[], start={"manufacturing": {"Fuel": 20}})
    assert found(report_of(pack), "spending").verdict == "sound"


def test_no_worth_is_only_noted_if_nothing_goes_unused_for_it():
    report = report_of(pack_with(cards=worthless(FUEL, ROPE), worlds=[]))
    note = found(report, "no-worth")
    assert (note.verdict, note.figure.estimate.value) == ("note", 1)
    assert report.answer.endswith("until cards state a worth.")


def test_with_no_worths_no_world_is_blamed_for_how_it_compares():
    """Tips make both worlds worth a run, and Varn has more of them."""
    tip = card("Tip", "illicit", 0, kind="immediate", effect={"credits": 2}, copies=9)
    worlds = [VARN | {"boxes": {"illicit": 4}}, void(boxes={"illicit": 1})[1]]
    report = report_of(pack_with(cards=[*worthless(FUEL, ROPE, GUNS), tip], worlds=worlds))
    assert naming(report, "Void").kind == "no-worth"


def test_decks_that_fill_few_boxes_are_named_for_idle_credits_unless_the_income_is_huge():
    def idle(income):
        pack = pack_with(local={"common": 40}, start={"income": income}, **AT_HOME)
        return found(report_of(pack, played=2), "idle-credits")

    assert "the decks have cards for only 8 of the 40 boxes" in idle(25).sentence
    assert idle(25).remedies.options[0].settings == ("cards.Rope.copies=40",)
    assert "the income is 200" in idle(200).sentence


def test_a_command_with_no_ship_is_told_so_first():
    assert "no ship to fly" in planted("a held ship").chief[0].sentence


def test_one_stated_worth_is_not_none():
    assert "no-worth" not in [each.kind for each in planted("resources without worth").findings]


def test_a_world_whose_deck_is_empty_is_told_with_that_deck():
    report = report_of(pack_with(worlds=void(boxes={"rebel": 2})))
    assert fault_kinds(report) == ["dry-deck"]
    assert found(report, "dry-deck").sentence.endswith("As a result, Void never gets a run.")


def test_too_few_rounds_are_no_fault_of_investment_but_its_price_is():
    note = naming(report_of(pack_with(**AT_HOME), rounds=3), "invest")
    assert note.verdict == "note"
    assert "with 3 rounds to play" in note.sentence
    assert naming(report_of(PLANTED["a price above the treasury"], rounds=3), "invest").remedies


def test_investment_is_judged_by_the_rises_that_were_paid_for():
    """With nothing else to do, an officer rolls on for a lucky price long after the last rise."""
    campaigns, tally = playtest(PLANTED["a fee above the roll"], 40)
    rose = [tally.mean(("rose", "invest", n)).value for n in range(1, 10)]
    last = max(n for n in range(1, 10) if rose[n - 1] >= 0.1)
    assert tally.occasions(("yield", "invest", last + 1)) == 40
    incomes = campaigns.results(tally)["mean_income"]
    assert incomes[-1] - incomes[last - 1] < 0.3
    assert f"after round {last}." in found(campaigns.report(tally), "last-chance").sentence


def test_quick_growth_from_little_is_no_runaway():
    pack = pack_with(rules={"investment_price": 0}, start={"income": 1}, **AT_HOME)
    growth = found(report_of(pack), "growth")
    assert growth.figure.estimate.low > 0.15
    assert growth.verdict == "sound"


@pytest.mark.parametrize(
    ("rates", "rounds", "kind", "words"),
    [
        ((0.09, 0.11), 9, "growth", "does not run away"),
        ((0.14, 0.16), 9, "growth", "close to 15% a round"),
        ((0.0, 0.3), 9, "growth-unsettled", "More campaigns"),
        ((0.0, 0.0), 1, "growth-unsettled", "More rounds"),
    ],
)
def test_growth_at_the_limit_passes_and_only_a_wide_doubt_stays_open(rates, rounds, kind, words):
    campaigns, _ = playtest(pack_with(**AT_HOME), 0, rounds=rounds)
    row = campaigns.play(0).row
    rows = [{**row, "growth": rate, "rise": 10 * ((1 + rate) ** 9 - 1)} for rate in rates]
    assert words in found(campaigns.report(Tally(rows * 10)), kind).sentence


@pytest.mark.parametrize(
    ("brief", "more"), [({"games": 20}, "campaigns"), ({"rounds": 2}, "rounds")]
)
def test_thin_evidence_says_only_that(brief, more):
    note = naming(report_of(PLANTED["high risk"], **brief), "Void")
    assert (note.kind, note.verdict) == ("use-unsettled", "note")
    assert note.sentence.startswith(f"More {more} would tell whether the command has a use for")


def test_what_the_pack_settles_needs_no_more_campaigns():
    assert naming(report_of(PLANTED["no ship"], games=20), "Varn").kind == "dead-world"


def test_no_doubt_stands_beside_a_measured_nothing_and_no_count_goes_below_it():
    despair = [{"name": "Away", "fate": "escaped", "weight": 30}, {"name": "X", "fate": "captured"}]
    campaigns, tally = playtest(pack_with(despair=despair, start={"income": 2}), 20, rounds=3)
    report = campaigns.report(tally)
    assert tally.total("idle rounds") == 0
    assert found(report, "spending").verdict == "sound"
    captures = found(report, "losses").figure.estimate
    assert 0 <= captures.low < captures.high


def test_losses_are_those_of_the_despair_die():
    """With no dice, every run fails, and the one pilot is wounded in every second round."""
    pilot = [character("Kel", None, smuggling="k")]
    pack = pack_with(
        despair=[{"name": "Hit", "fate": "wounded"}], start={"characters": pilot, "posts": {}}
    )
    losses = found(report_of(pack, "spender", rounds=4), "losses")
    assert "2.0 runs, in which 2.0 smugglers are wounded and 0.0 fighters" in losses.sentence
    assert losses.figure.estimate.value == 0


@pytest.mark.parametrize(("income", "words"), [(2, "a worth of 12."), (0, "supplies anything")])
def test_the_supply_is_told_as_it_is(income, words):
    pack = pack_with(start={"income": income, "manufacturing": {}, "posts": {}}, **AT_HOME)
    assert words in found(report_of(pack, rounds=3), "supply").sentence


@pytest.mark.parametrize(
    ("policies", "start", "words"),
    [
        (("adviser", "random"), {}, "adviser supplies more than random"),
        (("random", "adviser"), {}, "random supplies less than adviser"),
        (("spender", "investor"), {"posts": {}}, "no detectable difference"),
    ],
)
def test_policies_are_told_apart_only_if_they_differ(policies, start, words):
    pack = pack_with(card("Junk", cost=3, worth=0, copies=8), start=start)
    assert words in found(report_of(pack, *policies, rounds=3), "policy").sentence


def test_a_fixed_policy_shows_nothing_to_be_unused():
    report = report_of(PLANTED["no boxes"], "investor")
    assert not {"dead-action", "dead-world"} & {each.kind for each in report.findings}
    assert "under investor" in report.answer


@pytest.mark.slow
@pytest.mark.parametrize("round", [1, 5, 9])
def test_the_built_in_pack_has_no_fault_from_any_round(round):
    record = study(Brief(load_pack(), seed=1)).play(0).record()
    deals = [place for place, move in enumerate(record["moves"]) if move.startswith("deal")]
    record["moves"] = record["moves"][: deals[round - 1] + 1]
    report = report_of(from_record(record).pack, played=12, games=48, record=record)
    assert set(fault_kinds(report)) <= OF_THE_CARDS  # which so few campaigns cannot judge


@pytest.mark.parametrize("policies", [("all",), ("random",)])
@pytest.mark.parametrize("games", [1, 60])
def test_a_pack_without_crew_cards_or_worlds_still_has_a_report(policies, games):
    bare = pack_with(
        cards=[], local={}, worlds=[], start={"manufacturing": {}, "characters": [], "posts": {}}
    )
    campaigns, tally = playtest(bare, 1, *policies)
    assert campaigns.results(tally)["mean_treasury"] == [6 * round for round in range(1, 10)]
    report = report_of(bare, *policies, played=1, games=games)
    assert " from round 1 to 9" in whole_page(report, "")
    assert fault_kinds(report) == []
    assert not report.answer.startswith("This economy works")


def test_names_stay_text_in_the_report():
    crew = [character("<b>Fin</b>", None)]
    pack = pack_with(
        card("<i>Rope</i>"), start={"characters": crew, "posts": {"director": "b fin b"}}
    )
    campaigns, tally = playtest(pack, 2, rounds=2)
    page = whole_page(campaigns.report(tally), "")
    assert "&lt;i&gt;Rope" in page
    assert "&lt;b&gt;Fin" in page
