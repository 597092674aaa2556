"""Alerts from the real server, to stand-ins for the services."""

import time
from contextlib import ExitStack, closing

import pytest

from haulage.table.play.backup import opened_backup, restore
from haulage.table.storage.alerts import addresses_at, copy_addresses, due_addresses
from haulage.table.storage.folder import DataFolder
from tests.alert_services import AlertServices
from tests.logistico.positions import record
from tests.server import OWNER, Server
from tests.table.test_talathen import go_back
from tests.talathen import campaigns
from tests.waiting import until

CALL = "The table is waiting for"


@pytest.fixture(scope="module")
def services():
    with AlertServices() as services:
        yield services


@pytest.fixture(scope="module")
def server(services, tmp_path_factory):
    up = Server(tmp_path_factory.mktemp("alerts"), *services.flags(delay=0))
    with AlertServices() as proxy, ExitStack() as running:
        with pytest.MonkeyPatch.context() as patch:  # Only for this one, so that others can fork.
            for name in ("no_proxy", "NO_PROXY"):
                patch.delenv(name, raising=False)
            patch.setenv("http_proxy", f"http://{proxy.host}")  # A request by it would be a fault.
            running.enter_context(up)
        yield up
    assert up.errors.read_text() == ""


def seated(server, data=None):
    tokens = server.open(data or record())
    return tokens["host"], *tokens["seats"], tokens["watch"]


def put(server, token, **body):
    return server.http.put(f"/api/seats/{token}/alerts", json=body)


def panel(server, token, words=""):
    """The panel, once it holds these words. The socket says when to look again."""
    with server.following(token) as socket:
        while words not in (answer := server.http.post(f"/t/{token}/alerts", json={})).text:
            socket.recv(30)
    return answer.json()


def settle(server, services):
    """Wait for a call at another table, which is later than any alert that is due already."""
    _, ann, *_ = seated(server)
    (inbox := services.inbox()).subscribe(server, ann)
    inbox.next(CALL)


@pytest.mark.parametrize("kind", ["discord", "slack", "ntfy"])
def test_a_seat_gets_its_own_link_and_the_group_gets_nobodys(server, services, kind):
    host, ann, bo, watch = tokens = seated(server)
    own, group = services.inbox(kind), services.inbox(kind)
    own.subscribe(server, bo)
    group.subscribe(server, host)
    with server.following(bo):  # An open page silences nothing.
        server.move(ann, "rest")
        call = own.next()
    assert f"{CALL} you, Bo." in call.text
    assert "Ann's plane rests." in call.text
    assert call.link == f"{server.url}/t/{bo}"
    assert group.next(f"{CALL} Bo.").link == f"{server.url}/"
    assert [t for t in tokens if t in str(own.messages)] == [bo]
    assert [t for t in tokens if t in str(group.messages)] == []
    for token in (host, ann, bo, watch):
        answers = [server.http.get(f"{path}/{token}") for path in ("/t", "/api/seats")]
        answers += [server.http.post(f"/t/{token}/alerts", json={"chosen": n}) for n in range(3)]
        assert not any("secret-" in answer.text for answer in answers)


def test_a_seat_that_saves_the_groups_address_is_not_sent_its_link_there(server, services):
    host, ann, *_ = seated(server)
    (group := services.inbox()).subscribe(server, host)
    server.http.put(f"/api/seats/{ann}/alerts", json=group.address | {"url": f"{group.url}?a=1"})
    group.next(f"{CALL} you, Ann.")
    panel(server, ann, "also the group")
    server.http.put(f"/api/seats/{host}/alerts", json={"url": None}).raise_for_status()
    server.http.post(f"/t/{ann}/alerts/test").raise_for_status()
    group.next("This is a test.")
    assert ann not in str(group.messages)


def test_a_table_that_is_put_back_keeps_todays_addresses(server, services, store, tmp_path):
    _, ann, bo, _ = seated(server)
    (removed := services.inbox()).subscribe(server, bo)
    store.database.copy_to(backup := tmp_path / "backup")
    server.http.put(f"/api/seats/{bo}/alerts", json={"url": None}).raise_for_status()
    server.move(ann, "rest")
    (added := services.inbox()).subscribe(server, ann)
    with opened_backup(backup) as saved:
        restore(saved, store, replace=True)
    assert added.next("put this table back").link.endswith(ann)
    server.move(ann, "rest").raise_for_status()
    settle(server, services)
    assert removed.unread == []


