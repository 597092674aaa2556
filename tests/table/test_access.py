"""Every route against every kind of viewer. One that is not listed here must be the owner's."""

from functools import partial

import pytest
from websockets.exceptions import InvalidStatus

from haulage.bots.logistico.warmup import load_kernel
from haulage.table.web.static_files import PREFIX
from tests.logistico.positions import record
from tests.pictures import plain
from tests.server import KEY, NEW_PYTHON, OWNER, Server, pushed
from tests.table.routes import LOGISTICO, TALATHEN, ask, every_route
from tests.table.twins import timeless
from tests.talathen import campaigns

OPEN = {
    "GET /",
    "GET /api/health",
    f"GET {PREFIX}/logistico.svg",
    "POST /device-tables",  # Its body holds the tokens.
    "GET /daily",
    *(f"POST /{path}" for path in ("daily", "daily/play", "next-level", "next-level/play")),
    "GET /print/icon.svg",
    f"GET {PREFIX}/board.css",
    "GET /table/logistico/photos/{digest}",  # The digest is the secret.
    *(
        f"GET /print/{game}/{file}"
        for game in ("logistico", "talathen")
        for file in ("style.css", "script.js")
    ),
}
ALL = {"host", "ann", "bo", "watch"}
SEATS, PEOPLE = {"ann", "bo"}, {"host", "ann", "bo"}
EITHER = {
    "GET /t/{token}": (ALL, None),
    "GET /t/{token}/manifest": (ALL, None),
    "GET /api/seats/{token}": (ALL, None),
    "GET /api/seats/{token}/record": ({"host"}, None),
    "POST /t/{token}/invite": ({"host"}, {}),
    "POST /t/{token}/relink": ({"host"}, {"token": "Bo's"}),
    "GET /api/seats/{token}/messages": (ALL, None),
    "POST /api/seats/{token}/messages": (PEOPLE, {"text": "Hello"}),
    "POST /t/{token}/notes": (PEOPLE, {"notes": "Bo is the traitor."}),
    "PUT /api/seats/{token}/alerts": (PEOPLE, {"kind": "ntfy", "url": None}),
    "POST /t/{token}/alerts": (PEOPLE, {}),
    "POST /t/{token}/alerts/test": (PEOPLE, None),
    "PUT /api/seats/{token}/deadline": ({"host"}, {"seconds": 86_400}),
    "PUT /api/seats/{token}/title": ({"host"}, {"title": "Fridays"}),
    "POST /t/{token}/settings": ({"host"}, None),
}
# Ann is due, and both play by their own links.
GAME = EITHER | {
    "POST /api/seats/{token}/moves": ({"ann"}, {"move": "move e1", "version": 2}),
    f"POST {LOGISTICO}": (ALL, {"uncovered": True, "listing": True}),
    f"POST {LOGISTICO}/jobs": (ALL, {}),
    f"POST {LOGISTICO}/reach": (ALL, {"target": "vehicle 1 plane"}),
    f"POST {LOGISTICO}/hint": ({"ann"}, {"seat": 0}),
    f"POST {LOGISTICO}/rate": ({"ann"}, {"seat": 0, "version": 0, "move": "rest"}),
    f"POST {LOGISTICO}/allow-hints": ({"host"}, {"allowed": False}),
    f"POST {LOGISTICO}/review": (set(), None),  # until the game is over
    f"POST {LOGISTICO}/plan": ({"bo"}, {"seat": 1, "played": 2, "move": "rest"}),
    f"POST {LOGISTICO}/cancel-plan": ({"bo"}, {"seat": 1, "turn": "1 2 plane"}),
    f"GET {LOGISTICO}/greeting": (SEATS, None),
    f"POST {LOGISTICO}/lesson": (SEATS, None),
    f"POST {LOGISTICO}/rematch": (set(), None),  # until the game is over
    f"POST {LOGISTICO}/same-deal": (set(), None),  # likewise
    f"GET {LOGISTICO}/daily": (ALL, None),
    f"POST {LOGISTICO}/join-rematch": (set(), None),  # until there is one
    f"POST {LOGISTICO}/standing-order": ({"bo"}, {"seat": 1, "resting": True}),
    f"POST {LOGISTICO}/take-back": ({"bo"}, {"move": 1}),
    f"POST {LOGISTICO}/answer": ({"ann", "bo"}, {"move": 1, "agree": False}),
    f"POST {LOGISTICO}/leave-lesson": ({"ann", "bo"}, None),
    f"GET {LOGISTICO}/puzzles": (ALL, None),
    f"POST {LOGISTICO}/puzzles": (ALL, {}),
    f"GET {LOGISTICO}/puzzles/{{key}}": (set(), None),  # unless there is such a puzzle
    f"POST {LOGISTICO}/puzzles/{{key}}": (set(), {}),
    f"POST {LOGISTICO}/puzzles/{{key}}/reach": (set(), {"target": ""}),
    f"POST {LOGISTICO}/retry/{{move}}/reach": (set(), {"target": ""}),
    f"GET {LOGISTICO}/retry/{{move}}": (set(), None),  # until the game is reviewed
    f"POST {LOGISTICO}/retry/{{move}}": (set(), {}),
    f"POST {LOGISTICO}/played-by": ({"host"}, {"token": "Bo's", "bot": None, "remote": False}),
}
CAMPAIGN = EITHER | {
    "POST /api/seats/{token}/moves": ({"host", "bo"}, {"move": "finance Fin", "version": 1}),
    f"POST {TALATHEN}": (ALL, {}),
    f"POST {TALATHEN}/prompt": (ALL, {"line": "fin"}),
    f"POST {TALATHEN}/reading": (ALL, {"line": "finance Fin"}),
    f"GET {TALATHEN}/ledger": (ALL, None),
    f"GET {TALATHEN}/dispatch": (ALL, None),
    f"POST {TALATHEN}/dispatch": ({"host"}, {"round": 1, "words": "Well flown."}),
    f"GET {TALATHEN}/workbook": ({"host"}, None),
    f"POST {TALATHEN}/back": ({"host"}, {"version": 1, "played": 0}),
    f"GET {TALATHEN}/greeting": (SEATS, None),
    f"GET {TALATHEN}/how": (ALL, None),
    f"GET {TALATHEN}/screen": ({"watch"}, None),
    f"POST {TALATHEN}/auto-advance": ({"host"}, {"on": True}),
    f"POST {TALATHEN}/editor": ({"host"}, {"about": "card rope"}),
    f"GET {TALATHEN}/picture/{{digest}}": (set(), None),  # unless it is in sight
    f"POST {TALATHEN}/pictures/{{kind}}": ({"host"}, plain("red")),
    f"DELETE {TALATHEN}/pictures/{{kind}}": ({"host"}, None),
    f"DELETE {TALATHEN}/unused-pictures": ({"host"}, None),
    f"POST {TALATHEN}/places": ({"host"}, {"places": {"varn": [0.5, 0.5]}}),
    f"GET {TALATHEN}/print": ({"host"}, None),
    f"POST {TALATHEN}/take-back": (set(), {"version": 1}),  # until they have bought something
    f"POST {TALATHEN}/whole-card-list": ({"host"}, {"on": True}),
    f"POST {TALATHEN}/trust": ({"host"}, {"real_dice": True}),
    f"POST {TALATHEN}/pack": ({"host"}, b"Name,Deck,Cost,Copies\nTea,common,1,30\nOre,basic,1,1"),
}
OWNERS = sorted(every_route() - OPEN - set(GAME) - set(CAMPAIGN))


