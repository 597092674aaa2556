"""The house rules, on both forms that start a campaign."""

import re

import pytest

from haulage.talathen.house_rules import NUMBERS


@pytest.mark.parametrize("form", ["/setup/talathen", "/new/talathen"])
def test_a_tick_starts_the_campaign_with_the_house_rules(page, server, form):
    page.goto(server.url + form)
    page.get_by_text("House rules, so that").click()
    page.get_by_label("Play with them").check()
    with page.expect_navigation():
        page.get_by_role("button", name=re.compile("Start .* campaign")).click()
    token = page.url.rpartition("/")[2]
    rules = server.http.get(f"/api/seats/{token}/record").json()["pack"]["rules"]
    assert rules.items() >= NUMBERS.items()
