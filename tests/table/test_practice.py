"""Puzzles and retries, as their pages ask for them."""

import asyncio
import re
import threading
from html import unescape
from unittest.mock import Mock

import pytest

from haulage.bots.logistico.puzzle_set import built_in_puzzle, stored_puzzles
from haulage.bots.logistico.puzzles import Grade, same_goods
from haulage.bots.logistico.warmup import load_kernel
from haulage.core.words import signed
from haulage.logistico.notation import Go, Load, Unload
from haulage.logistico.view import own_turn
from haulage.table.logistico.draft import Draft
from haulage.table.logistico.practice import routes
from haulage.table.logistico.practice.click_list import draw_clicks
from haulage.table.logistico.practice.judging import MOST_IN_A_MINUTE, MOST_IN_LINE, Judging
from haulage.table.logistico.practice.progress import Progress
from haulage.table.play.bot_queue import BotQueue
from haulage.table.play.logistico import daily
from haulage.table.play.logistico.extras import Advice, CostlyTurn
from haulage.table.play.logistico.person import Person
from haulage.table.play.side_jobs import SideJobs
from haulage.table.refusals import TooFast, Unavailable
from haulage.table.storage.reviewed import reviewed_turns
from tests.logistico.last_turns import (
    BLUE_JOB,
    DELIVERY,
    IDLE,
    LAST,
    RED_JOB,
    TWO_JOBS,
    last_turn,
    reviewed,
)
from tests.server import OWNER
from tests.table.solo import DAY, deal, play, unserved
from tests.table.test_logistico import update as table_update

KEY = next(iter(stored_puzzles()))


def retry(token, move=LAST):
    return f"/t/{token}/logistico/retry/{move}"


def puzzles(token):
    return f"/t/{token}/logistico/puzzles"


def attempt(server, url, **page):
    return server.http.post(url, json=page).raise_for_status().json()


def words(markup):
    return " ".join(re.sub(r"<[^>]*>", "", markup).split())


def next_puzzle(server, url, headers=None, **progress):
    return server.http.post(url, json=progress, headers=headers).raise_for_status().json()


@pytest.fixture(scope="module")
def table(server):
    return reviewed(server)


@pytest.fixture(autouse=True)
def no_key(server):
    server.http.cookies.clear()


@pytest.mark.parametrize(
    ("move", "said"),
    [
        (DELIVERY, "Right! You found the answer."),
        (f"{DELIVERY}, move e1", "Right! Your turn is about as good as the answer."),
        (f"{DELIVERY}, move e3", "another place to end gains about 5 Logi more. Try again."),
        ("sell", "Another turn is about 39 Logi better. Try again."),
        (IDLE, "It does what was done in the game. Try again."),
    ],
)
def test_a_retry_is_judged_and_only_success_shows_the_answer(server, table, move, said):
    update = attempt(server, retry(table["seats"][0]), tried=move)
    assert said in words(update["parts"]["verdict"])
    right, page = said.startswith("Right"), words("".join(update["parts"].values()))
    assert update["over"] == ("delivers red" in page) == bool(update["parts"]["advised"]) == right
    assert "(−1), and that lost about 43 Logi" in page


def test_the_answer_is_shown_on_asking_with_what_the_last_try_lost(server, table):
    answer = attempt(server, retry(table["watch"]), tried="sell", asked=True)["parts"]["turn"]
    assert "It loads red at n2, drives to e2 and delivers red at e2 (+42)." in words(answer)
    assert re.findall(r"in all (\S+)", words(answer)) == ["+42", "−39"]
    assert f'href="/t/{table["watch"]}#review-{LAST}"' in answer


def test_the_answer_outlines_its_good_and_its_disc(server, table):
    drawn = attempt(server, retry(table["watch"]), asked=True)["parts"]["advised"]
    assert re.findall(r'<(\w+)[^>]*class="gone"', drawn) == ["rect", "circle"]