def named(tokens):
    ann, bo = tokens["seats"]
    return {"host": tokens["host"], "watch": tokens["watch"], "ann": ann, "bo": bo}


def a_game(server, **changes):
    tokens = named(server.open(record(moves=["rest", "rest"], **changes)))
    for seat in ("ann", "bo"):
        body = {"token": tokens[seat], "bot": None, "remote": True}
        ask(server, f"POST {LOGISTICO}/played-by", tokens["host"], body).raise_for_status()
    return tokens


def a_campaign(server, moves=(campaigns.DEAL,)):
    return named(server.open(campaigns.record() | {"moves": moves}))


def about(token, body):
    return body | {"token": token} if isinstance(body, dict) and "token" in body else body


def admitted(server, table, route, body):
    """Who is answered, each at a table of their own. For the others, nothing changes."""
    answered = set()
    for viewer in (*ALL, "stranger"):
        tokens = table(server)
        if route.endswith("/answer"):
            ask(server, f"POST {LOGISTICO}/take-back", tokens["bo"], {"move": 1})
        sent = about(tokens["bo"], body)
        before = server.view(tokens["bo"])
        answer = ask(server, route, tokens.get(viewer, "nobody"), sent)
        if answer.is_success:
            answered.add(viewer)
        else:
            assert answer.status_code in (403, 404, 422), answer.text
            assert server.view(tokens["bo"]) == before
    return answered


def test_all_of_the_lab_is_the_owners():
    lab = {route for route in every_route() if " /lab/" in route}
    asks = ("of/{key}/ask", "{key}/apply", "price/campaign/{token}", "price/{key}/take")
    assert {f"POST /lab/{path}" for path in asks} <= lab <= set(OWNERS)


def test_the_lists_name_only_routes_that_exist():
    assert OPEN | set(GAME) | set(CAMPAIGN) <= every_route()


