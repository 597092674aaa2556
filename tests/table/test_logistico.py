"""Plans, standing orders, take-backs and changes of seat, as a page asks for them."""

from tests.logistico.positions import record
from tests.server import OWNER

PARCEL = {"goods": {"n1": ["red", "red"]}, "demands": {"e1": "red"}}
DELIVERY = "load red, move e1, unload red"


def act(server, token, what, **body):
    return server.http.post(f"/t/{token}/logistico/{what}", json=body)


def update(server, token, **page):
    """All but the revision, which says no more than that something has changed."""
    return server.http.post(f"/t/{token}/logistico", json=page).json() | {"revision": None}


def moves(server, tokens):
    return server.http.get(f"/api/seats/{tokens['host']}/record").json()["moves"]


def test_a_plan_is_secret_and_is_played_with_the_move_before_it(server):
    tokens = server.open(record(**PARCEL))
    ann, bo = tokens["seats"]
    before = [update(server, token) for token in (ann, tokens["watch"])]
    act(server, bo, "plan", seat=1, played=0, move=DELIVERY)
    assert [update(server, token) for token in (ann, tokens["watch"])] == before
    server.move(ann, "rest")
    assert moves(server, tokens) == ["rest", DELIVERY]


def test_a_plan_that_would_earn_otherwise_waits_even_if_it_was_sent_late(server):
    tokens = server.open(record(**PARCEL))
    ann, bo = tokens["seats"]
    server.move(ann, DELIVERY)
    act(server, bo, "plan", seat=1, played=0, move=DELIVERY)
    assert moves(server, tokens) == [DELIVERY]
    assert "would now make −4 and not +4" in update(server, bo)["parts"]["turn"]


def test_nobody_acts_for_another_seat(server):
    tokens = server.open(record())
    for token in (tokens["seats"][0], tokens["watch"]):
        assert act(server, token, "plan", seat=1, played=0, move="rest").status_code == 403
        assert act(server, token, "standing-order", seat=1, resting=True).status_code == 403
        body = {"token": tokens["seats"][1], "bot": "greedy", "remote": True}
        assert server.http.post(f"/t/{token}/logistico/played-by", json=body).status_code == 403


def test_a_standing_order_rests_a_plane_only_while_it_has_nothing_to_do(server):
    for board, expected in (({}, ["rest", "rest"]), (PARCEL, ["rest"])):
        tokens = server.open(record(**board))
        ann, bo = tokens["seats"]
        act(server, bo, "standing-order", seat=1, resting=True)
        server.move(ann, "rest")
        assert moves(server, tokens) == expected


def test_a_take_back_needs_the_other_person_and_lapses_with_a_move(server):
    tokens = server.open(record(moves=["move e1"]))
    ann, bo = tokens["seats"]
    act(server, ann, "take-back", move=0)
    act(server, ann, "answer", move=0, agree=True)
    assert act(server, tokens["watch"], "answer", move=0, agree=True).status_code == 403
    act(server, bo, "answer", move=0, agree=False)
    assert server.view(ann)["notices"] == ["Round 1: Bo did not agree to a take-back."]
    act(server, ann, "take-back", move=0)
    server.move(bo, "rest")
    assert act(server, bo, "answer", move=0, agree=True).status_code == 422
    assert moves(server, tokens) == ["move e1", "rest"]


def test_a_standing_order_goes_on_once_a_take_back_is_declined(server):
    tokens = server.open(record(moves=["move e1"]))
    ann, bo = tokens["seats"]
    act(server, ann, "take-back", move=0)
    act(server, bo, "standing-order", seat=1, resting=True)
    assert moves(server, tokens) == ["move e1"]
    act(server, bo, "answer", move=0, agree=False)
    assert moves(server, tokens) == ["move e1", "rest"]


def test_against_bots_a_turn_is_taken_back_at_once_and_only_once(server):
    played = ["move e1", "rest", "move n1", "rest"]
    game = record(**PARCEL, rules={"last_round_discs": 0}, moves=played)
    game |= {"bots": [None, "greedy"]}
    host = server.http.post("/new/record", json=game, headers=OWNER).json()["token"]
    statuses = [act(server, host, "take-back", move=2).status_code for _ in range(2)]
    assert (statuses, server.view(host)["played"]) == ([200, 422], 2)


def test_a_bot_takes_a_deserted_seat_and_gives_it_back(server):
    tokens = server.open(record())
    bo = tokens["seats"][1]

    def seat(bot):
        body = {"token": bo, "bot": bot, "remote": True}
        return server.http.post(f"/t/{tokens['host']}/logistico/played-by", json=body)

    assert "no bot" in seat("genius").json()["error"]
    seat("greedy")
    assert update(server, bo)["next"] is None
    seat(None)
    server.move(tokens["seats"][0], "rest")
    assert server.move(bo, "rest").status_code == 200
    assert len(server.view(bo)["notices"]) == 2


def test_covered_cards_are_not_given_away_by_the_page(server):
    def shown(cards, **page):
        host = server.open(record(**PARCEL, cards=cards))["host"]
        return update(server, host, turn="0 1 plane", draft=DELIVERY, **page)["parts"]

    assert shown(["e1"]) == shown(["n3"])
    assert "+10" in shown(["e1"], uncovered=True)["turn"]


def test_a_rival_s_cards_change_nothing_that_others_are_sent(server):
    def shown(cards):
        tokens = server.open(record(**PARCEL, bo={"cards": cards}, moves=["rest"]))
        viewers = (tokens["seats"][0], tokens["watch"])
        return [update(server, token, at=at, uncovered=True) for token in viewers for at in (0, 1)]

    assert shown(["e1"]) == shown(["n3"])
