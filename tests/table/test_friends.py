"""A friend's link: what it opens, its limit, and revoking it."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from haulage.table.web.static_files import PREFIX
from tests.logistico.positions import record
from tests.server import KEY, OWNER
from tests.table.routes import ask, every_route

GAME = {"players": [{"name": "Ann"}, {"name": "Bo"}], "map": "three-sisters"}
STARTS = {"/new/logistico": GAME, "/new/talathen": {}, "/new/lesson": {}, "/new/record": record()}
STARTS["/api/tables"] = {"record": record()}
CARE = ("delete", "bring-back", "purge")
FOR_FRIENDS = {
    *(f"POST {path}" for path in (*STARTS, "/text", "/setup/logistico/board")),
    *(
        f"GET {path}"
        for path in ("/tables", "/setup/logistico", "/setup/talathen", "/new/talathen")
    ),
    *(f"POST /t/{{token}}/{action}" for action in (*CARE, "logistico/branch")),
    *(f"{method} /puzzles{rest}" for method in ("GET", "POST") for rest in ("", "/{key}")),
    "POST /puzzles/{key}/reach",
}


@pytest.fixture
def befriend(server):
    """Makes a friend, and gives their id and their browser, which has opened their link."""
    browsers = []

    def befriend(tables, name="Dev"):
        made = server.http.post("/friends", json={"name": name, "tables": tables}, headers=OWNER)
        browsers.append(browser := httpx.Client(base_url=server.url, trust_env=False, timeout=30))
        home = browser.get("/", params={"key": made.json()["key"]}, follow_redirects=True)
        assert (home.status_code, home.url.query) == (200, b"")
        return made.json(), browser

    yield befriend
    for browser in browsers:
        browser.close()


def start(browser, path="/new/logistico"):
    return browser.post(path, json=STARTS[path])


def test_every_way_to_start_counts_and_deleting_makes_no_room(server, befriend):
    friend, browser = befriend(len(STARTS))
    for path in STARTS:
        opened = start(browser, path).json()
        host = opened.get("token") or opened["host"]
        for action in ("delete", "purge"):
            browser.post(f"/t/{host}/{action}").raise_for_status()
    assert {start(browser, path).status_code for path in STARTS} == {403}
    assert "may start 5 tables, and has none left" in start(browser).json()["error"]
    assert "5 of 5 tables used" in server.http.get("/friends", headers=OWNER).text
    server.http.post("/friends/allow", json={"id": friend["id"], "tables": 6}, headers=OWNER)
    assert [start(browser).status_code for _ in range(2)] == [200, 403]


def test_requests_at_once_cannot_pass_the_limit_and_a_refused_one_costs_nothing(befriend):
    _, browser = befriend(2)
    assert browser.post("/new/logistico", json=GAME | {"players": []}).status_code == 422
    with ThreadPoolExecutor(6) as threads:
        statuses = sorted(threads.map(lambda _: start(browser).status_code, range(6)))
    assert statuses == [200] * 2 + [403] * 4


def test_a_friend_sees_and_manages_only_their_own(server, befriend):
    (_, dev), (other, mia) = befriend(1, "<b a>"), befriend(1, "Mia")
    own, hers, owners = (
        start(dev).json()["token"],
        start(mia).json()["token"],
        server.open(record()),
    )
    for token in (hers, owners["host"], owners["watch"]):
        assert {dev.post(f"/t/{token}/{action}").status_code for action in CARE} == {403}
    shown = "".join(dev.get(path).text for path in ("/", "/tables", "/tables?stage=deleted"))
    assert own in shown
    secrets = (hers, owners["host"], other["key"], "Mia", KEY, "/backup", "/friends", "<b a>")
    assert [secret for secret in secrets if secret in shown] == []
    owners_pages = [server.http.get(path, headers=OWNER).text for path in ("/tables", "/friends")]
    assert ["<b a>" in page for page in owners_pages] == [False, False]


def test_a_friends_key_opens_nothing_else_that_needs_a_key(server, befriend):
    friend, browser = befriend(20)
    host = start(browser).json()["token"]
    server.http.cookies.clear()
    routes = [route for route in every_route() if ask(server, route, "none", {}).status_code == 401]
    assert {"GET /backup", "POST /restore", "POST /wifi", "POST /lab/new/file"} <= set(routes)
    for key in (f"Bearer {friend['key']}", None):
        headers = {"Authorization": key} if key else {"Cookie": f"haulage-friend={friend['key']}"}
        answers = {route: ask(server, route, host, {}, headers=headers) for route in routes}
        assert {route for route in routes if answers[route].status_code != 401} == FOR_FRIENDS


def test_revoking_stops_starting_and_managing_and_leaves_the_games(server, befriend):
    friend, browser = befriend(5)
    host = start(browser, "/new/talathen").json()["token"]
    server.http.post("/friends/revoke", json={"id": friend["id"]}, headers=OWNER)
    link = browser.get("/", params={"key": friend["key"]})
    for answer in (start(browser), browser.post(f"/t/{host}/delete"), browser.get("/tables"), link):
        assert (answer.status_code, "was revoked" in answer.text) == (401, True)
    assert host not in browser.get("/").text
    assert server.move(host, "deal").json()["played"] == 1


def test_a_friend_copies_positions_of_their_own_tables_and_each_counts(server, befriend):
    _, browser = befriend(2)
    own, owners = start(browser).json()["token"], server.open(record())["host"]
    offered = ["Copy this position" in browser.get(f"/t/{host}").text for host in (owners, own)]
    copies = [
        browser.post(f"/t/{host}/logistico/branch", json={"played": 0})
        for host in (owners, own, own)
    ]
    assert (offered, [copy.status_code for copy in copies]) == ([False, True], [403, 200, 403])
    assert copies[1].json()["token"] in browser.get("/").text


def test_a_players_rematch_counts_as_the_friends(server, befriend):
    _, browser = befriend(3)
    finished = json.loads((Path(__file__).parents[1] / "frozen/logistico-1.json").read_bytes())
    seats = [browser.post("/api/tables", json={"record": finished}).json()["seats"] for _ in "ab"]
    proposed = [server.http.post(f"/t/{each[0]}/logistico/rematch") for each in seats]
    assert [answer.status_code for answer in proposed] == [200, 403]


def test_the_link_uses_the_public_address(server, befriend):
    friend, _ = befriend(1)
    page = server.http.get("/friends", headers=OWNER).text
    assert f'"https://games.example/?key={friend["key"]}"' in page


@pytest.mark.parametrize(("name", "tables"), [(" ", 1), ("A\nB", 1), ("A", 0), ("A", 1001)])
def test_a_faulty_friend_is_refused_by_its_field(server, name, tables):
    answer = server.http.post("/friends", json={"name": name, "tables": tables}, headers=OWNER)
    assert answer.status_code == 422
    assert answer.json()["error"].startswith("body.tables" if name == "A" else "body.name")


def test_a_guest_is_welcomed_and_shown_no_table(server):
    server.open(record())
    server.http.cookies.clear()
    home = server.http.get("/")
    assert (home.status_code, "Welcome." in home.text, "/t/" in home.text) == (200, True, False)
    assert "immutable" in server.http.get(f"{PREFIX}/logistico.svg").headers["cache-control"]
    for key in ("wrong", "", "é"):
        assert "Check that all of it" in server.http.get("/", params={"key": key}).json()["error"]
