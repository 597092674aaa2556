"""The invite panel's ways in from afar, with a stand-in for Tailscale's command."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.actions import missed_controls, press
from tests.server import Server
from tests.tailscale import CONSENT, NAME, Tailscale

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The stand-in is a shell script.")


@pytest.fixture
def tailscale(tmp_path):
    (tailscale := Tailscale(tmp_path / "bin")).install()
    return tailscale


@pytest.fixture
def server(tmp_path, tailscale):
    with Server(tmp_path, path=tailscale.folder) as up:
        yield up
    assert up.errors.read_text() == ""


def test_the_owner_opens_a_funnel_through_its_consent_and_turns_it_off(page, server, tailscale):
    tailscale.set(state="NeedsLogin")
    page.goto(f"{server.url}/t/{server.with_bots(None, None)}#invite")
    state, link = page.locator("#funnel-state"), page.get_by_label("Link for spectators")
    expect(state).to_contain_text("Tailscale is signed out")

    tailscale.set(state="Running", consent="blocks")
    press(page, "Open with Tailscale")
    expect(state.get_by_role("link")).to_have_attribute("href", CONSENT)
    page.reload()
    press(page, "Invite")
    expect(state).to_contain_text("Haulage then goes on by itself")
    tailscale.set(consent=None)
    expect(state).to_contain_text("Tailscale confirms it")
    assert link.input_value().startswith(f"https://{NAME}/t/")
    assert not missed_controls(page)

    press(page, "Turn off")
    expect(state).to_contain_text("Tailscale is ready")
    assert link.input_value().startswith(server.url)


def test_the_panel_does_not_call_tailscale_ready_before_it_has_looked(page, server, tailscale):
    tailscale.set(state="NeedsLogin")
    page.goto(f"{server.url}/t/{server.with_bots(None, None)}")
    page.evaluate(
        """() => new MutationObserver(([{ target }]) => (window.first ??= target.textContent))
            .observe(document.querySelector("#invite"), { attributeFilter: ["open"] })"""
    )
    press(page, "Invite")
    expect(page.locator("#funnel-state")).to_contain_text("Tailscale is signed out")
    assert "Tailscale is ready" not in page.evaluate("window.first")


def test_the_owner_pastes_a_tunnels_address_and_removes_it(page, server):
    page.goto(f"{server.url}/t/{server.with_bots(None, None)}#invite")
    field, link = page.get_by_label("Paste the address"), page.get_by_label("Link for spectators")
    expect(page.locator("#funnel-state")).to_contain_text("Tailscale is ready")
    page.get_by_text("For one evening").click()
    field.fill(server.url)
    field.press("Enter")
    expect(page.locator("#refusal")).to_contain_text("Friends far away cannot reach")
    expect(field).to_have_value(server.url)
    page.reload()
    press(page, "Invite")
    expect(field).to_have_value(server.url)

    field.fill("|  tunnel.example/  |")
    press(page, "Use this address")
    expect(page.locator("#public-address")).to_contain_text("Not confirmed")
    assert link.input_value().startswith("https://tunnel.example/t/")
    server.http.get("/", headers={"Host": "tunnel.example"})
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#public-address time")).not_to_be_empty()
    assert not missed_controls(page)

    press(page, "Remove")
    expect(page.locator("#funnel-state")).to_contain_text("Tailscale is ready")
    page.reload()
    press(page, "Invite")
    expect(field).to_have_value("")
    assert link.input_value().startswith(server.url)
