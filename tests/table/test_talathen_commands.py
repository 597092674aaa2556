"""Requests and a fighter commander at a table: passes, stale orders, undo, and who sees what.

Ann directs and plays Kel. Bo commands the fighters, and is chief of staff.
"""

from contextlib import closing

import pytest

from haulage.table.refusals import Forbidden, Stale
from haulage.table.storage.store import Store
from tests.table.campaign_tables import Seated
from tests.talathen.campaigns import CARDS, buying, campaign, card, dealt, smuggling

NAMED = "adjust fighter-commander to Bo: promoted"
CHIEF = "adjust chief to Bo: promoted"
FAILED = ("offer 3 red", "send Kel to Naboo with 3 red", "run Kel = F", "despair Kel = captured")
ASKED = (NAMED, *FAILED, "ask Kel")
FREE = ("adjust free-rerolls to 1: luck", NAMED, *FAILED)
BOUGHT = (CHIEF, "request fuel: Raid", "buy fuel from production", "next")


@pytest.fixture
def seat(tmp_path):
    with closing(Store(tmp_path / "tables.sqlite")) as store:
        yield lambda game: Seated(store, game)


def pages(server, game, **page):
    """The parts of each viewer's page."""
    tokens = server.open(game.record())
    links = zip(("GM", "Ann", "Bo"), (tokens["host"], *tokens["seats"]), strict=True)
    return {
        who: server.http.post(f"/t/{token}/talathen", json=page).json().get("parts")
        for who, token in links
    }


def who_sees(server, game, text):
    return [who for who, parts in pages(server, game).items() if text in "".join(parts.values())]


def test_phases_move_on_once_a_silent_commander_has_lapsed(seat):
    table = seat(smuggling(NAMED))
    table.auto_advance()
    table.give("Ann", "pass")
    assert table.awaited == ["Bo"]
    assert "offer escorts" in table.state.hosted.asked_of([1])
    table.lapse("Bo")
    assert table.at == (1, "purchases")


def test_a_commander_who_has_passed_is_still_asked_and_a_lapse_refuses(seat):
    table = seat(smuggling(NAMED, FAILED[0]))
    table.give("GM", "\n".join(FAILED[1:]))
    table.give("Bo", "pass")
    table.give("Ann", "ask Kel")
    assert table.awaited == ["Bo"]
    table.lapse("Bo")
    assert (table.moves[-1], table.view.squadrons["red"].fighters) == ("refuse kel", 3)
    table.undo()
    assert table.awaited == ["Bo"]


def test_an_undo_gives_the_fighter_back_and_the_question_too(seat):
    table = seat(smuggling(*ASKED))
    table.give("Bo", "reroll Kel")
    assert table.awaited == ["Ann"]
    table.undo()
    assert (table.awaited, table.view.squadrons["red"].fighters) == (["Bo"], 3)


@pytest.mark.parametrize(
    ("orders", "first", "second"),
    [
        (ASKED, [("GM", "reroll Kel")], "GM"),
        (ASKED, [("Bo", "reroll Kel")], "GM"),
        (ASKED, [("Bo", "reroll Kel")], "Bo"),
        (ASKED, [("Bo", "reroll Kel"), ("Ann", "ask Kel")], "Bo"),
        (FAILED[1:], [("Ann", "reroll Kel")], "Ann"),
    ],
)
def test_one_sight_of_the_despair_die_loses_one_fighter(seat, orders, first, second):
    table = seat(smuggling(*orders))
    seen = table.state.version
    for who, order in first:
        table.give(who, order)
    with pytest.raises((Stale, Forbidden)):
        table.table.play(table.viewers[second].token, "reroll Kel", seen)
    assert table.view.squadrons["red"].fighters == 2


def test_a_request_takes_a_table_that_moves_on_by_itself_through_to_the_deal(seat):
    table = seat(buying(*BOUGHT))
    table.auto_advance()
    table.give("Ann", "meet 1")
    assert (table.at, table.awaited) == ((1, "end"), ["Bo"])
    table.give("Bo", "use 1")
    assert (table.at, table.view.requests) == ((2, "commanders"), ())
    table.undo(steps=3)
    assert table.view.requests[0].held == {"fuel": 1}


