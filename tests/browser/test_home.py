"""The owner's care for the tables: deleting one, bringing it back, and a backup."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import fits_its_window, say_yes, serious_findings, wait_until_idle
from tests.cli.running import answer
from tests.logistico.positions import record


@pytest.mark.own_server
def test_a_table_is_deleted_brought_back_and_backed_up(server, visit, tmp_path):
    ann = server.open(record())["seats"][0]
    home, seat = visit(server.link, phone=True), visit(f"{server.url}/t/{ann}")
    wait_until_idle(seat)

    home.get_by_label("Delete the table of Ann and Bo").click()
    say_yes(home)
    expect(seat.get_by_text("This table was deleted")).to_be_visible()
    home.get_by_text("Deleted tables (1)").click()
    assert fits_its_window(home)
    assert serious_findings(home) == []

    home.get_by_label("Bring back the table of Ann and Bo").click()
    expect(home.get_by_role("link", name="Ann and Bo")).to_be_visible()
    assert server.move(ann, "rest").json()["played"] == 1

    with home.expect_download() as started:
        home.get_by_role("link", name="Download a backup").click()
    restored = answer("restore", started.value.path(), "--data", tmp_path / "elsewhere")
    assert restored["tables"] == [{"game": "logistico", "title": "Ann and Bo", "fate": "added"}]
