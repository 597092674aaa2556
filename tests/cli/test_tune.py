"""`tune`, as it is typed."""

import json

import pytest

from haulage.talathen.campaign import PACKS
from tests.cli.running import answer, haulage
from tests.lab.talathen.playtests import SOUND, pack_with


def test_without_a_goal_it_lists_the_goals_and_the_numbers_as_they_stand():
    found = answer("tune", "talathen", "--set", "income=8")
    keys = [goal["key"] for goal in found["goals"]]
    assert keys == ["investing", "captures", "requests", "building"]
    assert found["numbers"][0] == {"key": "income", "label": "Income", "value": 8, "range": [0, 20]}
    assert "Income: 6, and may be 0 to 20." in haulage("tune", "talathen").stdout


def test_it_prints_the_answer_first_and_then_its_settings(tmp_path):
    start = {"income": 0, "posts": {}, "manufacturing": {"Fuel": 10}}
    pack = pack_with(cards=SOUND["cards"][:1], worlds=[], local={}, start=start)
    (file := tmp_path / "poor.json").write_text(json.dumps(PACKS.written(pack)))
    goal = "--goal", "requests", "--move", "income", "--requests", 5, "--request-cards", 1
    flags = "--pack", file, "--rounds", 1, "--games", 160, "--jobs", 1
    printed = haulage("tune", "talathen", *goal, *flags).stdout
    # Each request asks for a Fuel, which costs 1, and for a credit. So four of them take 8.
    assert printed.startswith(
        "Try an income of 8 instead of 0: in 40 fresh campaigns with that, 80"
    )
    assert "--set start.income=8\n" in printed


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("logistico", "Only Talathen has goals"),
        ("talathen --move income", "Say what to reach, with --goal"),
        ("talathen --goal captures --move incom", 'Did you mean "income"?'),
    ],
)
def test_what_cannot_be_searched_is_refused(typed, reason):
    refused = haulage("tune", *typed.split())
    assert (refused.returncode, reason in refused.stderr) == (2, True)
