"""Starting a campaign, on the built-in pack or on one that was brought."""

import json

import pytest

from haulage import talathen
from tests.server import OWNER
from tests.talathen import campaigns

PACK = campaigns.PACK | {"start": campaigns.SETUP, "rulings": {"round_up": True}}


def bring(server):
    answer = server.http.post("/decks/read?name=a.json", content=json.dumps(PACK), headers=OWNER)
    return answer.json()["key"]


def start(server, **body):
    return server.http.post("/new/talathen", json=body, headers=OWNER)


def test_a_groups_own_books_go_with_its_own_cards(server):
    setup = {"round": 4, "stockpile": {"Codes": 2}}
    contracts = [{"card": "charter", "bought": 3}]
    link = start(server, pack=bring(server), setup=setup, contracts=contracts).json()
    view = server.view(link["token"])
    assert (view["round"], view["stockpile"][0]["name"]) == (4, "Codes")
    assert (view["contracts"][0]["last_round"], view["rulings"]["round_up"]) == (3 + 2, True)


def test_cards_that_are_gone_are_asked_for_and_come_back_under_their_key(server):
    assert start(server, pack="gone").status_code == 410
    form = server.http.get("/new/talathen?pack=gone", headers=OWNER)
    assert form.headers["location"] == "/decks?pack=gone"
    assert bring(server) == bring(server)


def test_a_chief_of_staff_who_is_no_player_is_explained(server):
    error = start(server, players=["Ann", "Bo"], chief="Cy").json()["error"]
    assert error == 'The chief of staff, "Cy", must be one of the players: Ann and Bo.'


def test_a_fighter_commander_is_named_at_the_start(server):
    error = start(server, players=["Ann"], fighter_commander="Cy").json()["error"]
    assert error == 'The fighter commander, "Cy", must be one of the players: Ann.'
    host = start(server, players=["Ann", "Bo"], fighter_commander="Bo").json()["token"]
    assert server.view(host)["fighter_commander"] == "bo"


def test_only_the_owner_brings_cards_and_starts_campaigns(server):
    for path in ("", "/built-in/workbook", "/built-in/pack", "/built-in/print"):
        assert server.http.get(f"/decks{path}").status_code == 401
    for path in ("/decks/read?name=a", "/new/talathen"):
        assert server.http.post(path, json={}).status_code == 401


KEL = campaigns.character("Kel", None)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (
            {"setup": {"characters": [KEL, KEL | {"name": "Juno", "mental": "x"}]}},
            'Characters, row 2 ("Juno"), Mental: ',
        ),
        (
            {"setup": {"characters": [KEL | {"wounded_until": -1}]}},
            'Characters, row 1 ("Kel"), Wounded to round: ',
        ),
        (
            {
                "setup": {
                    "players": [{"name": "GM"}],
                    "credits": {"GM": 0},
                    "characters": [KEL | {"player": "GM"}],
                }
            },
            "Players, row 1, Name: ",
        ),
        ({"setup": {"characters": [KEL, KEL]}}, 'Characters: Two are called "kel"'),
        ({"setup": {"credits": {"Ann": 0, "ann": 0}}}, 'Players: "ann" stands here twice.'),
        ({"setup": {"round": 0}}, "Next round: "),
        (
            {"setup": {"characters": [KEL], "posts": {"director": "Kel", "finances": "Kel"}}},
            "Posts: Kel is Director of Logistics and Head of Finances.",
        ),
        ({"contracts": [{"card": "ore-haulage", "bought": 1}]}, "Running contracts, row 1: "),
        ({"players": ["Ann", " gm"]}, 'The players\' names: Orders use the word "gm"'),
        ({"players": ["Ann", " ann"]}, 'The players\' names: "Ann" stands here twice.'),
    ],
)
def test_a_fault_is_said_once_and_names_its_field_as_the_form_does(server, body, said):
    (line,) = start(server, **body).json()["error"].splitlines()
    assert line.startswith(said)


OWN_PLAYERS = PACK | {
    "start": campaigns.SETUP
    | {"players": [{"name": "Ann", "clout": 3}, {"name": "Bo", "clout": 1}], "credits": {"Bo": 4}}
}
ANNS, BOS = (3, 0, {"Mara", "Kel", "Juno"}), (1, 4, {"Fin", "Manu", "Rook"})


@pytest.mark.parametrize(
    ("names", "shares"),
    [
        (["Bo", "ann"], [BOS, ANNS]),
        (["Cy", "Bo", "Ann"], [(0, 0, set()), BOS, ANNS]),
        (["Cy", "Ann"], [BOS, ANNS]),
        (["Cy", "Di"], [ANNS, BOS]),
        (["Bo"], [(4, 4, ANNS[2] | BOS[2])]),
    ],
)
def test_named_players_keep_what_the_pack_gives_them_and_others_take_over(tmp_path, names, shares):
    (pack := tmp_path / "pack.json").write_text(json.dumps(OWN_PLAYERS))
    setup = talathen.new_campaign(players=names, pack=pack).record()["setup"]
    assert [player["name"] for player in setup["players"]] == names
    for player, share in zip(setup["players"], shares, strict=True):
        key = player["name"].lower()
        characters = {each["name"] for each in setup["characters"] if each["player"] == key}
        assert (player["clout"], setup["credits"].get(key, 0), characters) == share


def test_the_cards_page_asks_for_names_only_if_the_pack_has_none(server):
    read = server.http.post("/decks/read?name=a", content=json.dumps(OWN_PLAYERS), headers=OWNER)
    shown = read.json()["shown"]
    assert 'name="players"' not in shown
    assert "Bo has 1 clout and 4 credits." in shown
    assert 'name="players"' in server.http.get("/decks", headers=OWNER).text
