"""The home page and those behind it, for the owner, a friend and a guest."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from haulage.core.files import LARGEST_FILE
from tests.browser.actions import (
    fits_its_window,
    give_file,
    press,
    say_yes,
    serious_findings,
    set_up,
    wait_until_idle,
)
from tests.logistico.positions import record


def delete_and_find(home, server, title):
    home.goto(server.url)
    home.get_by_label(f"Delete {title}").tap()
    say_yes(home)
    home.get_by_role("link", name="Deleted tables (1)").tap()
    home.wait_for_url("**/tables?*")


@pytest.mark.own_server
def test_a_table_is_renamed_deleted_brought_back_purged_and_restored(server, visit, tmp_path):
    ann = server.open(record())["seats"][0]
    home, seat = visit(server.link, phone=True), visit(f"{server.url}/t/{ann}")
    wait_until_idle(seat)
    home.get_by_label("Rename Ann and Bo").tap()
    home.get_by_label("Title").fill("<Tuesdays>")
    home.get_by_role("button", name="Save", exact=True).tap()
    expect(home.get_by_role("link", name="<Tuesdays> Ann and Bo")).to_contain_text("just now")
    expect(home.get_by_role("img", name="The board: The Five Isles")).to_be_visible()
    assert fits_its_window(home)
    assert serious_findings(home) == []
    with home.expect_download() as started:
        home.get_by_role("link", name="Download a backup").tap()
    started.value.save_as(saved := tmp_path / "saved.sqlite")
    with closing(sqlite3.connect(saved)) as db, db:
        db.execute("INSERT INTO settings VALUES ('padding', zeroblob(?))", [LARGEST_FILE])

    delete_and_find(home, server, "<Tuesdays>")
    expect(seat.get_by_text("This table was deleted")).to_be_visible()
    seat.close()
    home.get_by_label("Bring back <Tuesdays>").tap()
    expect(home.get_by_text("There are none.")).to_be_visible()
    assert server.view(ann)["played"] == 0
    delete_and_find(home, server, "<Tuesdays>")
    home.get_by_label("Purge <Tuesdays>").tap()
    say_yes(home)
    expect(home.get_by_text("There are none.")).to_be_visible()

    home.goto(f"{server.url}/backups")
    give_file(home, "The backup's file", saved)
    home.context.set_offline(True)
    home.get_by_role("button", name="Restore").tap()
    expect(home.get_by_role("alert")).to_contain_text("did not answer")
    home.context.set_offline(False)
    home.get_by_role("button", name="Restore").press("Enter")
    expect(home.locator("#outcomes")).to_contain_text("added, with its old links.")
    assert server.move(ann, "rest").json()["played"] == 1


def test_the_set_up_keeps_names_and_bots_but_gives_a_title_and_a_seed_once(page, server):
    set_up(page, "game")
    page.get_by_label("Title").fill("League")
    page.get_by_label("Name in seat 3").fill("Zoë")
    page.get_by_label("Who plays seat 2").select_option("random")
    page.get_by_label("random order").check()
    page.get_by_label("Map", exact=True).select_option("fresh small")
    seed = page.get_by_label("Seed").input_value()
    page.reload()
    expect(page.get_by_label("Seed")).to_have_value(seed)
    assert serious_findings(page) == []
    press(page, "Start Logistico")
    page.wait_for_url("**/t/*")
    view = server.view(page.url.split("/")[-1])
    assert view["title"] == "League"
    assert {player["name"] for player in view["players"]} == {"Ann", "Bo", "Zoë"}

    page.goto(f"{server.url}/setup/logistico")
    expect(page.get_by_label("Name in seat 3")).to_have_value("Zoë")
    expect(page.get_by_label("Who plays seat 3")).to_have_value("here")
    expect(page.get_by_label("Who plays seat 2")).to_have_value("random")
    expect(page.get_by_label("Title")).to_have_value("")
    expect(page.get_by_label("Seed")).not_to_have_value(seed)


def test_a_friend_starts_a_table_by_a_link_until_it_is_revoked(page, visit):
    page.get_by_role("link", name="Let a friend start tables").click()
    page.wait_for_url("**/friends")
    page.get_by_label("Friend's name").fill("Mia")
    page.get_by_role("button", name="Make a link").click()
    friend = visit(page.get_by_label("Link for Mia").input_value(), phone=True)
    set_up(friend, "campaign")
    friend.get_by_label("Title").fill("Blockade")
    press(friend, "Start a campaign")
    friend.wait_for_url("**/t/*")
    friend.go_back()
    friend.get_by_role("link", name="Haulage").tap()
    expect(friend.get_by_role("link", name="Blockade")).to_contain_text("Waiting for you")
    expect(friend.get_by_text("can start 2 more tables")).to_be_visible()

    page.reload()
    expect(page.get_by_text("1 of 3 tables used")).to_be_visible()
    assert serious_findings(page) == []
    page.get_by_label("Revoke Mia's link").click()
    say_yes(page)
    expect(page.get_by_text("Mia's link is revoked")).to_be_visible()
    friend.reload()
    expect(friend.get_by_text("Your link for starting tables was revoked")).to_be_visible()
    expect(friend.get_by_role("link", name="Set up")).to_have_count(0)
