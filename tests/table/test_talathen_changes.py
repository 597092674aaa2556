"""What the board shows of changes: sums, assets, events, free text, and the GM's ways to edit."""

import html
import re

import pytest

from haulage.talathen.dials import DIALS
from tests.talathen import campaigns
from tests.talathen.campaigns import card

OPENER = re.compile(r'data-dialog="(adjust|edit)" data-about="([^"]*)"')
SUM = re.compile(r'<small class="sum">(.*?)</small>', re.DOTALL)
SUBJECTS = {
    None: "",
    "resource": " of Fuel",
    "counter": " of Glory",
    "priced": " of Rope",
    "world": " of Naboo",
    "dealt": " of Naboo",
    "diplomatic": " of Kronos",
    "player": " of Ann",
    "character": " of Kel",
    "ship": " of Hawk",
    "squadron": " of Red",
    "post": " of director",
    "face": " of captured",
}
TURNS = {"count": "by +1", "risk": "by +1", "pool": "by +b", "some_pool": "by +b"}


def asset(name, *does, **more):
    return card(name, kind="asset", copies=0, effect={"does": list(does)}) | more


def with_cards(*cards, **more):
    return {"cards": [*campaigns.CARDS, *cards]} | more


class Pages:
    """The pages of a new table with this campaign."""

    def __init__(self, server, game):
        self._http, tokens = server.http, server.open(game.record())
        self._tokens = {"gm": tokens["host"], "ann": tokens["seats"][0], "watch": tokens["watch"]}

    def parts(self, viewer="ann", **page):
        answer = self._http.post(f"/t/{self._tokens[viewer]}/talathen", json=page)
        return answer.raise_for_status().json()["parts"]

    def markup(self, viewer="ann"):
        """The whole page, with Naboo's dialog open."""
        return "".join(self.parts(viewer, dialog="world", about="naboo").values())

    def offered(self, line, viewer="gm"):
        answer = self._http.post(f"/t/{self._tokens[viewer]}/talathen/prompt", json={"line": line})
        return re.findall(r">([^<]*)</button>", answer.raise_for_status().json()["parts"]["prompt"])


def text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def sums(markup):
    return [text(each) for each in SUM.findall(markup)]


def test_every_dial_that_can_be_bent_shows_its_sum_to_a_player(server):
    turns = {name: TURNS.get(dial.value, "to no") for name, dial in DIALS.items()}
    turns["revealed"] = "to yes"
    cards = [
        asset(f"Bends {name}", f"{name}{SUBJECTS[dial.subject]} {turns[name]}")
        for name, dial in DIALS.items()
        if dial.lasts
    ]
    signings = (f"sign {each['name']}: a test" for each in cards)
    shown = sums(Pages(server, campaigns.dealt(*signings, pack=with_cards(*cards))).markup())
    sources = {found for each in shown for found in re.findall(r"Bends [a-z-]+", each)}
    assert sources == {each["name"] for each in cards}
    assert "Cost: 1 + 1 for Bends cost = 2" in shown
    assert "Stack face up (Naboo): no → yes for Bends revealed" in shown


def test_a_campaign_without_changes_shows_nothing_of_them(server):
    parts = Pages(server, campaigns.buying()).parts("gm")
    assert (parts["assets"], parts["events"]) == ("", "")
    markup = "".join(parts.values())
    assert not any(word in markup for word in ('"sum"', '"bent"', "Counters", "Talent", "closed"))


def test_an_officers_odds_and_price_follow_the_bent_rules_and_say_why(server):
    pack = with_cards(asset("Jigs", "manufacturing-price to 20", "successes-per-credit by +1"))
    game = campaigns.dealt("sign jigs: a test", "improve Manu = S", pack=pack)
    decisions = Pages(server, game).parts("gm")["decisions"]
    mara, finances, manu = decisions.split('<section id="officer-')[1:]
    step = "The multiplier in the price of raising manufacturing: 5 → 20 for Jigs"
    assert (sums(mara), sums(finances), sums(manu)) == ([step], [], [step])
    assert "60 − 2 for a success = 58" in text(manu)
    assert re.search(r"2 → 3: price 5\d to 6\d", text(mara))


def test_an_investment_follows_its_bent_numbers_and_says_why(server):
    does = "investment-price by +1", "investment-fee by +3", "investment-yield by +1"
    pack = with_cards(asset("Bank", *does))
    game = campaigns.dealt("sign bank: a test", "invest Fin = S", pack=pack)
    decisions = Pages(server, game).parts("gm")["decisions"]
    mara, finances, manu = decisions.split('<section id="officer-')[1:]
    assert [len(sums(each)) for each in (mara, finances, manu)] == [3, 3, 0]
    assert "Raise income by 2 for good" in text(mara)
    assert "starts from 2 × the new income + 3." in text(mara)
    assert "Pay 21: income to 10" in text(finances)
    assert "It has paid for itself in round 12." in text(finances)


def test_a_runs_odds_are_those_of_its_bent_risk_and_pool(server):
    def odds(*orders, **changes):
        game = campaigns.smuggling(*orders, "send Kel to Scoria", **changes)
        run = Pages(server, game).parts()["decisions"].partition("</section>")[0]
        return re.findall(r"\d+%", text(run)), sums(run)

    pack = with_cards(asset("Bribe", "risk of Scoria by -2", "smuggling of Kel by +b"))
    bent, why = odds("sign bribe: a test", pack=pack)
    assert bent == odds("adjust risk of scoria to low: a", "adjust smuggling of kel by +b: a")[0]
    assert bent != odds()[0]
    assert why == ["Smuggling pool: ygg + b for Bribe = yggb", "Risk: high − 2 for Bribe = low"]


