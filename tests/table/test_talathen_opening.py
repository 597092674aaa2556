"""Starting a campaign, on the built-in pack or on one that was brought."""

import json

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


def test_only_the_owner_brings_cards_and_starts_campaigns(server):
    for path in ("", "/built-in/workbook", "/built-in/pack", "/built-in/print"):
        assert server.http.get(f"/decks{path}").status_code == 401
    for path in ("/decks/read?name=a", "/new/talathen"):
        assert server.http.post(path, json={}).status_code == 401


def test_a_fault_in_a_groups_own_crew_names_its_row(server):
    crew = {"characters": [campaigns.character("Kel", None), {"name": "Juno", "mental": "x"}]}
    answer = start(server, setup=crew)
    assert answer.json()["error"].startswith('Characters, row 2 mental: "x" is not a die.')