def test_an_outline_goes_round_its_own_good_among_several(server, table):
    parts = attempt(server, retry(table["watch"]), asked=True)["parts"]
    [spot] = re.findall(r'(translate\([^)]*\))[^>]*><rect[^>]*class="gone"', parts["advised"])
    assert re.search(
        re.escape(spot) + '[^>]*><g data-target="good n2 red"', "".join(parts.values())
    )


def test_a_malformed_address_is_not_blamed_on_json(server, table):
    assert "JSON" not in server.http.get(retry(table["watch"], "x")).json()["error"]


def test_a_verdict_is_not_left_to_speak_of_another_draft(server, table):
    update = attempt(server, retry(table["host"]), tried="sell", draft=DELIVERY)
    assert words(update["parts"]["verdict"]) == "Your last try was not the best. Try again."


def test_a_retry_takes_any_turn_that_is_as_good(server):
    url = retry(reviewed(server, TWO_JOBS, "sell")["host"])
    marks = {attempt(server, url, tried=job)["mark"] for job in (RED_JOB, BLUE_JOB)}
    assert marks == {"best", "good"}


def test_a_turn_is_called_yours_only_if_you_played_it(server, table):
    headings = [words(attempt(server, retry(token))["parts"]["turn"]) for token in table["seats"]]
    assert "for your truck" in headings[0]
    assert "for Ann&#39;s truck" in headings[1]


def test_a_bonus_card_is_called_yours_only_if_you_held_it(server):
    ann, bo = reviewed(server, cards=["e2"])["seats"]

    def answer(token):
        return unescape(attempt(server, retry(token), asked=True)["parts"]["turn"])

    assert "with your bonus card for 52" in answer(ann)
    assert "with Ann's bonus card for 52" in answer(bo)
    review = table_update(server, bo, at=LAST, answered=LAST)["parts"]["turn"]
    assert "with Ann's bonus card for 52" in unescape(review)


def test_pointing_at_a_good_gives_its_profit_after_the_draft(server, table):
    def figures(target, draft=""):
        marks = attempt(server, f"{retry(table['watch'])}/reach", target=target, draft=draft)
        return {disc: words(figure) for disc, figure in marks["figures"].items()}

    assert figures("good n2 red") == {"demand e2": "+42"}
    assert figures("good n2 red", "load blue") == {"demand e2": "+41"}  # 4 actions cost 6, not 1.
    assert figures("good n2 blue") == figures("nothing") == {}


def click_for(step, turn):
    match step:
        case Go(place):
            return f"place {place}"
        case Load(colour, area):
            return f"good {area or turn.place} {colour}"
        case Unload(colour, area) if turn.demands.get(area or turn.place) == colour:
            return f"demand {area or turn.place}"
    return f"step {step}"


def test_an_answer_can_be_drafted_from_the_list_whose_figures_are_true():
    for key in sorted(stored_puzzles())[:8]:
        view, answer, _ = built_in_puzzle(key)
        draft = Draft.of(own_turn(view), ())
        for step in answer.steps:
            listed = re.findall(
                r'data-target="(.*?)".*?<strong.*?>(.*?)<', draw_clicks(draft), re.S
            )
            click, before = click_for(step, draft.turn), draft.last_stop.profit
            draft = draft.after(click)
            if not click.startswith("step"):  # Those have buttons of their own.
                assert dict(listed)[click] == signed(draft.turn.profit - before)
        assert same_goods(view, draft.turn.move, answer)


def test_what_cannot_be_tried_is_refused_with_the_reason(server, table):
    unfinished, host = server.open(last_turn())["host"], table["host"]
    for url, body, reason in (
        (retry(unfinished), {}, "once the game is over"),
        (retry(host, 0), {}, "does not name this turn"),
        (retry(host), {"tried": "unload red"}, "L15"),
        (retry(host), {"draft": "fly away"}, "not understood"),
        (retry(host), {"draft": "x" * 5001}, "longer than"),
        (f"{puzzles(host)}/turn-x", {}, "no such puzzle"),
        (f"{puzzles(table['seats'][1])}/turn-{LAST}", {}, "no such puzzle"),
        (f"{puzzles('nobody')}/{KEY}", {}, "leads to no table"),
        (f"/puzzles/{KEY}", {}, "owner's key"),
    ):
        assert reason in server.http.post(url, json=body).json()["error"]


