"""How a game that was dealt here ended, and with what help."""

from collections import Counter
from contextlib import suppress
from datetime import date

from haulage.core.schema import Model
from haulage.core.words import counted, signed
from haulage.logistico.events import turn_of
from haulage.table.play.logistico import daily
from haulage.table.play.logistico.hosted import State
from haulage.table.storage.database import Database, StoreFailure
from haulage.table.storage.deals import count_take_backs, keep_result, stored_result
from haulage.table.storage.rows import Deal, Topic

PLACES = ("1st", "2nd", "3rd", "4th", "5th")
UNAIDED = "first try, no hints, no take-backs"


class SeatResult(Model):
    name: str
    money: int
    bot: str | None = None
    remote: bool = False
    hints: int = 0  # the turns that stand, and for which one was asked


class Result(Model):
    seats: tuple[SeatResult, ...]
    take_backs: int = 0
    copied: bool = False  # before its end, which shows every bonus card
    reseated: bool = False
    stood_in: bool = False  # whether a bot took a turn of somebody who missed the deadline

    def played_by(self, link: int | None) -> list[int]:
        """The seats that a seat's link played, or with None the host's."""
        return [
            number
            for number, seat in enumerate(self.seats)
            if not seat.bot and (not seat.remote if link is None else number == link)
        ]

    def place(self, seat: int) -> str:
        """`2nd of 4`, or `joint 2nd of 4`."""
        own, every = self.seats[seat].money, [each.money for each in self.seats]
        joint = "joint " if every.count(own) > 1 else ""
        return f"{joint}{PLACES[sum(money > own for money in every)]} of {len(every)}"


def result_of(state: State, database: Database, table: int) -> Result:
    """A finished game's result. It is stored, so no later change of a seat alters it."""
    if stored := stored_result(database, table):
        return Result.model_validate_json(stored)
    game, topics = state.hosted.game, {notice.topic for notice in state.notices}
    hinted = state.hosted.extras.hinted
    hints = Counter(turn_of(entry).seat for entry in game.log() if entry.move in hinted)
    result = Result(
        seats=tuple(
            SeatResult(name=p.name, money=p.money, bot=seat.bot, remote=seat.remote, hints=hints[n])
            for n, (p, seat) in enumerate(zip(game.view().players, state.seats, strict=True))
        ),
        take_backs=count_take_backs(database, table),
        copied=Topic.COPY in topics,
        reseated=Topic.RESEATING in topics,
        stood_in=Topic.STAND_IN in topics,
    )
    with suppress(StoreFailure):  # It can be shown all the same, and stored another time.
        keep_result(database, table, result.model_dump_json())
    return result


def caveats(deal: Deal, result: Result, seat: int) -> list[str]:
    """What sets a seat's game apart from a first try with no help."""
    hints = result.seats[seat].hints
    possible = {
        "a repeated deal": deal.repeated,
        counted(hints, "hint"): hints,
        counted(result.take_backs, "take-back"): result.take_backs,
        "a copy with all cards shown": result.copied,
        "a seat that changed hands": result.reseated,
        "a turn left to a bot": result.stood_in,
    }
    return [words for words, applies in possible.items() if applies]


def line_to_share(day: date, deal: Deal, result: Result, par: int | None) -> str:
    """One line on a day's game, which gives nothing of the deal away."""
    seat = daily.seat_on(day)
    money = result.seats[seat].money
    against = "" if par is None else f", par {par} ({signed(money - par)})"
    how = ", ".join(caveats(deal, result, seat)) or UNAIDED
    score = f"{money} Logi{against}, {result.place(seat)}"
    return f"Logistico {day.isoformat()}: {score} · {how}"
