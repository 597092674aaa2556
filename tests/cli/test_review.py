from tests.cli.running import answer, haulage
from tests.cli.test_commands import saved
from tests.logistico.positions import record

DELIVERY = "move e1, load red, move n1, unload red"
MISSED = record(
    round=20, goods={"e1": ["red"]}, demands={"n1": "red"}, plane="e1", moves=["rest", DELIVERY]
)
THREAT = "lets Bo's plane take the red at e1 to n1"


def test_a_review_prints_the_parts_of_a_loss(tmp_path):
    assert haulage("review", saved(tmp_path, MISSED)).stdout.splitlines()[4:8] == [
        "            The plane delivers red to n1 for 46.",
        "    Compared with the better turn, the played one:",
        "       −42  makes less profit now",
        f"       −40  {THREAT}",
    ]


def test_a_reviews_json_has_the_parts_and_the_rivals_turn(tmp_path):
    [mistake], _ = answer("review", saved(tmp_path, MISSED))["mistakes"]
    assert list(mistake) == ["move", "played", "loss", "better", "reason", "parts"]
    assert [list(part.values()) for part in mistake["parts"]] == [
        ["profit", -(46 - 4), "makes less profit now", None, None],
        ["rivals", -(46 - 6), THREAT, 1, "move e1, load red, move n1, unload red"],
    ]
