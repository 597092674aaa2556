"""Positions on the small map of the cases."""

import json
from pathlib import Path

from haulage.logistico.game import from_record

CASES = Path(__file__).parent / "cases"


def record(*, rules=None, round=1, goods=None, demands=None, bo=None, moves=(), **ann):
    """Ann and Bo have only their planes, unless told. Other keywords are Ann's."""
    pack = json.loads((CASES / "example-1-boat.json").read_bytes())["pack"]
    player = {"money": 40, "boat": None, "plane": "n1", "truck": None, "cards": []}
    return {
        "format": 1,
        "game": "logistico",
        "pack": pack | {"rules": rules or {}},
        "setup": {
            "round": round,
            "goods": goods or {},
            "demands": demands or {},
            "players": [player | {"name": "Ann"} | ann, player | {"name": "Bo"} | (bo or {})],
        },
        "moves": list(moves),
    }


def position(**changes):
    return from_record(record(**changes))


def money(game):
    return [player.money for player in game.view().players]