@pytest.mark.parametrize(
    ("game", "text", "viewers"),
    [
        (dealt(), 'data-dialog="request"', ["GM"]),
        (dealt(CHIEF), 'data-dialog="request"', ["GM", "Bo"]),
        (smuggling(*FAILED[1:]), "ighter commander", ["GM"]),
        (campaign(NAMED), 'data-verb="offer"', ["GM", "Bo"]),
        (smuggling(NAMED, *FAILED), "ask kel", ["GM", "Ann"]),
        (smuggling(NAMED, *FAILED), "reroll kel", ["GM"]),
        (smuggling(*ASKED), "reroll kel", ["GM", "Bo"]),
        (smuggling(*FREE), "Use a free reroll", ["GM", "Ann"]),
        (smuggling(*FREE), "3 fighters, plus 1 free reroll", ["GM", "Ann", "Bo"]),
        (smuggling(*FREE), "ask kel", []),
        (smuggling(*FREE), "Lose ", []),
        (smuggling(*FREE, "reroll Kel = captured"), "ask kel", ["GM", "Ann"]),
        (smuggling(*ASKED), "Waiting for Bo", ["GM", "Ann", "Bo"]),
        (buying(*BOUGHT), "meet 1", ["GM", "Ann"]),
        (buying(*BOUGHT, "meet 1"), "use 1", ["GM", "Bo"]),
        (buying(*BOUGHT), "drop 1", ["GM", "Bo"]),
        (dealt("request fuel: <b>Raid</b>"), "&lt;b&gt;Raid", ["GM", "Ann", "Bo"]),
        (buying(*BOUGHT, "request fuel: <b>Raid</b>"), "<b>Raid", []),
    ],
)
def test_each_control_is_shown_to_those_whose_it_is(server, game, text, viewers):
    assert who_sees(server, game, text) == viewers


def test_a_players_form_names_no_card_that_lies_face_down(server):
    forms = pages(server, dealt(CHIEF), dialog="request")
    named = {who: "Codes" in parts["dialog-body"] for who, parts in forms.items()}
    assert named == {"GM": True, "Ann": False, "Bo": False}
    assert "Guns for Hire" in forms["Bo"]["dialog-body"]
    assert "<form" not in forms["Ann"]["dialog-body"]


def test_a_card_that_brings_what_is_missing_is_named_and_marked(server):
    auction = card("Auction", copies=0, kind="immediate", effect={"cards": {"Codes": 1}})
    orders = "request codes: Raid", "adjust local of auction to 1: news"
    parts = pages(server, buying(*orders, pack={"cards": [*CARDS, auction]}))["Ann"]
    assert "the local supply (Auction)" in parts["decisions"]
    assert "".join(parts.values()).count("Wanted for") == 1


def test_the_order_box_completes_the_choices_for_a_request(server):
    spares = card("Spares", effect={"does": ["fighters of chosen by +1"]})
    orders = "request spares: Repairs", "adjust handed of spares by 1: loot"
    gm = server.open(dealt(*orders, pack={"cards": [*CARDS, spares]}).record())["host"]
    answer = server.http.post(f"/t/{gm}/talathen/prompt", json={"line": "use 1 choosing g"})
    assert 'data-complete="use 1 choosing gold "' in answer.json()["parts"]["prompt"]


def test_only_the_commander_is_greeted_as_such(server):
    seats = server.open(dealt(NAMED).record())["seats"]
    greetings = [server.http.get(f"/t/{token}/talathen/greeting").text for token in seats]
    assert ["the fighter commander" in text for text in greetings] == [False, True]


def test_buyers_are_pointed_only_to_markets_where_they_can_buy(server):
    request = "request rope: Raid"
    sending = pages(server, smuggling(request))["Ann"]["decisions"].partition('id="wanted"')[2]
    shopping = pages(server, buying(request))["Ann"]["decisions"].partition('id="wanted"')[2]
    places = [
        [name for name in ("local supply", "Naboo", "Varn") if name in text.split("</section>")[0]]
        for text in (sending, shopping)
    ]
    assert places == [["local supply", "Naboo", "Varn"], ["local supply", "Naboo"]]
