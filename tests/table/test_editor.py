"""The editor's routes."""

import json

import pytest

from tests.logistico.positions import record
from tests.server import OWNER

# Two islands of two areas each, with a sea space to the north and one to the south.
SPOTS = [
    (300, 400, 0),
    (450, 400, 0),
    (750, 400, 1),
    (900, 400, 1),
    (600, 200, None),
    (600, 600, None),
]


def draft(**changes):
    places = [
        {"key": key, "name": f"Place {key}", "at": [x, y], "island": island}
        for key, (x, y, island) in enumerate(SPOTS)
    ]
    places[0]["airfield"] = True
    islands = [{"key": 0, "name": "West"}, {"key": 1, "name": "East"}]
    return {"islands": islands, "places": places} | changes


def post(server, route, body):
    return server.http.post(f"/editor/{route}", json=body, headers=OWNER)


def suggested(server, **changes):
    links = post(server, "review", draft(**changes)).json()["links"]
    return {tuple(link["ends"]): link["kind"] for link in links}


def test_links_of_all_four_kinds_are_suggested(server):
    assert suggested(server) == {
        (0, 1): "highways",  # from the airfield to the bridge
        (1, 2): "highways",
        (2, 3): "roads",
        (4, 5): "lanes",
    } | {(sea, area): "shores" for sea in (4, 5) for area in range(4)}


def test_a_link_that_is_made_or_declined_is_not_suggested(server):
    left = suggested(server, links=[{"kind": "highways", "ends": [3, 0]}], declined=[[5, 4]])
    assert left.keys().isdisjoint({(0, 3), (1, 2), (4, 5)})


def test_a_warning_names_places_as_the_user_does_and_points_at_them(server):
    found = post(server, "review", draft(links=[{"kind": "lanes", "ends": [4, 5]}])).json()
    assert {"text": 'No vehicle can get to the area "Place 3".', "places": [3]} in found["warnings"]


def test_any_names_become_ids_that_a_move_can_hold(server):
    made = draft()
    for place, name in zip(
        made["places"], ["St Ives, Old", "st ives old", "", ",", "Øy", "ØY"], strict=True
    ):
        place["name"] = name
    map = json.loads(post(server, "pack", {"draft": made}).json()["file"])["map"]
    assert map["islands"] == {
        "west": ["st-ives-old", "st-ives-old-2"],
        "east": ["unnamed", "unnamed-2"],
    }
    assert map["seas"] == ["øy", "øy-2"]


def test_a_record_without_drawing_data_can_be_opened(server):
    opened = post(server, "file/draft", record()).json()
    map = json.loads(post(server, "pack", {"draft": opened["draft"]}).json()["file"])["map"]
    assert map == record()["pack"]["map"] | {"cards": map["cards"]}
    assert sorted(map["cards"]) == sorted(record()["pack"]["map"].get("cards", []))


def test_a_draft_with_a_link_to_nowhere_is_refused(server):
    response = post(server, "review", draft(links=[{"kind": "roads", "ends": [0, 99]}]))
    assert (response.status_code, "does not have" in response.json()["error"]) == (422, True)


@pytest.mark.parametrize(
    "route", ["review", "photo", "pack", "print", "choice/board", "file/draft"]
)
def test_the_editor_is_the_owners_alone(server, route):
    assert server.http.get("/editor").status_code == 401
    assert server.http.post(f"/editor/{route}", json={}).status_code == 401
