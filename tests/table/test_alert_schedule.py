"""Which alerts an address is owed and what they say, on a clock that the tests turn."""

import time
from contextlib import ExitStack, closing
from itertools import count

import pytest
from httpx import URL
from markdown_it import MarkdownIt

from haulage import bots, logistico
from haulage.core.chat import NO_MENTION, without_markup
from haulage.table.play import deadlines
from haulage.table.play.alerts import wording
from haulage.table.play.alerts.dispatcher import after_sending
from haulage.table.play.alerts.schedule import Heard, Schedule
from haulage.table.play.alerts.sender import Failed
from haulage.table.play.alerts.services import SERVICES
from haulage.table.play.games import host_game
from haulage.table.play.logistico import undo
from haulage.table.play.table import Table, create_table
from haulage.table.play.talathen.undo import go_back
from haulage.table.storage.alerts import Address
from haulage.table.storage.store import Store
from haulage.table.storage.viewer import Role, Viewer
from tests.alert_services import READERS
from tests.logistico.positions import record
from tests.talathen import campaigns

DELAY, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
HOST, ANN, BO = Viewer(Role.HOST), Viewer(Role.SEAT, 0), Viewer(Role.SEAT, 1)


class Clock:
    now = 1_000_000.0

    def __call__(self):
        self.now += 0.0001
        return self.now


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr(time, "time", clock := Clock())
    return clock


@pytest.fixture
def open_table(tmp_path):
    def open_table(data, seats=(ANN, BO)):
        store = stores.enter_context(closing(Store(tmp_path / f"{next(numbers)}.sqlite")))
        return Table(store, create_table(store, host_game(data, 7, {}), 7, [HOST, *seats]))

    numbers = count()
    with ExitStack() as stores:
        yield open_table


class Listener:
    """An address at which every alert arrives."""

    def __init__(self, table, viewer):
        self.table, self.viewer = table, viewer
        with table.reading() as state:
            self.heard = Heard.at_first(state, time.time())

    def alerts(self, most=99):
        alerts = []
        while True:
            with self.table.reading() as state:
                plan = Schedule(state, self.viewer, "LINK", DELAY, time.time()).plan(self.heard)
            self.heard, self.look_at = plan.heard, plan.look_at
            if not (steps := plan.steps()):
                return alerts
            for alert, heard in steps:
                self.heard = Heard.model_validate_json(heard.model_dump_json())
                alerts += [alert] if alert else []
                if len(alerts) == most:
                    return alerts

    def texts(self):
        return [without_markup(alert.markdown) for alert in self.alerts()]


def play(table, viewer, *moves):
    for move in moves:
        table.play(viewer.token, move, table.view(viewer.token)["version"])


def test_a_seat_is_called_once_after_the_delay_and_then_daily_for_a_month(open_table, clock):
    table = open_table(record())
    ann, bo, start = Listener(table, ANN), Listener(table, BO), clock.now
    clock.now += DELAY - 1
    assert (ann.texts(), ann.look_at) == ([], pytest.approx(start + DELAY, abs=1))
    clock.now += 1
    [call] = ann.texts()
    assert call.startswith("Logistico: Ann and Bo\nThe table is waiting for you, Ann.\n")
    assert "Round 1: Ann's plane." in call
    reminders = []
    while ann.look_at:
        assert ann.look_at == pytest.approx(clock.now + DAY, abs=1)
        clock.now += DAY - 1
        assert ann.texts() == []
        clock.now += 1
        reminders += ann.texts()
    assert len(reminders) == 30
    assert "A reminder: the table has waited 3 days for you, Ann." in reminders[2]
    assert (bo.texts(), bo.look_at) == ([], None)


def test_a_week_with_the_server_off_brings_one_reminder(open_table, clock):
    ann = Listener(open_table(record()), ANN)
    for gap in (DELAY, 7 * DAY):
        clock.now += gap
        assert len(ann.texts()) == 1


def test_nobody_is_called_for_a_bot(open_table, clock):
    bot = Viewer(Role.SEAT, 0, "greedy")
    table = open_table(record(), [bot, BO])
    clock.now += DAY
    assert Listener(table, bot).texts() + Listener(table, HOST).texts() == []


