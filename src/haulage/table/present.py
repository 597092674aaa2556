"""How a table stands, and the changes that can be made to it."""

from dataclasses import dataclass, field, replace

from haulage import catalog, logistico
from haulage.core.json_files import Json
from haulage.core.words import listed
from haulage.table.logistico.sitting import LogisticoSitting
from haulage.table.logistico.wishes import Wishes
from haulage.table.sitting import Sitting
from haulage.table.store import Entry, Store, Summary, Unsaved
from haulage.table.talathen.binder import Binder
from haulage.table.talathen.sitting import TalathenSitting
from haulage.table.viewer import Damaged, NoSuchTable, Role, Stale, Viewer, new_token


def sit_down(record: Json, seed: int, aside: Json | None = None) -> Sitting:
    game = catalog.open_record(record, seed)
    if isinstance(game, logistico.Game):
        return LogisticoSitting(game, Wishes.model_validate(aside or {}))
    return TalathenSitting(game, Binder.model_validate(aside or {}))


@dataclass
class Present:
    """A cache of what the store holds. Change it only inside `Table.changing`."""

    sitting: Sitting
    seed: int
    viewers: tuple[Viewer, ...]
    version: int
    oldest_version: int
    notices: tuple[str, ...]
    unsaved: Unsaved = field(default_factory=Unsaved)

    @classmethod
    def load(cls, store: Store, table: int) -> "Present":
        """Raises `Damaged` from whatever went wrong, since damage can take any form."""
        try:
            stored = store.load(table)
            now = cls(
                sit_down(stored.record, stored.seed, stored.aside),
                seed=stored.seed,
                viewers=stored.viewers,
                version=stored.version,
                oldest_version=stored.oldest_version,
                notices=stored.notices,
            )
            # A campaign seats whoever lacks a seat at its next order.
            game = now.sitting.game
            if isinstance(game, logistico.Game) and len(now.seats) < len(game.names):
                raise ValueError("A player has no seat.")
        except Exception as cause:
            raise Damaged from cause
        return now

    @property
    def played(self) -> int:
        return len(self.sitting.game.moves)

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
        bot_due = self.bot_due is not None
        return Summary(title, self.sitting.status, bot_due, self.oldest_version, self.sitting.aside)

    def viewer(self, token: str) -> Viewer:
        for viewer in self.viewers:
            if viewer.token == token:
                return viewer
        raise NoSuchTable

    def view(self, viewer: Viewer) -> Json:
        counters = {"version": self.version, "played": self.played}
        return self.sitting.view(viewer) | counters | {"notices": self.notices}

    def require_version(self, viewer: Viewer, version: int) -> None:
        if version != self.version:
            raise Stale(self.view(viewer))

    def play(self, move: str, order_id: str | None = None) -> None:
        self._referee(move, order_id)
        self.play_standing_moves()

    def play_standing_moves(self) -> None:
        while move := self.sitting.standing_move():
            self._referee(move, None)

    def rewind(self, played: int) -> None:
        """Take back every move after the first `played`."""
        record = self.sitting.game.record()
        kept = record | {"moves": record["moves"][:played]}
        seated = len(self.sitting.game.names)
        self.sitting = sit_down(kept, self.seed, self.sitting.aside)
        for viewer in self.seats[len(self.sitting.game.names) : seated]:
            self.relink(viewer)  # The next to join must not share the link of one who is gone.
        self._enter(None, None, new_epoch=True)

    def announce(self, notice: str) -> None:
        self.notices += (notice,)
        self.unsaved.notices.append(notice)

    def release_record(self, viewer: Viewer) -> Json:
        """The record, if this viewer may have it. The others are told of what it gives away."""
        notice = self.sitting.release_record(viewer)
        if notice and notice not in self.notices:
            self.announce(notice)
        return self.sitting.game.record()

    def reseat(self, old: Viewer, new: Viewer) -> None:
        self.viewers = tuple(new if viewer == old else viewer for viewer in self.viewers)
        self.unsaved.viewers.append((old.token, new))

    def relink(self, viewer: Viewer) -> Viewer:
        self.reseat(viewer, relinked := replace(viewer, token=new_token()))
        return relinked

    def _referee(self, move: str, order_id: str | None) -> None:
        epoch = self.sitting.epoch
        self.sitting.game.play(move)
        self._enter(self.sitting.game.moves[-1], order_id, new_epoch=self.sitting.epoch != epoch)
        for seat in range(len(self.seats), len(self.sitting.game.names)):
            self.viewers += (newcomer := Viewer(Role.SEAT, seat),)
            self.unsaved.newcomers.append(newcomer)

    def _enter(self, move: str | None, order_id: str | None, *, new_epoch: bool) -> None:
        self.version += 1
        if new_epoch:
            self.oldest_version = self.version
        self.unsaved.entries.append(Entry(self.version, self.played, move, order_id))