def test_assets_show_their_rounds_left_and_each_copy_can_be_ended(server):
    pack = with_cards(asset("Mine", "income by +1"), asset("Spy", "clout of chosen by +1", term=2))
    game = campaigns.next_round(campaigns.dealt("sign spy choosing Ann: a", pack=pack))
    pages = Pages(server, campaigns.played(game, "sign mine: a", "sign spy choosing Bo: a"))
    assert text(pages.parts()["assets"]) == (
        "Assets Spy last round +1 to the clout of Ann. Mine for good +1 income. "
        "Spy 2 rounds left +1 to the clout of Bo."
    )
    assert re.findall(r'data-about="cancel ([^"]*)"', pages.parts("gm")["assets"]) == [
        "spy numbered 1",
        "mine numbered 1",
        "spy numbered 2",
    ]


def test_an_event_is_announced_to_everyone_and_has_no_cost_or_button(server):
    ambush = {"name": "Ambush", "deck": "rebel", "kind": "event", "effect": {"credits": -2}}
    game = campaigns.buying("adjust local of ambush by 1: a test", pack=with_cards(ambush))
    pages = Pages(server, game)
    for viewer in ("gm", "ann", "watch"):
        parts = pages.parts(viewer)
        assert "Ambush has turned up at the local supply." in text(parts["events"])
        [face] = re.findall(r'<article class="card rebel event.*?</article>', parts["board"], re.S)
        assert text(face) == "Ambush ! When it turns up: −2 credits. rebel event"


def test_free_text_is_marked_wherever_an_effect_is_shown(server):
    effect = {"income": 1, "gm": "<i>+1 income</i>"}
    despair = [{"name": "Caught", "fate": "captured", "text": "Alas.", "effect": effect}]
    orders = (f"adjust {dial} of memo by 1: a test" for dial in ("local", "stockpile", "handed"))
    game = campaigns.smuggling(
        *orders,
        *("send Kel to Naboo with 1 red", "run Kel = F", "despair Kel = caught"),
        pack=with_cards(card("Memo", copies=3, effect=effect), despair=despair),
    )
    parts = Pages(server, game).parts("gm", dialog="handover")
    marked = "+1 income for good. For the GM to apply: <i>+1 income</i>"
    assert f"When spent: {marked}" in text(parts["board"])
    assert f"When spent: {marked}" in text(parts["dialog-body"])
    assert f"When spent: {marked}" in text(parts["decisions"])
    assert f"Alas. {marked}" in text(parts["decisions"])
    assert text(parts["stores"]).count("Memo × 1 GM applies") == 2


def test_a_closed_world_is_marked_on_the_map_and_not_offered(server):
    pages = Pages(server, campaigns.smuggling("adjust open of varn to no: a test"))
    assert "Varn medium risk, closed" in text(pages.parts()["board"])
    for world, offered in (("naboo", True), ("varn", False)):
        assert ("Send Kel" in pages.parts(dialog="world", about=world)["dialog-body"]) is offered


def test_only_the_gm_can_click_numbers_reminders_cards_worlds_and_talents(server):
    game = campaigns.dealt(
        'adjust talents of kel to "hold of this by +1": a test',
        "adjust counter of Glory by 2: a test",
        "adjust stockpile of fuel by 1: a test",
        "sign note: a test",
        pack=with_cards(asset("Note", effect={"gm": "Free Kel."})),
    )
    pages = Pages(server, game)
    adjusted = (
        "round, treasury, income, manufacturing of fuel, stockpile of fuel, counter of Glory, "
        "cost of rope, low-risk, rebels of kronos, empire of kronos, credits of ann, clout of bo, "
        "mental of mara, smuggling of kel, hold of hawk, fighters of red, reminder 1"
    )
    edited = ("card rope", "card note", "world naboo", "diplomatic kronos", "talents kel")
    assert set(OPENER.findall(pages.markup("gm"))) >= {
        *(("adjust", about) for about in adjusted.split(", ")),
        *(("edit", about) for about in edited),
    }
    assert OPENER.findall(pages.markup("ann") + pages.markup("watch")) == []
    parts = pages.parts()
    assert "Talent: +1 to the hold of Hawk." in text(parts["characters"])
    assert "Counters Glory 2" in text(parts["stores"])


@pytest.fixture(scope="module")
def shopping(server):
    does = ["hold of chosen by +1", "clout of chosen by +1"]
    cards = (
        asset("Refit", *does, copies=1),
        card("Bacta", copies=2, effect={"does": ["fighters of chosen by +1"]}),
    )
    orders = ("adjust local of refit by 1: a test", "adjust handed of bacta by 2: a test")
    return Pages(server, campaigns.buying(*orders, pack=with_cards(*cards)))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("buy refit from local ch", "choosing"),
        ("buy refit from local choosing ", "hawk mule whale"),
        ("buy refit from local for 1 choosing hawk, ", "ann bo"),
        ("buy refit from local choosing hawk, bo, ", ""),
        ("buy nothing from local choosing ", ""),
        ("sign refit choosing wh", "whale"),
        ("spend 2 bacta choosing red, g", "gold"),
        ("spend 1 bacta choosing red, ", ""),
        ("  choosing ", ""),
        ("disb", "disband"),
        ("remove ", "ann bo"),
        ("cancel refit ", "numbered :"),
    ],
)
def test_completion_knows_the_new_orders_and_what_a_card_leaves_to_choose(shopping, line, words):
    assert shopping.offered(line) == words.split()


def test_completion_tells_a_player_nothing_of_a_card_by_signing_it(shopping):
    assert shopping.offered("buy refit from local choosing m", "ann") == ["mule"]
    assert shopping.offered("sign refit choosing m", "ann") == []
