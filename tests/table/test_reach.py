"""The list of jobs, what pointing shows, the price tags' warnings and the trails."""

import re
from itertools import islice

import pytest

from haulage.core.words import signed
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.foresight import next_turn_of
from haulage.logistico.game import from_record
from haulage.logistico.jobs import jobs_in_reach
from haulage.logistico.state import Due
from haulage.logistico.view import own_turn
from haulage.table.caches import Memo
from haulage.table.logistico.board import draw_places
from haulage.table.logistico.draft import Draft
from haulage.table.logistico.job_list import card_rows, job_rows, load_rows
from haulage.table.logistico.pointing import rival_reach
from tests.logistico.playing import turns_of_a_game
from tests.logistico.positions import position, record
from tests.refusals import refused
from tests.server import OWNER

# Ann's boat is due in round 2, when a delivery earns 10, or 16 with a card.
BOARD = {
    "round": 2,
    "boat": "s1",
    "goods": {"n1": ["red"], "n3": ["grey"]},
    "demands": {"n2": "red", "e3": "red", "e4": "red", "e1": "grey"},
    "bo": {"boat": "s2"},
}


def asked(server, token, what="", **page):
    return server.http.post(f"/t/{token}/logistico/{what}".rstrip("/"), json=page)


def rows(server, token, **page):
    """Each listed job's target, actions and profit."""
    markup = asked(server, token, "jobs", **page).json()["markup"]
    row = r'data-target="(job .*?)".*?<span>(\d+) <span.*?profit</span> (\S+)'
    return re.findall(row, markup, re.DOTALL)


def figures(marks):
    label = re.compile(r'class="figure (\w+)".*>(.+)</text>')
    return {target: label.search(markup).groups() for target, markup in marks["figures"].items()}


def drafting(server, token, move):
    return {"turn": asked(server, token).json()["next"]["key"], "draft": move}


def money_made(game, turn):
    """What the referee pays for a turn, before any storage."""
    events = from_record(game.record()).play(turn.move)
    return sum(e.amount for e in events if getattr(e, "cause", "storage") != "storage")


def test_each_row_drafts_a_turn_that_the_referee_accepts_for_the_rows_figures():
    kinds = set()
    for game, start in turns_of_a_game("five-isles", 3, every=4):
        drafts = [Draft([start])]
        drafts += [drafts[0].after(row.target) for row in list(job_rows(drafts[0]))[:1]]
        for draft in drafts:
            before = draft.last_stop
            for row in (*list(job_rows(draft))[:4], *card_rows(draft), *load_rows(draft)[:1]):
                end = draft.after(row.target).turn
                assert money_made(game, end) == before.profit + row.profit
                assert end.actions == before.actions + row.actions
                assert end.earnings[: len(before.earnings)] == before.earnings
                if row.colour:
                    assert {before.demands[area] for area in row.areas} == {row.colour}
                kinds.add((row.target.split()[0], bool(before.steps)))
    assert kinds >= {("job", False), ("job", True), ("good", False), ("demand", False)}


def test_a_rivals_reach_is_what_the_referee_accepts_when_the_turn_comes():
    best_jobs = 0
    for game, turn in turns_of_a_game("five-isles", 4, every=2):
        start = next_turn_of(game.view(), Due(turn.seat, turn.vehicle))
        marks, jobs, name = rival_reach(start), jobs_in_reach([start]), turn.board.name
        assert f"{turn.player.name}'s {turn.vehicle} has {len(jobs) or 'no'} job" in marks.caption
        assert set(marks.figures) == {f"demand {job.target}" for job in jobs}
        for target, (_, text) in figures(marks._asdict()).items():
            ends = [end for job, end in jobs.items() if f"demand {job.target}" == target]
            assert text == signed(max(end.profit for end in ends))
        for job, end in list(jobs.items())[:1]:
            card = 6 if job.target in turn.cards else 0  # which no rival can know of
            profit = money_made(game, end) - card
            source = name(job.source) if job.source else f"the {job.vehicle}"
            best = f"{job.colour} from {source} to {name(job.target)}, for {signed(profit)}."
            assert marks.caption.endswith(best)
            best_jobs += 1
    assert best_jobs >= 5


def test_the_list_goes_on_from_the_draft(server):
    ann = server.open(record(**BOARD))["seats"][0]
    assert rows(server, ann) == [
        ("job boat red n2 n1", "2", "+8"),
        ("job boat red e3 n1", "4", "+4"),
        ("job boat grey e1 n3", "4", "+4"),
    ]
    page = drafting(server, ann, "load red n1, unload red n2")
    assert rows(server, ann, **page) == [("job boat grey e1 n3", "4", "0")]
    after = asked(server, ann, **page, click="job boat grey e1 n3").json()["next"]["draft"]
    assert after == "load red n1, unload red n2, move s2, load grey n3, move s3, unload grey e1"


@pytest.mark.parametrize(
    "target",
    ["job boat red e4 n1", "job boat red e1 n1", "job truck red n2", "job boat red x y z"],
)
def test_a_job_that_cannot_be_done_is_refused(target):
    with refused(saying="no longer in reach"):
        Draft([own_turn(position(**BOARD).view(0))]).after(target)


