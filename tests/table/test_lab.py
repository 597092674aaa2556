import re
from base64 import b64encode

import pytest

from haulage import talathen
from haulage.logistico.game import load_pack
from tests.server import OWNER
from tests.table.lab import playtest, post


@pytest.fixture(scope="module")
def table(server):
    campaign = talathen.new_campaign(1, players=["Ann"])
    while campaign.round < 2:
        campaign.play("next")
    return server.open(campaign.record()) | {"moves": list(campaign.moves)}


@pytest.fixture(scope="module")
def lab(server, table):
    return playtest(server, f"/lab/new/campaign/{table['host']}")


def test_a_campaign_is_played_on_from_where_it_stands_and_is_left_alone(server, table, lab):
    assert "from round 2 to 9" in server.http.get(f"{lab}/report", headers=OWNER).text
    opened = post(server, f"{lab}/open", {"number": 0}).json()["token"]
    moves = server.http.get(f"/api/seats/{opened}/record").json()["moves"]
    assert (moves[: len(table["moves"])], server.view(opened)["round"]) == (table["moves"], 10)
    assert server.view(table["host"])["played"] == len(table["moves"])


def test_the_csv_has_a_row_for_each_game_however_often_it_is_fetched(server, lab):
    games = post(server, f"{lab}/progress").json()["games"]
    fetched = [server.http.get(f"{lab}/results", headers=OWNER).text for _ in range(2)]
    assert [len(text.splitlines()) for text in fetched] == [games + 1] * 2
    assert f"0 to {games - 1}" in post(server, f"{lab}/open", {"number": games}).json()["error"]


@pytest.mark.slow
def test_a_maps_photo_is_at_a_url_on_the_page_and_within_the_file(server):
    image, pack = b"\x89PNG\r\n\x1a\n a board", load_pack().written()
    pack["drawing"]["photo"] = photo = f"data:image/png;base64,{b64encode(image).decode()}"
    path = playtest(server, "/lab/new/file?name=map.json", pack)
    [url] = re.findall(r'<image href="(/[^"]+)"', server.http.get(path, headers=OWNER).text)
    assert server.http.get(url).content == image
    assert f'<image href="{photo}"' in server.http.get(f"{path}/report", headers=OWNER).text


def test_a_changed_built_in_pack_is_playtested_under_its_files_name(server):
    pack = talathen.new_campaign().pack.written()
    pack["cards"][0]["cost"] += 1
    path = post(server, "/lab/new/file?name=Fridays.json&ask=true", pack).json()["url"]
    assert ">Fridays</h1>" in server.http.get(path, headers=OWNER).text


def test_the_lab_is_the_owners_alone(server, table, lab):
    starts = ("logistico", "cards/built-in", "file?name=a", f"campaign/{table['host']}")
    posts = [f"/lab/new/{kind}" for kind in starts]
    posts += [f"{lab}/{action}" for action in ("progress", "stop", "again", "open", "apply")]
    answers = [server.http.post(path, json={}) for path in posts]
    answers += [server.http.get(lab + file) for file in ("", "/report", "/results", "/style.css")]
    assert {answer.status_code for answer in answers} == {401}
    assert post(server, f"/lab/new/campaign/{table['seats'][0]}").status_code == 403
    editor = f"/t/{table['host']}/talathen/editor"
    forms = [server.http.post(editor, json={"about": "card"}, headers=key) for key in (OWNER, {})]
    assert ["data-edit-price" in form.text for form in forms] == [True, False]
    assert "Playtest" not in server.http.get(f"/t/{table['host']}").text


def test_a_page_cannot_name_a_file_to_run_and_a_lost_playtest_says_so(server, lab):
    refusal = post(server, f"{lab}/again", {"bot": "examples/my_bot.py:play"})
    assert (refusal.status_code, "is played by" in refusal.json()["error"]) == (422, True)
    assert server.http.get("/lab/forgotten", headers=OWNER).status_code == 410