@pytest.mark.parametrize("seed", range(2))
def test_each_call_of_a_game_tells_just_what_happened_since_that_seats_last_move(
    open_table, clock, seed
):
    game = logistico.new_game(["Ann", "Bo", "Cy"], seed)
    seats = [ANN, BO, Viewer(Role.SEAT, 2)]
    table = open_table(game.record(), seats)
    listeners, group = [Listener(table, seat) for seat in seats], Listener(table, HOST)
    unseen = [[], [], []]
    while not game.over:
        seat, live = game.seat, len(game.moves) % 4 == 3
        clock.now += DELAY - 1 if live else DELAY
        told = [listener.texts() for listener in listeners]
        assert [len(texts) for texts in told] == [n == seat and not live for n in range(3)]
        for text in told[seat]:
            lines = [line[2:].rstrip("…") for line in text.split("\n") if line.startswith("- ")]
            assert all(e.startswith(line) for line, e in zip(lines, unseen[seat], strict=True))
        named = [f"waiting for {game.names[seat]}." in text for text in group.texts()]
        assert named == ([] if live else [True])
        events = game.play(move := str(bots.random(game.view(seat), seed)))
        play(table, seats[seat], move)
        happened = " ".join(event.text for event in events)
        unseen = [[] if n == seat else [*lines, happened] for n, lines in enumerate(unseen)]
    clock.now += DELAY
    for listener in (*listeners, group):
        [ending] = listener.texts()
        headline = ending.split("\n")[1]
        assert headline.startswith("The game is over. Won by")
        assert [n for n, name in enumerate(game.names) if name in headline] == [
            *game.view().winners
        ]
        assert listener.look_at is None


def test_acting_puts_a_call_off_and_the_group_hears_of_all_who_are_awaited(open_table, clock):
    table = open_table(campaigns.dealt().record())
    bo, group = Listener(table, BO), Listener(table, HOST)
    clock.now += DELAY - 1
    play(table, BO, "finance Fin")
    clock.now += 1
    assert bo.texts() == []
    assert ["waiting for Ann." in text for text in group.texts()] == [True]
    clock.now += DELAY
    assert len(bo.texts()) == 1
    assert ["waiting for Ann and Bo." in text for text in group.texts()] == [True]


def test_the_group_hears_when_the_gm_is_awaited(open_table, clock):
    group = Listener(open_table(campaigns.record()), HOST)
    clock.now += DELAY
    assert ["waiting for the GM." in text for text in group.texts()] == [True]


def test_a_call_gives_the_deadline_and_what_was_said(open_table, clock):
    table = open_table(record())
    with table.changing() as state:
        state.configure(deadline=DAY, title="Winter cup")
        state.say(BO, "Your go,\nAnn")
        state.announce("A notice.")
    clock.now += HOUR - 1
    [call] = Listener(table, ANN).texts()
    assert call.startswith("Logistico: Winter cup\n")
    assert call.endswith(
        "The deadline is in 23 hours.\n\n- Bo: “Your go, Ann”\n- A notice.\n\nLINK"
    )


def test_a_missed_deadline_and_a_pause_are_each_told_once(open_table, clock):
    table = open_table(record())
    with table.changing() as state:
        state.configure(deadline=1)
    ann, bo, group = (Listener(table, viewer) for viewer in (ANN, BO, HOST))
    assert ann.texts() + bo.texts() == []
    clock.now += 2
    deadlines.enforce(table, clock.now)
    [news] = ann.texts()
    assert news.count("Ann missed the deadline") == news.count("- Ann's plane") == 1
    assert bo.texts() + group.texts() == []
    clock.now += 2
    deadlines.enforce(table, clock.now)
    assert [[text.count("paused") for text in e.texts()] for e in (ann, bo, group)] == [[1]] * 3
    assert ann.texts() + bo.texts() + group.texts() == []


def test_a_seat_is_called_anew_when_a_deadline_starts_to_run(open_table, clock):
    table = open_table(record())
    ann = Listener(table, ANN)
    clock.now += DELAY + 1
    for seconds, calls in ((None, 1), (DAY, 1), (DAY, 0), (None, 0), (DAY, 1)):
        with table.changing() as state:
            state.configure(deadline=seconds)
        assert ["The deadline is in" in text for text in ann.texts()] == [bool(seconds)] * calls


def test_a_call_does_not_repeat_what_its_player_saw_before_passing(open_table, clock):
    table = open_table(campaigns.record())
    bo = Listener(table, BO)
    play(table, HOST, campaigns.DEAL, "adjust treasury by 1: before")
    assert bo.texts() == []
    play(table, BO, "pass")
    assert bo.texts() == []
    play(table, HOST, "adjust treasury by 1: after", *["next"] * 5, "deal")
    clock.now += DELAY + 1
    with table.reading() as state:
        recap = str(wording.recap(state, bo.heard.recap_from))
    assert ("after" in recap, "before" in recap) == (True, False)


