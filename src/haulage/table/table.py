"""One table: the authority on its game. It knows nothing of HTTP or sockets."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256

from haulage import bots, catalog, logistico
from haulage.core.chance import Chance
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.table.present import Present
from haulage.table.sitting import Sitting
from haulage.table.store import Store, Unsaved
from haulage.table.viewer import Damaged, Deleted, Forbidden, Stale, Viewer

logger = logging.getLogger(__name__)


def create_table(store: Store, sitting: Sitting, seed: int, viewers: Sequence[Viewer]) -> int:
    played = len(sitting.game.moves)
    present = Present(sitting, seed, tuple(viewers), played, played, ())
    return store.create(sitting.game.record(), seed, viewers, present.summary)


class Table:
    def __init__(
        self, store: Store, number: int, changed: Callable[[bool], object] = lambda _: None
    ) -> None:
        """After each commit, on its thread, `changed` is told whether a bot may be due."""
        self.number = number
        self._store = store
        self._changed = changed
        self._lock = threading.Lock()
        self._present: Present | None = None

    @contextmanager
    def present(self) -> Iterator[Present]:
        """The table, held still for as long as the block runs."""
        with self._lock:
            self._present = self._present or self._load()
            yield self._present

    @contextmanager
    def changing(self) -> Iterator[Present]:
        """All that the block changes is committed at its end, or none of it."""
        with self.present() as now:
            before = now.summary

            def altered() -> bool:
                return now.unsaved != Unsaved() or now.summary != before

            self._present = None  # After a failure, the next look starts again from the store.
            try:
                yield now
            except Refusal:
                self._present = None if altered() else now
                raise
            if altered():
                self._store.save(self.number, now.unsaved, now.summary)
                now.unsaved = Unsaved()
                self._changed(now.bot_due is not None)
            self._present = now

    def delete(self) -> None:
        self._store.delete(self.number)
        self.look_again()

    def bring_back(self) -> None:
        self._store.bring_back(self.number)
        self.look_again()

    def look_again(self) -> None:
        """The store has changed other than by a move, so what is cached is out of date."""
        with self._lock:
            self._present = None
        self._changed(True)

    def view(self, token: str) -> Json:
        with self.present() as now:
            return now.view(now.viewer(token))

    def view_at_once(self, token: str) -> Json | None:
        """None if it would have to wait, for a change under way or for the store."""
        if not self._lock.acquire(blocking=False):
            return None
        try:
            now = self._present
            return now.view(now.viewer(token)) if now else None
        finally:
            self._lock.release()

    def play(self, token: str, move: str, version: int, order_id: str | None = None) -> Json:
        """Referee a move and commit it. One that is sent again with its id is played once."""
        if order_id:
            # Two senders may count their ids alike, so only the very same request is a repeat.
            order_id = sha256(repr((token, order_id, version, move)).encode()).hexdigest()
        with self.changing() as now:
            viewer = now.viewer(token)
            if not (order_id and self._store.has_order(self.number, order_id)):
                if not now.oldest_version <= version <= now.version:
                    raise Stale(now.view(viewer))
                now.sitting.require_mover(viewer)
                if viewer.bot:
                    raise Forbidden("A bot plays this seat.")
                now.sitting.give(viewer, move, order_id, now.play)
            return now.view(viewer)

    def awaits_bot(self) -> bool:
        with self.present() as now:
            return now.bot_due is not None

    def play_bot(self) -> None:
        """Take the turn of the bot that is due, if one is."""
        with self.present() as now:
            due, game, version = now.bot_due, now.sitting.game, now.version
            if not (due and due.bot and isinstance(game, logistico.Game)):
                return
            view, seed = game.view(due.seat), Chance.seeded(now.seed).of("bots").number()
        try:
            move, excuse = catalog.bot(due.bot)(view, seed), ""  # Unlocked, so that pages load.
        except Refusal as refusal:
            move, excuse = bots.random(view, seed), refusal.reason
        with self.changing() as now:
            if (now.version, now.bot_due) == (version, due):
                if excuse and excuse not in now.notices:
                    now.announce(excuse)
                now.play(str(move))

    def record(self, token: str) -> Json:
        with self.changing() as now:
            seated = [seat.bot for seat in now.seats]
            return now.release_record(now.viewer(token)) | ({"bots": seated} if any(seated) else {})

    def _load(self) -> Present:
        if self._store.is_deleted(self.number):
            raise Deleted
        try:
            return Present.load(self._store, self.number)
        except Damaged as damaged:
            logger.error("Table %d cannot be opened: %s", self.number, damaged.__cause__)
            raise
