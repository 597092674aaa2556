import json

import pytest

from haulage import logistico
from haulage.core.record import FaultyRecord
from tests.logistico.positions import CASES

PATHS = sorted(CASES.glob("*.json"))
LEGAL = [path for path in PATHS if "move" not in json.loads(path.read_bytes())["expect"]]
ILLEGAL = [path for path in PATHS if path not in LEGAL]

# A case is named for the rule that it is about, which is not always the one that refuses.
REFUSED_BY = {
    "l10-plane-too-early": "L13",
    "l11-sold-boat-sails": "L13",
    "l16-delivered-good-gone": "L15",
    "l21-card-used-up": "L22",
    "l26-no-round-twenty-one": "L24",
}


def test_all_the_cases_are_here():
    assert len(PATHS) == 50


@pytest.mark.parametrize("path", LEGAL, ids=lambda path: path.stem)
def test_a_legal_game_ends_as_expected(path):
    view = logistico.load(path).view()
    assert json.loads(path.read_bytes())["expect"] == {
        "round": view.round,
        "over": view.over,
        "money": [player.money for player in view.players],
        "discs": len(view.demands),
        "winners": list(view.winners),
    }


@pytest.mark.parametrize("path", ILLEGAL, ids=lambda path: path.stem)
def test_an_illegal_move_is_refused_by_its_rule(path):
    with pytest.raises(FaultyRecord) as refusal:
        logistico.load(path)
    assert refusal.value.move == json.loads(path.read_bytes())["expect"]["move"]
    assert refusal.value.rule == REFUSED_BY.get(path.stem, path.stem[:3].upper())
