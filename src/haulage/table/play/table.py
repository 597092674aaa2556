"""One table: the authority on its game."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from hashlib import sha256

from haulage import catalog
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.table.caches import Memo
from haulage.table.play import bot_seats, record_notes
from haulage.table.play.games import load_state
from haulage.table.play.hosted_game import HostedGame
from haulage.table.play.table_settings import Settings
from haulage.table.play.table_state import AnyState, TableState
from haulage.table.play.waits import note_move, update_waits
from haulage.table.refusals import Damaged, Deleted, NoSuchPicture, Stale
from haulage.table.storage.database import StoreFailure
from haulage.table.storage.rows import Entry, Notice, Origin, Unsaved
from haulage.table.storage.store import Store
from haulage.table.storage.viewer import Viewer

Changed = Callable[["Table", bool], object]  # is also told whether a bot may be due

logger = logging.getLogger(__name__)


def create_table(
    store: Store,
    hosted: HostedGame,
    seed: int,
    viewers: Sequence[Viewer],
    origin: Origin | None = None,
    settings: Settings | None = None,
) -> int:
    moves, now = hosted.game.moves, time.time()
    entries = [Entry(number, number, move, now) for number, move in enumerate(moves, 1)]
    state = TableState(
        hosted,
        seed,
        tuple(viewers),
        version=len(moves),
        oldest_version=len(moves),
        times=[now] * len(moves),
        origin=origin or Origin(),
        settings=settings or Settings(),
        unsaved=Unsaved(entries=entries, newcomers=list(viewers)),
    )
    update_waits(state)
    return store.create(hosted.game.record(), seed, state.origin, state.unsaved, state.summary)


class Table:
    def __init__(self, store: Store, number: int, changed: Changed = lambda *_: None) -> None:
        """A table, not yet loaded. It calls `changed` after each commit, on that thread."""
        self.number = number
        self.revision = 0  # It counts every change, where the version counts only moves.
        self.tokens: frozenset[str] = frozenset()  # those known to be good, to read with no lock
        self.memo = Memo()
        self._store = store
        self._changed = changed
        self._lock = threading.Lock()
        self._state: AnyState | None = None
        self._untold: list[Notice] = []  # those that could not be saved

    @contextmanager
    def reading(self) -> Iterator[AnyState]:
        """The table's state, held still for as long as the block runs."""
        with self._lock:
            if self._state is None:
                self._keep(self._load())
            assert self._state
            yield self._state

    @contextmanager
    def changing(self) -> Iterator[AnyState]:
        """The table's state, to change. All that the block does is committed, or none of it."""
        with self.reading() as state:
            before = state.summary
            self._state = None  # After a failure, the next look starts again from the store.
            try:
                yield state
            except Refusal:
                if state.unsaved == Unsaved() and state.summary == before:
                    self._keep(state)
                raise
            update_waits(state)
            if state.unsaved == Unsaved() and state.summary == before:
                self._keep(state)
                return
            for notice in self._untold:
                state.announce(notice.text, notice.topic, once=True)
            self._store.save(self.number, state.unsaved, summary := state.summary)
            self._untold.clear()
            state.mark_saved()
            self._keep(state)
            self._publish(summary.bot_due)

    def delete(self) -> None:
        self._store.delete(self.number)
        self.reload()

    def bring_back(self) -> None:
        self._store.bring_back(self.number)
        self.reload()

    def reload(self) -> None:
        """Forget the cached state, since the store has changed other than by a move."""
        with self._lock:
            self._state, self.tokens = None, frozenset()
            self._publish(bot_due=True)

    def refresh_pages(self) -> None:
        with self._lock:
            self._publish(bot_due=False)

    def viewer(self, token: str) -> Viewer:
        with self.reading() as state:
            return state.viewer(token)

    def view(self, token: str) -> Json:
        with self.reading() as state:
            return state.api_view(state.viewer(token))

    def play(
        self, token: str, move: str, version: int, order_id: str | None = None, *, view: bool = True
    ) -> Json:
        """Referee a move, commit it, and give the new `view` if that is wanted.

        A move that is sent again with its id is played once.
        """
        if order_id:
            # Two senders may count their ids alike, so only the very same request is a repeat.
            order_id = sha256(repr((token, order_id, version, move)).encode()).hexdigest()
        with self.changing() as state:
            viewer = state.viewer(token)
            if not (order_id and self._store.has_order(self.number, order_id)):
                if not state.oldest_version <= version <= state.version:
                    raise Stale(state.api_view(viewer))
                if reason := state.hosted.why_stale(viewer, move, state.version - version):
                    raise Stale(state.api_view(viewer), reason)
                state.hosted.submit(viewer, move, order_id, state.play)
                note_move(state, viewer)
            return state.api_view(viewer) if view else {"version": state.version}

    def awaits_bot(self) -> bool:
        with self.reading() as state:
            return state.bot_due is not None

    def play_bot(self) -> Future[None] | None:
        """Take the turn of the bot that is due, if one is.

        A user's bot may hang, so its turn is only begun, on another thread, and given as a future.
        """
        with self.reading() as state:
            if not (due := state.bot_due):
                return None
            think = state.hosted.bot_turn(due, state.bots_seed)
            version = state.version

        def play() -> None:
            move, excuse = think()  # Unlocked, so that pages load.
            with self.changing() as state:
                if (state.version, state.bot_due) == (version, due):
                    if excuse:
                        state.announce(excuse, once=True)
                    state.play(move)

        if due.bot in catalog.OWN_BOTS:
            return catalog.OWN_BOTS[due.bot].submit(play)
        play()
        return None

    def record(self, token: str) -> Json:
        """The record, even while nothing can be saved. Its notice then waits for the next save."""
        record = None
        try:
            with self.changing() as state:
                record = state.release_record(state.viewer(token)) | record_notes.of(state)
        except StoreFailure:
            if record is None:
                raise
            with self._lock:
                self._untold += state.unsaved.notices
        return record

    def picture(self, digest: str) -> bytes:
        if (content := self._store.picture(self.number, digest)) is None:
            raise NoSuchPicture
        return content

    def _keep(self, state: AnyState) -> None:
        self._state, self.tokens = state, frozenset(viewer.token for viewer in state.viewers)

    def _publish(self, bot_due: bool) -> None:
        self.revision += 1
        self.memo.next_revision()
        self._changed(self, bot_due)

    def _load(self) -> AnyState:
        if self._store.is_deleted(self.number):
            raise Deleted
        try:
            state = load_state(self._store, self.number)
        except Damaged as damaged:
            logger.error("Table %d cannot be opened: %s", self.number, damaged.__cause__)
            raise
        state.add_missing_links()
        bot_seats.announce_absences(state)
        update_waits(state, since=state.times[-1] if state.times else None)
        if state.unsaved != Unsaved():
            # A new link must not be given out unsaved. A wait can be saved with the next change.
            with suppress(*() if state.unsaved.newcomers else (StoreFailure,)):
                self._store.save(self.number, state.unsaved, state.summary)
                state.mark_saved()
        return state
