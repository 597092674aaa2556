"""Opening a Funnel from the invite panel, against a stand-in for Tailscale's command."""

import asyncio
import html
import sys
from contextlib import closing

import psutil
import pytest

from haulage.table.storage.store import Store
from haulage.table.web import funnel as funnels
from haulage.table.web import tailscale as command
from tests.logistico.positions import record
from tests.refusals import refused
from tests.server import OWNER, Server
from tests.tailscale import CONSENT, NAME, Tailscale, with_path
from tests.waiting import until

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="The stand-in is a shell script."),
]
ADDRESS = f"https://{NAME}"
DENIED = (
    "sending serve config: Access denied: serve config denied\n\n"
    "To not require root, use 'sudo tailscale set --operator=$USER' once."
)
NO_DAEMON = "failed to connect to local tailscaled; it doesn't appear to be running"


class Panel:
    """The invite panel of a table, on a server whose only `tailscale` is the stand-in."""

    def __init__(self, server, tailscale):
        self.server, self.tailscale, self.tokens = server, tailscale, server.open(record())

    def answer(self, headers=OWNER):
        path = f"/t/{self.tokens['host']}/invite"
        return self.server.http.post(path, json={}, headers=headers).json()

    def text(self, headers=OWNER):
        return html.unescape(self.answer(headers)["parts"]["invitations"])

    def begin(self, job):
        self.server.http.post("/funnel", json={"job": job}, headers=OWNER).raise_for_status()

    def settled(self):
        until(lambda: not self.answer()["changing"])
        return self.text()

    def do(self, job):
        self.begin(job)
        return self.settled()

    def from_afar(self):
        """The statuses of a request to the Funnel's name, and of one from a page there."""
        ask = self.server.http.get
        kinds = {"Host": NAME, "Origin": ADDRESS}, {"Origin": ADDRESS}
        return [ask("/api/health", headers=headers).status_code for headers in kinds]


def running(tailscale):
    commands = (each.info["cmdline"] or [] for each in psutil.process_iter(["cmdline"]))
    return [words for words in commands if str(tailscale.folder) in words]


@pytest.fixture(scope="module")
def shared_panel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("funnel")
    (tailscale := Tailscale(folder / "bin")).install()
    with Server(folder, path=tailscale.folder) as server:
        yield Panel(server, tailscale)
    assert server.errors.read_text() == ""


@pytest.fixture
def panel(shared_panel):
    shared_panel.tailscale.install()
    assert "Tailscale is ready" in shared_panel.do("close")
    return shared_panel


def test_one_click_opens_it_and_another_leaves_tailscale_as_it_was(panel):
    panel.tailscale.set(serving=(others := with_path({}, "/", 3000, funnel=True, https=8443)))
    assert panel.from_afar() == [400, 403]
    assert f"{ADDRESS}/t/{panel.tokens['watch']}" in panel.do("open")
    assert panel.from_afar() == [200, 200]
    assert panel.tailscale.state["serving"] == with_path(
        others, "/", panel.server.port, funnel=True
    )
    assert NAME not in panel.do("close")
    assert (panel.from_afar(), panel.tailscale.state["serving"]) == ([400, 403], others)


def test_a_funnel_and_a_pasted_address_each_wait_until_the_other_is_gone(panel):
    def post(path, **body):
        return panel.server.http.post(path, json=body, headers=OWNER).json().get("error")

    panel.do("open")
    assert "Turn that off first" in post("/tunnel", address="tunnel.example")
    panel.do("close")
    assert post("/tunnel", address="tunnel.example") is None
    assert "Remove it first" in post("/funnel", job="open")
    assert "Tailscale" not in panel.text()
    assert post("/tunnel", address=None) is None
    assert ADDRESS in panel.do("open")


def test_only_the_owner_has_the_switch_and_the_consent_link(panel):
    panel.tailscale.set(consent="exits")
    assert panel.server.http.post("/funnel", json={"job": "open"}).status_code == 401
    assert CONSENT in panel.do("open")
    closed = panel.text(headers={})
    panel.tailscale.set(consent=None)
    assert CONSENT not in panel.do("open")
    opened = panel.text(headers={})
    assert "Links do not work from afar" in closed
    assert f"Open from afar</strong>, at {ADDRESS}" in opened
    assert [word for word in ("data-funnel", CONSENT) if word in closed + opened] == []


def test_a_command_that_ends_well_with_nothing_enabled_opens_nothing(panel):
    panel.tailscale.set(consent="exits", serving=None)
    assert "Then click Open with Tailscale again" in panel.do("open")
    assert CONSENT in panel.do("look")
    assert panel.from_afar() == [400, 403]