def test_pointing_at_a_good_puts_a_figure_on_each_disc_that_wants_it(server):
    ann = server.open(record(**BOARD | {"round": 1, "bo": {"boat": "s3"}}))["seats"][0]
    assert figures(asked(server, ann, "reach", target="good n1 red").json()) == {
        "demand n2": ("gain", "+6"),
        "demand e3": ("refused", "−1"),  # It must sail on from Bo's boat.
        "demand e4": ("beyond", "not now"),
    }
    page = drafting(server, ann, "load red n1")
    aboard = figures(asked(server, ann, "reach", target="vehicle 0 boat", **page).json())
    assert aboard["demand n2"] == ("gain", "+7")


def test_a_rivals_reach_allows_for_a_due_draft_and_for_no_bonus_card(server):
    def reach(cards, move=""):
        ann = server.open(record(**BOARD | {"bo": {"boat": "s2", "cards": cards}}))["seats"][0]
        page = drafting(server, ann, move)
        return asked(server, ann, "reach", target="vehicle 1 boat", **page).json()

    assert reach(["e1"]) == reach(["n1"])
    assert figures(reach(["e1"]))["demand e1"] == ("gain", "+6")
    assert "good n1 red" in reach([])["reached"]
    assert reach([], "load red n1")["reached"] == ["vehicle 1 boat", "good n3 grey", "demand e1"]


def test_covered_cards_are_in_no_row_and_no_figure(server):
    def sent(cards, **page):
        host = server.open(record(**BOARD, cards=cards))["host"]
        page |= drafting(server, host, "")
        pointed = asked(server, host, "reach", target="good n1 red", **page)
        return asked(server, host, "jobs", **page).json(), pointed.json()

    twins = ["n2", "n1"], ["e3", "e1"]
    assert sent(twins[0]) == sent(twins[1])
    one, other = (sent(cards, uncovered=True) for cards in twins)
    assert one[0] != other[0]
    assert one[1] != other[1]


def test_the_hosts_switch_covers_the_list_and_the_rivals_reach(server):
    tokens = server.open(record(**BOARD))
    ann, watch = tokens["seats"][0], tokens["watch"]
    assert asked(server, ann).json()["parts"]["jobs"]
    assert asked(server, watch, "reach", target="vehicle 1 boat").json()["figures"]
    asked(server, tokens["host"], "allow-hints", allowed=False).raise_for_status()
    assert asked(server, ann).json()["parts"]["jobs"] == ""
    assert asked(server, ann, "jobs").status_code == 403
    for token in (ann, watch):
        assert not any(asked(server, token, "reach", target="vehicle 1 boat").json().values())
    assert asked(server, ann, "reach", target="good n1 red").json()["figures"]


def test_neither_a_lesson_nor_a_replay_nor_a_spectator_has_a_list(server):
    learner = server.http.post("/new/lesson", headers=OWNER).json()["token"]
    tokens = server.open(record(**BOARD, moves=["load red n1"]))
    for token, page in ((learner, {}), (tokens["seats"][1], {"at": 0}), (tokens["watch"], {})):
        assert asked(server, token, **page).json()["parts"]["jobs"] == ""
        assert asked(server, token, "jobs", **page).json() == {"markup": ""}
    assert not asked(server, learner, "reach", target="vehicle 1 boat").json()["caption"]


def test_a_name_in_the_caption_is_sent_as_text(server):
    ann = server.open(record(**BOARD | {"bo": {"boat": "s2", "name": "<b>&"}}))["seats"][0]
    assert "<b>&'s boat" in asked(server, ann, "reach", target="vehicle 1 boat").json()["caption"]


def test_a_tag_warns_if_the_referee_would_refuse_the_turn_for_its_profit():
    warned = 0
    for game, start in turns_of_a_game("five-isles", 5, every=3):
        draft, view = Draft([start]), game.view(game.seat)
        for row in list(job_rows(draft))[:1]:
            draft = draft.after(row.target)
        drawn = "".join(draw_places(Memo(), lay_out(view.pack), view, draft).values())
        tags = re.findall(r'data-target="(place \S+)" class="trip ?(\w*)"', drawn)
        for target, look in tags:
            end = draft.after(target).turn
            assert (look == "spoiling") == (end.income > 0 >= end.profit and look != "barred")
        spoiling = [look for _, look in tags].count("spoiling")
        assert drawn.count('class="warning"') == spoiling
        warned += spoiling
    assert warned >= 10


def test_the_trails_are_those_since_the_seats_last_turn(server):
    game, _ = next(islice(turns_of_a_game("five-isles", 1), 4, None))
    tokens = server.open(game.record())  # The seats 0, 1, 2 and 0 have moved.

    def trails(token, **page):
        trail = asked(server, token, **page).json()["parts"]["trail"]
        return [int(seat) for seat in re.findall(r'"trail seat-(\d)"', trail)]

    assert [trails(token) for token in tokens["seats"]] == [[0], [2, 0], [0]]
    assert trails(tokens["watch"]) == [1, 2, 0]
    assert [trails(tokens["seats"][1], at=at) for at in (0, 2)] == [[], [1]]


def test_a_boat_that_works_without_moving_leaves_a_trail(server):
    bo = server.open(record(**BOARD, moves=["load red n1, unload red n2"]))["seats"][1]
    trail = asked(server, bo).json()["parts"]["trail"]
    assert (trail.count('"gone"'), trail.count('"from-sea"')) == (2, 2)