def all_that_is_shown(server, token):
    """A retry and a puzzle, from their frames to their answers."""
    shown = []
    for url in (retry(token), f"{puzzles(token)}/turn-{LAST}"):
        shown.append(re.sub('data-id=".*?"', "", server.http.get(url).raise_for_status().text))
        for page in ({"listing": True}, {"click": "good n2 red"}, {"tried": "sell", "asked": True}):
            shown.append(str(attempt(server, url, **page)))
        for target in ("good n2 red", "vehicle 1 truck"):
            shown.append(str(attempt(server, f"{url}/reach", target=target)))
    return "".join(shown).replace(token, "TOKEN")


def test_a_problem_shows_its_own_seats_cards_and_no_others(server):
    demands = {"e2": "red"} | dict.fromkeys(("n3", "n4", "e3", "e4"), "green")  # so none is shown

    def shown(ann, bo):
        tokens = reviewed(server, demands=demands, cards=[ann], bo={"money": 79, "cards": [bo]})
        return all_that_is_shown(server, tokens["seats"][0])

    assert shown("e4", "e3") == shown("e4", "n3") != shown("n4", "n3")


def test_a_built_in_puzzle_names_its_seats_cards_alone(server):
    stored = next(each for each in stored_puzzles().values() if len(each.moves) < 9)
    view = built_in_puzzle(stored.key).view
    hand = server.http.post(f"/puzzles/{stored.key}", json={}, headers=OWNER).json()["parts"][
        "hand"
    ]
    dealt = [card for player in stored.setup.players for card in player.cards]
    assert {card for card in dealt if view.pack.board.name(card) in hand} == set(view.cards)


def test_own_puzzles_come_by_the_links_that_played_them_and_by_no_other(server, table):
    (ann, bo), elsewhere = table["seats"], server.open(last_turn())["watch"]

    def offered(token, *remembered):
        return next_puzzle(server, puzzles(token), tokens=remembered)["url"]

    assert offered(ann) == offered(elsewhere, "lost", ann) == f"{puzzles(ann)}/turn-{LAST}"
    assert offered(table["host"]) == f"{puzzles(table['host'])}/turn-{LAST}"
    for token in (bo, table["watch"], elsewhere):
        assert offered(token, bo).removeprefix(f"{puzzles(token)}/") in stored_puzzles()


def test_a_host_has_no_puzzle_from_a_seat_with_its_own_link(server):
    tokens = server.open(last_turn())
    host, ann = tokens["host"], tokens["seats"][0]
    seat = {"token": ann, "bot": None, "remote": True}
    server.http.post(f"/t/{host}/logistico/played-by", json=seat).raise_for_status()
    server.move(ann, IDLE)
    server.http.post(f"/t/{host}/logistico/review")
    owns = ["turn-" in next_puzzle(server, puzzles(token))["url"] for token in (host, ann)]
    assert owns == [False, True]


def test_a_key_brings_the_puzzles_of_its_own_tables_on_any_device(server):
    host = reviewed(server)["host"]
    assert next_puzzle(server, "/puzzles", OWNER)["url"] == f"{puzzles(host)}/turn-{LAST}"
    made = server.http.post("/friends", json={"name": "Puzzler", "tables": 1}, headers=OWNER)
    friend = {"Authorization": f"Bearer {made.json()['key']}"}
    assert next_puzzle(server, "/puzzles", friend)["url"].startswith("/puzzles/")
    server.http.post(f"/t/{host}/delete", headers=OWNER).raise_for_status()
    assert host not in next_puzzle(server, "/puzzles", OWNER)["url"]


