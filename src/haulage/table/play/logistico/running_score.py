"""A group's running score over its rematches. Each rematch is given the score so far."""

from contextlib import suppress
from typing import Self

from haulage.core.schema import Model
from haulage.logistico import View
from haulage.table.play.games import load_state
from haulage.table.play.logistico.hosted import State
from haulage.table.refusals import Damaged
from haulage.table.storage.database import StoreFailure
from haulage.table.storage.running_scores import keep_score, stored_score, tables_before
from haulage.table.storage.store import Store


class SeatScore(Model):
    wins: int = 0  # A shared win is one for each.
    money: int = 0


class RunningScore(Model):
    games: int = 0
    seats: tuple[SeatScore, ...] = ()  # none before the first game

    @property
    def ranked(self) -> list[tuple[int, SeatScore]]:
        """Each seat with its score, by wins and then by money."""
        return sorted(enumerate(self.seats), key=lambda each: (-each[1].wins, -each[1].money))

    def after(self, end: View) -> Self:
        before = self.seats or (SeatScore(),) * len(end.players)
        seats = tuple(
            SeatScore(wins=so_far.wins + (seat in end.winners), money=so_far.money + player.money)
            for seat, (so_far, player) in enumerate(zip(before, end.players, strict=True))
        )
        return self.model_copy(update={"games": self.games + 1, "seats": seats})

    def passed_on(self) -> Self:
        """The score by the seats of a rematch, at which the first player sits last."""
        return self.model_copy(update={"seats": (*self.seats[1:], *self.seats[:1])})


def score_after(state: State, store: Store, table: int) -> RunningScore:
    """The score with this finished game in it."""
    before = _stored(store, table) or _recount(store, table)
    return before.after(state.hosted.game.view())


def keep(store: Store, table: int, before: RunningScore) -> None:
    keep_score(store.database, table, before.model_dump_json())


def hand_on(store: Store, table: int) -> None:
    """See that a table's rematch has its score, before the table is purged."""
    with suppress(StoreFailure):
        for rematch, before in tables_before(store.database).items():
            if before == table and _stored(store, rematch) is None:
                _recount(store, rematch)


def _stored(store: Store, table: int) -> RunningScore | None:
    stored = stored_score(store.database, table)
    return RunningScore.model_validate_json(stored) if stored else None


def _recount(store: Store, table: int) -> RunningScore:
    """The score before a table of an earlier release, which kept none. It is then stored."""
    try:
        before = tables_before(store.database)
    except StoreFailure:  # Some table's row is damaged, which must not hide these standings.
        return RunningScore()
    chain = [table]
    while (score := _stored(store, chain[-1])) is None and chain[-1] in before:
        chain.append(before.pop(chain[-1]))
    score = score or RunningScore()
    for earlier in reversed(chain[1:]):
        with suppress(Damaged):
            score = score.after(load_state(store, earlier).hosted.game.view())
        score = score.passed_on()
    with suppress(StoreFailure):
        keep(store, table, score)
    return score