def test_a_call_says_what_is_asked(open_table, clock):
    table, campaign = open_table(record(moves=["rest"])), open_table(campaigns.dealt().record())
    with table.changing() as state:
        undo.ask(state, ANN, 0)
    clock.now += DELAY
    [question], [actions] = Listener(table, BO).texts(), Listener(campaign, ANN).texts()
    assert "Ann asks to take a turn back" in question
    assert "Round 1: Commander actions. Mara has an action.\n" in actions


def end_round(table):
    while table.view(HOST.token)["round"] == 1:
        play(table, HOST, "next")


def test_the_group_gets_a_rounds_report_once_and_anew_if_the_round_ends_anew(open_table):
    table = open_table(campaigns.dealt().record())
    ann, group = Listener(table, ANN), Listener(table, HOST)
    end_round(table)
    with table.reading() as state:
        report = state.hosted.round_report(1)()
    assert [alert.markdown for alert in group.alerts()] == report != []
    assert ann.texts() + group.texts() + Listener(table, HOST).texts() == []
    with table.changing() as state:
        go_back(state, HOST, state.version, state.played - 1, anew=False)
    end_round(table)
    assert ["taken back once" in text for text in group.texts()] == [True]


def test_a_long_report_goes_on_from_where_it_was_cut_off_and_fits_every_service(open_table):
    requests = [f"request fuel: {n}{'漢' * 75}" for n in range(30)]
    table = open_table(campaigns.dealt(*requests).record())
    group = Listener(table, HOST)
    end_round(table)
    alerts = group.alerts(most=1) + group.alerts()
    with table.reading() as state:
        assert [alert.markdown for alert in alerts] == state.hosted.round_report(1)()
    assert len(alerts) > 1
    assert len(group.heard.reported) == 1
    assert all(received(alert) for alert in alerts)


def received(alert):
    """The alert as each service takes it. One that a service would refuse raises."""
    return {
        kind: READERS[kind](service.request(URL("http://a/b"), alert)[1], {"User-Agent": "a"})
        for kind, service in SERVICES.items()
    }


@pytest.mark.parametrize(
    "name", ["@everyone", "<!channel> <@U1> &", "[a](b) **c** `d` \\", "# 1.", "*" * 80, "😀" * 80]
)
def test_a_name_stays_text_and_pings_nobody_and_the_newest_lines_fit(open_table, clock, name):
    table = open_table(record(name=name, bo={"name": "_" * 80}))
    with table.changing() as state:
        for number in range(40):
            state.say(ANN, f"{number} {name * 6}")
    clock.now += DELAY
    [alert] = Listener(table, ANN).alerts()
    messages = received(alert)
    assert not any(message.pings or message.previews for message in messages.values())
    tokens = MarkdownIt().parse(messages["discord"].text)
    shown = "".join(child.content for token in tokens for child in token.children or ())
    for text in (shown, messages["ntfy"].text):
        assert f"waiting for you, {name}." in text.replace(NO_MENTION, "@")
        assert "“39 " in text
        assert "earlier lines" in text
        assert text.endswith("LINK")


def test_no_alert_differs_between_campaigns_that_differ_only_in_secrets(open_table, clock):
    swapped = campaigns.DEAL.replace("hire, codes", "hire, charter").replace(
        "t, charter", "t, codes"
    )
    tables = [open_table(campaigns.campaign(deal).record()) for deal in (campaigns.DEAL, swapped)]
    assert tables[0].view(HOST.token) != tables[1].view(HOST.token)
    told = []
    for table in tables:
        listeners = Listener(table, HOST), Listener(table, ANN)
        clock.now += DELAY
        told.append([text for listener in listeners for text in listener.texts()])
        end_round(table)
        told[-1] += listeners[0].texts()
    assert told[0] == told[1]
    assert len(told[0]) >= 3


def test_a_failure_is_retried_twice_and_then_rests_for_ever_longer():
    address, pauses = Address(1, "token", "ntfy", "url", "origin", 0), []
    for _ in range(7):
        address = after_sending(address, Heard(over=True), Failed("Down."), 0)
        pauses.append(address.look_at)
    assert pauses == [1, 4, 60, 300, 1800, 3 * HOUR, 3 * HOUR]
    assert (address.trouble, address.heard) == ("Down.", "{}")
    address = after_sending(address, Heard(over=True), None, 0)
    assert (address.trouble, address.failures) == ("", 0)