def test_a_turn_with_no_clear_answer_is_passed_over_and_one_that_was_met_is_not_repeated(server):
    clear, unclear = reviewed(server)["host"], reviewed(server, TWO_JOBS, "sell")["host"]
    first = next_puzzle(server, puzzles(unclear), tokens=[clear])
    assert (first["url"], len(first["passed"])) == (f"{puzzles(clear)}/turn-{LAST}", 1)
    met = [*first["passed"], *re.findall('data-id="(.*?)"', server.http.get(first["url"]).text)]
    results = [{"id": id, "outcome": "passed"} for id in met]
    second = next_puzzle(server, puzzles(unclear), tokens=[clear], results=results)
    assert ("turn-" in second["url"], second["passed"]) == (False, [])


def test_a_guests_own_game_gives_its_seat_puzzles_and_shares_its_limits(tmp_path):
    with unserved(tmp_path / "tables.sqlite") as tables:
        ann, bo = deal(tables, None, None).seats
        game, seat = Person(tables, [ann]).play_daily(DAY, "Ann"), daily.seat_on(DAY)
        play(tables, game, "idle")
        better = Advice(move="sell", profit=3, reason="")
        with tables.find(game).changing() as state:
            state.hosted.extras.review = (CostlyTurn(seat=seat, move=seat, better=better, loss=9),)
        found = [reviewed_turns(tables.store.database, [token], None) for token in (ann, bo)]
        assert [[turn.token for turn in turns] for turns in found] == [[game], []]
        links = [Mock(token=token) for token in (ann, game, bo)]
        solvers = [asyncio.run(routes._by_link(link, tables, None)) for link in links]
        assert [solver.name for solver in solvers] == [ann, ann, bo]


def progress_after(outcomes):
    """The grades that are given to a solver with these outcomes, and their progress."""
    progress, grades = Progress(), []
    for outcome in outcomes:
        puzzle = progress.pick(stored_puzzles().values())
        grades.append(puzzle.grade.name[0])
        progress = Progress(results=[*progress.results, {"id": puzzle.key, "outcome": outcome}])
    return "".join(grades), progress


def test_puzzles_get_harder_with_success_and_easier_with_failure():
    assert progress_after(["solved"] * 9 + ["missed"] * 4)[0] == "EEEMMMHHH" + "HHME"
    assert progress_after(["passed", "missed"] * 3)[1].grade is Grade.EASY


def test_no_puzzle_comes_again_before_all_have_come_and_then_the_first_does():
    _, progress = progress_after(["passed"] * (len(stored_puzzles()) + 1))
    *once, again = (result.id for result in progress.results)
    assert (sorted(once), again) == (sorted(stored_puzzles()), once[0])


def with_judging(test, clock=lambda: 0):
    async def run():
        jobs = SideJobs(queue := BotQueue())
        try:
            await test(Judging(jobs, clock))
        finally:
            await queue.stop()

    load_kernel()
    asyncio.run(run())


def test_a_job_is_done_once_on_the_bots_threads_however_many_ask():
    threads = []

    def job():
        threads.append(threading.current_thread().name)

    async def test(judging):
        await asyncio.gather(*(judging.result(asker, "key", job) for asker in "abc"))
        for _ in range(MOST_IN_A_MINUTE + 1):
            await judging.result("a", "key", job)

    with_judging(test)
    assert [name.split("_")[0] for name in threads] == ["bots"]


def test_an_asker_has_so_many_jobs_in_a_minute():
    now = [0]

    async def test(judging):
        for number in range(MOST_IN_A_MINUTE):
            await judging.result("a", number, int)
        now[0] = 45
        with pytest.raises(TooFast, match="in 15 seconds"):
            await judging.result("a", "more", int)
        await judging.result("b", "another's", int)
        now[0] = 60
        await judging.result("a", "more", int)

    with_judging(test, lambda: now[0])


def test_the_line_has_an_end_and_one_asker_cannot_fill_it():
    free = threading.Event()

    async def test(judging):
        askers = ["eager"] * MOST_IN_LINE + [*map(str, range(MOST_IN_LINE))]
        jobs = [asyncio.create_task(judging.result(a, n, free.wait)) for n, a in enumerate(askers)]
        await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        free.set()
        results = await asyncio.gather(*jobs, return_exceptions=True)
        assert [type(each) for each in results if each is not True] == [Unavailable]

    with_judging(test)