def test_who_may_save_what(server, services):
    host, ann, _, watch = seated(server)
    inbox = services.inbox()
    assert put(server, watch, **inbox.address).status_code == 403
    assert put(server, watch, kind="ntfy", url=None).status_code == 403
    for route in ("alerts", "alerts/test"):
        assert server.http.post(f"/t/{watch}/{route}", json={}).status_code == 403
    assert put(server, "nobody", **inbox.address).status_code == 404
    with AlertServices() as other:
        unnamed = other.inbox()
        refusal = put(server, host, **unnamed.address)
    assert (refusal.status_code, unnamed.attempts) == (422, [])
    assert "--alert-host" in refusal.text
    for body in ({"url": inbox.url}, {"kind": "mail", "url": inbox.url}, {"kind": "ntfy"}):
        assert put(server, ann, **body).status_code == 422


def test_saves_are_limited_and_removing_is_not(server, services):
    _, ann, bo, _ = seated(server)
    inbox = services.inbox()
    assert [put(server, bo, **inbox.address).status_code for _ in range(21)] == [200] * 20 + [429]
    assert server.http.post(f"/t/{bo}/alerts/test").status_code == 429
    assert put(server, bo, kind="discord", url=None).status_code == 200
    server.move(ann, "rest")
    settle(server, services)
    assert CALL not in str(inbox.messages)


def test_a_slow_service_holds_up_no_save_no_move_and_no_other_address(server, services):
    _, ann, bo, _ = seated(server)
    slow, quick = services.inbox(), services.inbox()
    slow.state = "slow"
    slow.subscribe(server, ann)
    slow.wait_for_attempts(1)
    quick.subscribe(server, bo)
    assert server.move(ann, "rest").status_code == 200
    quick.next(CALL)
    assert slow.messages == []
    slow.state = "up"
    slow.next("This is a test.")


@pytest.mark.slow
def test_trouble_is_shown_to_its_owner_and_the_call_comes_once_it_is_over(server, services):
    troubles = {
        ("down", "slack"): "Slack is out of order (503).",
        ("limited", "discord"): "Discord has asked for fewer messages",
        ("limited", "ntfy"): "ntfy has asked for fewer messages",
    }
    failing = []
    for (state, kind), words in troubles.items():
        _, ann, bo, _ = seated(server)
        (inbox := services.inbox(kind)).subscribe(server, bo)
        inbox.state, inbox.retry_after = state, 2
        server.move(ann, "rest")
        assert panel(server, bo, words)["trouble"]
        assert not panel(server, ann)["trouble"]
        inbox.state = "up"
        failing.append((state, inbox, bo))
    for state, inbox, bo in failing:
        assert CALL in inbox.next().text
        assert not panel(server, bo, "Alerts go to")["trouble"]
        assert state != "limited" or inbox.attempts[2] - inbox.attempts[1] >= inbox.retry_after


@pytest.mark.parametrize(
    ("state", "words", "attempts"), [("gone", "Nothing more is sent", 1), ("moved", "(307)", 2)]
)
def test_a_dead_address_is_left_alone_and_no_redirect_is_followed(
    server, services, state, words, attempts
):
    _, ann, bo, _ = seated(server)
    (inbox := services.inbox()).state = state
    inbox.subscribe(server, bo)
    panel(server, bo, words)
    server.move(ann, "rest")
    inbox.wait_for_attempts(attempts)
    settle(server, services)
    assert len(inbox.attempts) == attempts
    inbox.state = "up"
    server.http.post(f"/t/{bo}/alerts/test")
    inbox.next("This is a test.")


def test_the_holder_of_a_replaced_link_hears_no_more(server, services):
    host, ann, bo, _ = seated(server)
    (leaked := services.inbox()).subscribe(server, bo)
    server.http.post(f"/t/{host}/relink", json={"token": bo})
    server.move(ann, "rest")

    gm, _, _, cy, _ = seated(server, campaigns.campaign("join Cy: new").record())
    (gone := services.inbox()).subscribe(server, cy)
    go_back(server, gm, 0)
    assert (
        server.move(gm, "join Di: new\nadjust player of Mara to Di: new\ndeal").status_code == 200
    )
    assert 2 in server.view(gm)["awaited"]
    settle(server, services)
    assert leaked.unread + gone.unread == []


