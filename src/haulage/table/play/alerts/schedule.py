"""Which alert an address is owed, and when. It compares the table with what has been heard."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple, Self

from pydantic import BaseModel

from haulage.table.play.alerts import wording
from haulage.table.play.alerts.services import Alert
from haulage.table.play.deadlines import PAUSED
from haulage.table.play.table_state import AnyState
from haulage.table.storage.rows import Wait
from haulage.table.storage.viewer import Viewer

DAY = 24 * 60 * 60
MOST_REMINDERS = 30  # for one wait, so that an abandoned table falls silent


class Heard(BaseModel, frozen=True):
    """What an address has been told. The default is for a table that is just beginning."""

    owed_test: bool = False
    calls: tuple[tuple[int | None, float], ...] = ()  # the seat and start of each wait called
    timed: bool = False  # whether a deadline was running at the last look
    called_at: float = 0
    reminders: int = 0
    delayed: bool = False  # whether an alert is sitting out the delay
    recap_from: float = 0  # the time after which an alert tells what has happened
    watched: tuple[float, int] | None = None  # the seat's wait: its start, and the moves last seen
    lapses_until: float = 0  # the time of the last missed deadline that it knows of
    reports_until: float = 0  # the time at which the last reported round ended
    report_parts: tuple[float, int] = (0, 0)  # of a report under way: that time, and those sent
    reported: tuple[float, ...] = ()  # the times at which those ended whose reports were sent
    paused: bool = False
    over: bool = False
    shared: bool = False  # whether it was ever the group's too, and so may be read by all

    @classmethod
    def at_first(cls, state: AnyState, now: float) -> Self:
        """For a new address, to which nothing that has happened is news."""
        return cls(
            lapses_until=now,
            reports_until=now,
            paused=state.paused,
            over=state.hosted.over,
        )

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Step(NamedTuple):
    alert: Alert | None
    heard: Heard  # once it has been sent


class Plan(NamedTuple):
    """What to do for an address now."""

    heard: Heard  # before any step
    steps: Callable[[], list[Step]] = list  # Call it with the table unlocked.
    look_at: float | None = None  # if there are no steps


@dataclass
class Schedule:
    """One address's alerts, at one moment. The host's are the group's."""

    state: AnyState
    viewer: Viewer
    link: str = field(repr=False)
    delay: float
    now: float

    def plan(self, heard: Heard) -> Plan:
        heard = self._brought_up_to_date(heard)
        if heard.owed_test:
            return Plan(heard, partial(list, [self._test(heard)]))
        if self.viewer.is_host and (report := self._report(heard)):
            return Plan(heard, report)
        if step := self._news(heard) or self._call(heard):
            return Plan(heard, partial(list, [step]))
        delayed = [self._call_time(wait) for wait in self._uncalled(heard)]
        if self.state.hosted.over and not heard.over:
            delayed.append(self._end_time)
        times = [*delayed, *self._reminder_times(heard)]
        return Plan(heard.but(delayed=bool(delayed)), look_at=min(times, default=None))

    @cached_property
    def _waits(self) -> list[Wait]:
        """The waits that this address hears of."""
        seats = self.state.seats
        return [
            wait
            for seat, wait in self.state.waits.items()
            if (self.viewer.is_host or seat == self.viewer.seat)
            and (seat is None or not seats[seat].bot)
        ]

    @property
    def _end_time(self) -> float:
        return max(self.state.times, default=0) + self.delay

    def _call_time(self, wait: Wait) -> float:
        return max(wait.since, wait.acted or 0) + self.delay

    def _uncalled(self, heard: Heard) -> list[Wait]:
        return [wait for wait in self._waits if (wait.seat, wait.since) not in heard.calls]

    def _reminder_times(self, heard: Heard) -> Iterator[float]:
        if heard.reminders < MOST_REMINDERS:
            for wait in self._waits:
                if (wait.seat, wait.since) in heard.calls:
                    yield max(max(heard.called_at, wait.acted or 0) + DAY, self._call_time(wait))

    def _brought_up_to_date(self, heard: Heard) -> Heard:
        timed = any(wait.due for wait in self._waits)
        if timed and not heard.timed and not self.viewer.is_host:
            heard = heard.but(calls=())  # Nobody is to miss a deadline of which they never heard.
        heard = heard.but(paused=heard.paused and self.state.paused, timed=timed)
        if self.viewer.is_host:
            return heard
        # The table does not say who made a move, so take the one that ended this seat's wait.
        wait, times = next(iter(self._waits), None), self.state.times
        acted = [heard.recap_from, (wait and wait.acted) or 0]
        if heard.watched and not (wait and wait.since == heard.watched[0]):
            ending = times[heard.watched[1] :][:1] or [self.now]  # A pass is no move.
            acted += [] if self._lapses(heard) else ending
        return heard.but(recap_from=max(acted), watched=wait and (wait.since, len(times)))

    def _lapses(self, heard: Heard) -> list[wording.Line]:
        return wording.lapses(self.state, self.viewer, heard.lapses_until)

    def _test(self, heard: Heard) -> Step:
        alert = wording.alert(self.state, [wording.test(self.state, self.viewer)], [], self.link)
        return Step(alert, heard.but(owed_test=False))

    def _news(self, heard: Heard) -> Step | None:
        lapses = self._lapses(heard)
        headlines = [lapse.text for lapse in lapses[-1:]]
        if paused := self.state.paused and not heard.paused:
            headlines.append(PAUSED)
        if over := self.state.hosted.over and not heard.over and self._end_time <= self.now:
            headlines.append(wording.ending(self.state))
        if not headlines:
            return None
        told = heard.but(
            lapses_until=lapses[-1].at if lapses else heard.lapses_until,
            paused=heard.paused or paused,
            over=heard.over or over,
        )
        return self._with_recap(headlines, told)

    def _call(self, heard: Heard) -> Step | None:
        ripe = [wait for wait in self._waits if self._call_time(wait) <= self.now]
        first = any(wait in ripe for wait in self._uncalled(heard))
        if not (first or any(at <= self.now for at in self._reminder_times(heard))):
            return None
        uncalled = [wait for wait in self._uncalled(heard) if wait not in ripe]
        told = heard.but(
            calls=tuple((wait.seat, wait.since) for wait in self._waits if wait not in uncalled),
            called_at=self.now,
            reminders=0 if first else heard.reminders + 1,
        )
        headlines = wording.call(self.state, self.viewer, ripe, self.now, reminder=not first)
        return self._with_recap(headlines, told)

    def _with_recap(self, headlines: list[str], told: Heard) -> Step:
        recap = wording.recap(self.state, told.recap_from)
        alert = wording.alert(self.state, headlines, recap, self.link)
        return Step(alert, told.but(recap_from=self.now) if self.viewer.is_host else told)

    def _report(self, heard: Heard) -> Callable[[], list[Step]] | None:
        """The first round's report that is owed. A round that is undone and ends anew has two."""
        game = self.state.hosted.game
        rounds = pairwise([*(entry.round for entry in game.log()), game.round])
        for at, (before, after) in zip(self.state.times, rounds, strict=True):
            if after > before and at > heard.reports_until:
                return partial(_report_steps, self.state.hosted.round_report(before), at, heard)
        return None


def _report_steps(write: Callable[[], list[str]], ended: float, heard: Heard) -> list[Step]:
    parts = write()
    sent = heard.report_parts[1] if heard.report_parts[0] == ended else 0
    steps = [
        Step(Alert(part), heard.but(report_parts=(ended, number)))
        for number, part in enumerate(parts, 1)
        if number > sent
    ]
    if steps:
        heard = steps[-1].heard.but(reported=(*heard.reported, ended))
        steps[-1] = steps[-1]._replace(heard=heard)
    recap_from = max(heard.recap_from, ended if parts else 0)
    return [*steps, Step(None, heard.but(reports_until=ended, recap_from=recap_from))]
