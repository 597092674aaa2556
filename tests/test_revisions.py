"""A record keeps the rules that it was played by, after a release that has newer ones."""

from unittest.mock import Mock

import pytest

from haulage import catalog
from haulage.logistico import game
from haulage.talathen import campaign
from tests.logistico import positions
from tests.talathen import campaigns

RECORDS = {
    "logistico": (game, positions.record(), ["rest"] * 3),
    "talathen": (campaign, campaigns.record(), [campaigns.DEAL, *["next"] * 5, "deal"]),
}


@pytest.fixture(autouse=True)
def second_revision(monkeypatch):
    for module in game, campaign:
        monkeypatch.setattr(module, "RULES_REVISION", 2)


@pytest.mark.parametrize(("module", "record", "moves"), RECORDS.values(), ids=RECORDS)
@pytest.mark.parametrize(
    ("written", "revision"), [({}, 1), *(({"rules_revision": n}, n) for n in (1, 2))]
)
def test_a_records_revision_reaches_the_referee_and_is_saved_again(
    monkeypatch, module, record, moves, written, revision
):
    monkeypatch.setattr(module, "apply", referee := Mock(wraps=module.apply))
    opened = catalog.open_record(record | written | {"moves": moves[:1]})
    for move in moves[1:]:
        opened.play(move)
    assert opened.round == 2
    assert [call.args[0].rules_revision for call in referee.mock_calls] == [revision] * len(moves)
    assert opened.record()["rules_revision"] == revision


def test_a_new_game_has_the_newest_revision():
    assert game.new_game(["Ann", "Bo"]).record()["rules_revision"] == 2
    assert campaign.new_campaign().record()["rules_revision"] == 2


def test_a_turn_is_drafted_by_the_records_revision():
    assert game.from_record(positions.record()).view(0).rules_revision == 1