def test_the_group_gets_the_rounds_dispatch_and_the_gm_is_told_so(server, services):
    def shown():
        return server.http.post(route, json={"dialog": "report"}).json()["parts"]["dialog-body"]

    gm, *_ = seated(server, campaigns.buying("next").record())
    route = f"/t/{gm}/talathen"
    assert "has no channel" in shown()
    (group := services.inbox("slack")).subscribe(server, gm)
    server.http.post(f"{route}/dispatch", json={"round": 1, "words": "Well *flown*."})
    assert "It goes when the round ends" in shown()
    while server.view(gm)["round"] == 1:
        server.move(gm, "next")
    report = group.next("Talathen logistics, round 1").text
    assert "\nThe books\n" in report
    assert report.endswith("From the GM\n\nWell *flown*.")
    until(lambda: "has gone already" in shown())


@pytest.mark.slow
def test_an_alert_links_to_a_pasted_address_at_once(services, tmp_path):
    with Server(tmp_path, *services.flags(delay=0)) as server:
        _, ann, bo, _ = seated(server)
        (bos := services.inbox()).subscribe(server, bo)
        server.http.post("/tunnel", json={"address": "tunnel.example"}, headers=OWNER)
        server.move(ann, "rest")
        assert bos.next(CALL).link == f"https://tunnel.example/t/{bo}"


@pytest.mark.slow
def test_nothing_is_lost_or_sent_twice_through_restarts_and_restores(services, tmp_path):
    with Server(tmp_path, *services.flags(delay=3600)) as server:
        host, ann, bo, _ = seated(server)
        anns, bos = services.inbox("ntfy"), services.inbox()
        anns.subscribe(server, ann)
        bos.subscribe(server, bo)
        panel(server, bo, "Alerts go to")
        server.move(ann, "rest")
        services.inbox().subscribe(server, seated(server)[1])
        assert anns.unread + bos.unread == []

        server.flags = (*services.flags(delay=0), "--public-url", "https://games.example")
        server.restart()
        assert bos.next(CALL).link == f"https://games.example/t/{bo}"
        settle(server, services)
        server.restart()
        settle(server, services)
        assert anns.unread + bos.unread == []

        # The backup holds Ann's address, from before her link was replaced.
        (backup := tmp_path / "backup").write_bytes(
            server.http.get("/backup", headers=OWNER).content
        )
        ann = server.http.post(f"/t/{host}/relink", json={"token": ann}).json()["token"]
        server.move(bo, "rest")
        with opened_backup(backup) as saved, closing(DataFolder(server.data).open_store()) as store:
            restore(saved, store, replace=True)
        server.wait_for(bo, lambda view: view["played"] == 1)
        while server.view(bo)["awaited"] == [1]:
            server.move(bo, "rest")
        settle(server, services)
        assert server.view(ann)["awaited"] == [0]
        server.http.post(f"/t/{bo}/alerts/test")
        assert bos.next("This is a test.").link.endswith(bo)
        assert anns.unread == []
    assert server.errors.read_text() == ""


@pytest.fixture
def store(server):
    with closing(DataFolder(server.data).open_store()) as store:
        yield store


def test_a_deleted_table_is_silent_until_it_is_brought_back(server, services, store):
    host, ann, bo, _ = seated(server)
    (inbox := services.inbox()).subscribe(server, bo)
    inbox.state = "limited"
    server.move(ann, "rest")
    panel(server, bo, "fewer messages")
    number = store.table_of(bo)
    assert server.http.post(f"/t/{host}/delete", json={}, headers=OWNER).is_success
    inbox.state, patience = "up", time.monotonic() + 30
    while addresses_at(store.database, number)[bo].look_at is not None:
        assert time.monotonic() < patience
        time.sleep(0.05)
    assert inbox.unread == []
    assert server.http.post(f"/t/{host}/bring-back", json={}, headers=OWNER).is_success
    inbox.next(CALL)


def test_a_table_at_rest_is_not_looked_at_before_its_reminder(server, services, store):
    _, ann, *_ = seated(server)
    (inbox := services.inbox()).subscribe(server, ann)
    inbox.next(CALL)
    settle(server, services)
    for hours, due in ((23, False), (25, True)):
        found = due_addresses(store.database, time.time() + hours * 60 * 60)
        assert (ann in [each.token for each in found]) == due


def test_addresses_follow_their_links_to_another_table(server, services, store):
    _, ann, bo, _ = seated(server)
    (inbox := services.inbox()).subscribe(server, bo)
    _, first, second, _ = seated(server, record(name="Bo", bo={"name": "Ann"}))
    copy_addresses(store.database, {ann: second, bo: first})
    call = inbox.next()
    assert f"{CALL} you, Bo." in call.text
    assert call.link.endswith(first)
