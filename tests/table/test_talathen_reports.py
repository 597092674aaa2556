"""What the reports, the pack dialog and the notices of an undo say at the table."""

import html
import json
import re

from haulage import talathen
from tests.table.test_talathen import go_back, post, seated
from tests.talathen import campaigns
from tests.talathen.campaigns import buying, campaign, dealt, next_round, played


def dialog(server, token, name, about=""):
    parts = post(server, token, dialog=name, about=about).json()["parts"]
    return html.unescape(parts["dialog-body"])


def test_the_hand_over_list_is_of_the_latest_hand_over_unless_a_round_is_chosen(server):
    game = buying("next", "hand fuel", "spend fuel: a raid", stockpile={"Fuel": 1, "Food": 1})
    _, ann, *_ = seated(server, played(next_round(game), "deal"))
    assert "1 × Fuel: 1 spent (“a raid”)." in dialog(server, ann, "handover")
    _, ann, *_ = seated(server, played(game, "next", "next", "next", "hand food"))
    lists = [dialog(server, ann, "handover", about) for about in ("", "1", "9")]
    assert [("Fuel" in each, "Food" in each) for each in lists] == [(0, 1), (1, 0), (0, 1)]


def test_the_pack_dialog_does_not_say_that_a_sheet_sets_the_crew(server):
    gm, *_ = seated(server, campaign())
    cells = "Name,Mental,Smuggling\nZed,yg,yg"
    trial = server.http.post(f"/t/{gm}/talathen/pack?name=crew.csv", content=cells).text
    assert "Only a new campaign would take your crew." in trial
    assert "sets the" not in trial


def test_a_pack_that_only_reorders_the_worlds_reorders_the_map(server):
    def worlds():
        board = post(server, gm).json()["parts"]["board"]
        return sorted(("Naboo", "Varn", "Scoria"), key=board.index)

    low = [world | {"risk": "low"} for world in campaigns.PACK["worlds"]]
    gm, *_ = seated(server, campaign(pack={"worlds": low}))
    assert worlds() == ["Naboo", "Varn", "Scoria"]
    server.move(gm, f"repack = {json.dumps(campaigns.PACK | {'worlds': low[::-1]})}")
    assert worlds() == ["Scoria", "Varn", "Naboo"]


def test_nothing_is_promised_of_real_dice(server):
    gm, *_ = seated(server, dealt("invest Fin = S"))
    assert "anew" not in dialog(server, gm, "back", "1")
    go_back(server, gm, 1)
    assert "if made again" not in post(server, gm).json()["parts"]["latest"]


def test_a_reopened_campaign_deals_the_same_again_but_for_a_returned_leftover(server):
    game = talathen.new_campaign(1)
    played(game, "adjust handed of hull-plating by 1: loot", "deal", "finance Tobin")
    gm, *_ = seated(server, game)
    go_back(server, gm, 1)
    server.move(gm, "keep hull-plating\ndeal\nfinance Tobin")
    *_, deal, roll = server.moves(gm)
    cards = zip(*(re.findall(r"[\w-]+", each) for each in (game.moves[1], deal)), strict=True)
    assert [was for was, now in cards if was != now] in ([], ["hull-plating"])
    assert roll == game.moves[-1]