def test_a_command_that_waits_for_consent_can_be_cancelled_or_goes_on_by_itself(panel):
    panel.tailscale.set(consent="blocks")
    panel.begin("open")
    until(lambda: CONSENT in panel.text())
    assert CONSENT not in panel.do("close")
    until(lambda: not running(panel.tailscale))

    panel.begin("open")
    until(lambda: CONSENT in panel.text())
    panel.begin("look")  # as from a second page
    panel.begin("open")
    assert CONSENT in panel.text()
    panel.tailscale.set(consent=None)
    assert "Tailscale confirms it" in panel.settled()


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ({"fails": {"status --json": NO_DAEMON}}, "Tailscale is not running"),
        ({"state": "Stopped"}, "Tailscale is disconnected"),
        ({"state": "NeedsLogin"}, "Tailscale is signed out"),
        ({"fails": {"funnel --bg": DENIED}}, "sudo tailscale set --operator=$USER"),
        ({"fails": {"funnel --bg": "<b>No.</b>"}}, "<b>No.</b>"),
        ({"serving": []}, "cannot read Tailscale's answer"),
        ({"serving": with_path({}, "/", 3000)}, "something else on port 443"),
        ({"serving": with_path({}, "/private", 3000)}, "something else on port 443"),
        ({"serving": {"TCP": {"443": {"TCPForward": "127.0.0.1:22"}}}}, "something else"),
        ({"serving": {"Foreground": {"1": with_path({}, "/", 3000)}}}, "something else"),
    ],
)
def test_what_is_in_the_way_is_named_and_nothing_is_changed(panel, state, words):
    panel.tailscale.set(**state)
    before = panel.tailscale.state
    assert words in panel.do("open")
    assert "<b>" not in panel.answer()["parts"]["invitations"]
    assert (panel.tailscale.state, panel.from_afar()) == (before, [400, 403])


def test_turning_off_spares_what_the_owner_has_added_or_put_in_its_place(panel):
    panel.do("open")
    panel.tailscale.set(serving=with_path(panel.tailscale.state["serving"], "/photos", 3000))
    panel.do("close")
    assert panel.tailscale.state["serving"] == with_path({}, "/photos", 3000, funnel=True)

    panel.tailscale.reset(serving=with_path({}, "/", panel.server.port, funnel=True))
    assert ADDRESS in panel.do("look")
    panel.tailscale.set(serving=(other := with_path({}, "/", 3000, funnel=True)))
    assert ADDRESS not in panel.do("close")
    assert panel.tailscale.state["serving"] == other


@pytest.mark.skipif(sys.platform == "darwin", reason="It would find a real Tailscale's app.")
def test_an_address_can_be_given_up_after_tailscale_is_uninstalled(panel):
    panel.do("open")
    (panel.tailscale.folder / "tailscale").unlink()
    assert "Not confirmed" in panel.do("look")
    assert "Tailscale is not installed" in panel.do("close")
    assert panel.from_afar() == [400, 403]


def test_a_restart_finds_it_again_and_a_hanging_command_holds_up_nothing(panel):
    server = panel.server
    panel.do("open")
    panel.tailscale.set(hangs=True)
    panel.begin("look")
    until(lambda: running(panel.tailscale))
    server.process.terminate()
    server.process.wait(10)
    until(lambda: not running(panel.tailscale))

    server.restart()
    assert next(server.process.stdout).strip().startswith(f"{ADDRESS}/?key=")
    assert server.move(panel.tokens["seats"][0], "rest").status_code == 200
    assert (panel.from_afar(), panel.answer()["changing"]) == ([200, 200], True)
    panel.tailscale.reset()  # The owner has turned it off in a terminal meanwhile.
    assert ADDRESS not in panel.settled()


def test_a_hanging_command_is_ended(tmp_path, monkeypatch):
    (tailscale := Tailscale(tmp_path)).install()
    tailscale.set(hangs=True)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(command, "USUAL_PLACES", {sys.platform: [str(tmp_path / "tailscale")]})
    monkeypatch.setattr(command, "PATIENCE", 0.3)
    with refused(saying="did not finish in time"):
        asyncio.run(command.own_name())
    until(lambda: not running(tailscale))


def test_an_address_is_kept_and_confirmed_when_tailscale_starts_later(tmp_path, monkeypatch):
    (tailscale := Tailscale(tmp_path)).install()
    tailscale.set(state="Starting", serving=with_path({}, "/", 8417, funnel=True))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(funnels, "PAUSE", 0.01)

    async def start(funnel):
        funnel.begin(funnels.Job.LOOK)
        await asyncio.to_thread(until, lambda: funnel.trouble)
        assert funnel.url == ADDRESS
        tailscale.set(state="Running")
        await asyncio.to_thread(until, lambda: not funnel.trouble)
        assert funnel.url == ADDRESS

    with closing(Store(tmp_path / "db")) as store:
        store.set(funnels.ADDRESS, ADDRESS)
        asyncio.run(start(funnels.Funnel("127.0.0.1", 8417, store)))


def test_a_server_with_a_public_url_has_no_funnel(server):
    answer = server.http.post("/funnel", json={"job": "open"}, headers=OWNER)
    assert (answer.status_code, "--public-url" in answer.json()["error"]) == (422, True)
