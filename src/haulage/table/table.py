"""One table: the authority on its game. It knows nothing of HTTP or sockets."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256

from haulage import catalog, logistico
from haulage.core.chance import Chance
from haulage.core.files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import listed
from haulage.table.logistico.sitting import LogisticoSitting
from haulage.table.sitting import Sitting
from haulage.table.store import Entry, Store, Summary
from haulage.table.talathen.sitting import TalathenSitting
from haulage.table.viewer import Forbidden, NoSuchTable, Stale, Viewer


@dataclass
class Present:
    """How a table stands: a cache of what the store holds."""

    sitting: Sitting
    seed: int
    viewers: tuple[Viewer, ...]
    version: int
    oldest_version: int
    notices: tuple[str, ...]

    @property
    def seats(self) -> list[Viewer]:
        return [viewer for viewer in self.viewers if viewer.seat is not None]

    @property
    def bot_due(self) -> Viewer | None:
        seat = self.sitting.seat_due
        return self.seats[seat] if seat is not None and self.seats[seat].bot else None

    @property
    def summary(self) -> Summary:
        title = listed(self.sitting.game.names or ["The GM"])
        return Summary(title, self.sitting.status, self.bot_due is not None, self.oldest_version)

    def view(self, viewer: Viewer) -> Json:
        counters = {"version": self.version, "played": len(self.sitting.game.moves)}
        return self.sitting.view(viewer) | counters | {"notices": self.notices}


def sit_down(record: Json, seed: int) -> Sitting:
    game = catalog.open_record(record, seed)
    return LogisticoSitting(game) if isinstance(game, logistico.Game) else TalathenSitting(game)


def create_table(store: Store, sitting: Sitting, seed: int, viewers: Sequence[Viewer]) -> int:
    played = len(sitting.game.moves)
    present = Present(sitting, seed, tuple(viewers), played, played, ())
    return store.create(sitting.game.record(), seed, viewers, present.summary)


class Table:
    def __init__(self, store: Store, number: int) -> None:
        self.number = number
        self._store = store
        self._lock = threading.Lock()
        self._present: Present | None = None

    @contextmanager
    def present(self) -> Iterator[Present]:
        """The table, held still for as long as the block runs."""
        with self._lock:
            if self._present is None:
                stored = self._store.load(self.number)
                self._present = Present(sit_down(stored.record, stored.seed), *stored[1:])
            yield self._present

    def viewer(self, token: str) -> Viewer:
        with self.present() as now:
            for viewer in now.viewers:
                if viewer.token == token:
                    return viewer
        raise NoSuchTable

    def view(self, viewer: Viewer) -> Json:
        with self.present() as now:
            return now.view(viewer)

    def play(self, viewer: Viewer, move: str, version: int, order_id: str | None = None) -> Json:
        """Referee a move and commit it. One that is sent again with its id is played once."""
        if order_id:
            # Two senders may count their ids alike, so only the very same request is a repeat.
            order_id = sha256(repr((viewer.token, order_id, version, move)).encode()).hexdigest()
        with self.present() as now:
            if not (order_id and self._store.has_order(self.number, order_id)):
                if not now.oldest_version <= version <= now.version:
                    raise Stale(now.view(viewer))
                now.sitting.require_mover(viewer)
                if viewer.bot:
                    raise Forbidden("A bot plays this seat.")
                self._play(now, move, order_id)
            return now.view(viewer)

    def play_bot(self) -> bool:
        """Take the turn of the bot that is due, if one is."""
        with self.present() as now:
            due, game, version = now.bot_due, now.sitting.game, now.version
            if not (due and due.bot and isinstance(game, logistico.Game)):
                return False
            view, seed = game.view(due.seat), Chance.seeded(now.seed).of("bots").number()
        move = catalog.bot(due.bot)(view, seed)  # Unlocked, so that pages load meanwhile.
        with self.present() as now:
            if now.version == version:
                self._play(now, str(move), None)
        return True

    def undo(self, viewer: Viewer, version: int) -> str:
        """Take back the last move, and say which it was."""
        with self.present() as now:
            if version != now.version:
                raise Stale(now.view(viewer))
            now.sitting.require_undoer(viewer)
            record = now.sitting.game.record()
            if not record["moves"]:
                raise Refusal("There is nothing to take back.")
            *kept, undone = now.sitting.game.moves
            now.sitting = sit_down(record | {"moves": kept}, now.seed)
            self._commit(now, None, None, new_epoch=True)
            return undone

    def record(self, viewer: Viewer) -> Json:
        with self.present() as now:
            notice = now.sitting.release_record(viewer)
            if notice and notice not in now.notices:
                self._store.announce(self.number, notice)
                now.notices += (notice,)
            bots = [seat.bot for seat in now.seats]
            return now.sitting.game.record() | ({"bots": bots} if any(bots) else {})

    def _play(self, now: Present, move: str, order_id: str | None) -> None:
        epoch = now.sitting.epoch
        now.sitting.game.play(move)
        completed = now.sitting.game.moves[-1]
        self._commit(now, completed, order_id, new_epoch=now.sitting.epoch != epoch)

    def _commit(
        self, now: Present, move: str | None, order_id: str | None, *, new_epoch: bool
    ) -> None:
        self._present = None  # If the write fails, the next look starts again from the store.
        now.version += 1
        if new_epoch:
            now.oldest_version = now.version
        entry = Entry(now.version, len(now.sitting.game.moves), move, order_id)
        self._store.append(self.number, entry, now.summary)
        self._present = now