@pytest.mark.slow
@pytest.mark.parametrize("route", GAME)
def test_who_may_do_what_in_a_game(server, route):
    load_kernel()
    allowed, body = GAME[route]
    assert admitted(server, a_game, route, body) == allowed


@pytest.mark.parametrize("route", CAMPAIGN)
def test_who_may_do_what_in_a_campaign(server, route):
    allowed, body = CAMPAIGN[route]
    between_rounds = partial(a_campaign, moves=[])
    table = between_rounds if route.endswith("/pack") else a_campaign
    assert admitted(server, table, route, body) == allowed


def test_one_games_routes_do_not_open_the_others_tables(server):
    for table, own, other in ((a_game, GAME, CAMPAIGN), (a_campaign, CAMPAIGN, GAME)):
        host = table(server)["host"]
        for route in set(other) - set(own):
            assert ask(server, route, host, about(host, other[route][1])).status_code == 404, route


def test_no_token_opens_what_is_the_owners(server):
    server.http.cookies.clear()
    for token in (*a_game(server).values(), *a_campaign(server).values()):
        as_key = {"Authorization": f"Bearer {token}"}
        statuses = {route: ask(server, route, token, {}, headers=as_key) for route in OWNERS}
        assert {route for route, answer in statuses.items() if answer.status_code != 401} == set()


def test_another_sites_page_can_neither_act_nor_listen(server):
    host = a_game(server)["host"]
    for elsewhere, status in (
        ({"Origin": "https://other.example"}, 403),
        ({"Host": "other.example"}, 400),
    ):
        for route in every_route():
            assert ask(server, route, host, {}, headers=OWNER | elsewhere).status_code == status
    with (
        pytest.raises(InvalidStatus, match="403"),
        server.following(host, origin="https://other.example"),
    ):
        pass


def all_that_is_shown(server, tokens, viewer, routes):
    """What the routes and the socket tell one viewer, with tokens named by their holders."""
    with server.following(tokens[viewer]) as socket:
        shown = [str(pushed(socket))]
    for route, (_, body) in routes.items():
        if not route.endswith(("/record", "/invite", "/relink", "/played-by")):
            answer = ask(server, route, tokens[viewer], body)
            if route.endswith("/lesson") and answer.is_success:
                tokens = tokens | {"the learner": answer.json()["token"]}
            shown.append(answer.text)
    text = timeless("\n".join(shown))
    for holder, token in tokens.items():
        text = text.replace(token, f"the token of {holder}")
    return text


@pytest.mark.parametrize("viewer", sorted(ALL))
def test_a_bonus_card_changes_nothing_that_others_are_shown(server, viewer):
    load_kernel()
    games = [a_game(server, cards=["n3"], bo={"cards": [card]}) for card in ("e4", "n2")]
    one, other = (all_that_is_shown(server, tokens, viewer, GAME) for tokens in games)
    assert (one == other) == (viewer != "bo")


@pytest.mark.parametrize("viewer", ["ann", "watch"])
@pytest.mark.parametrize(("table", "routes"), [(a_game, GAME), (a_campaign, CAMPAIGN)])
def test_nobody_is_shown_anothers_token_or_the_key(server, table, routes, viewer):
    shown = all_that_is_shown(server, table(server), viewer, routes)
    assert [other for other in ALL - {viewer} if f"the token of {other}" in shown] == []
    assert KEY not in shown


def test_names_stay_text_in_all_that_is_shown(server):
    name = '<b a="">&'
    game = a_game(server, name=name)
    campaign = a_campaign(server)
    server.move(campaign["host"], f"recruit {name} mental g smuggling g: {name}").raise_for_status()
    pages = [server.home().text]
    for tokens, update in ((game, LOGISTICO), (campaign, TALATHEN)):
        for token in tokens.values():
            pages.append(ask(server, "GET /t/{token}", token).text)
            pages += ask(server, f"POST {update}", token, {}).json()["parts"].values()
        pages += ask(server, "POST /t/{token}/invite", tokens["host"], {}).json()["parts"].values()
    server.http.cookies.clear()
    assert "&lt;b a=" in "".join(pages)
    assert [page for page in pages if "<b a=" in page] == []


@pytest.mark.slow
def test_the_terminal_shows_no_token_and_the_key_only_in_its_link(tmp_path):
    with Server(tmp_path, key="sesame", python=NEW_PYTHON) as server:
        server.home()
        token = server.http.post("/api/tables", json={"record": record()}).json()["host"]
        for route in every_route() - {"POST /t/{token}/delete"}:
            ask(server, route, token, [token])
        with server.following(token) as socket:
            pushed(socket)
            socket.send("x" * 50_000)
        server.process.terminate()
        after_the_link = server.process.stdout.read() + server.errors.read_text()
    assert "Games are saved" in after_the_link
    assert token not in after_the_link
    assert "sesame" not in after_the_link
