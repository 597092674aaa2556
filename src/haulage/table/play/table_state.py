"""How a table stands, with every secret, and the changes that can be made to it."""

from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from haulage.core.json_files import Json
from haulage.core.words import listed
from haulage.table.play.hosted_game import HostedGame
from haulage.table.refusals import Forbidden, NoSuchTable, Stale
from haulage.table.storage.store import Entry, Notice, Summary, Unsaved
from haulage.table.storage.tokens import new_token
from haulage.table.storage.viewer import Role, Viewer

Hosted = TypeVar("Hosted", bound=HostedGame)


@dataclass
class TableState(Generic[Hosted]):
    """A cache of what the store holds. Change it only inside `Table.changing`."""

    hosted: Hosted
    seed: int
    viewers: tuple[Viewer, ...]
    version: int
    oldest_version: int
    saved_notices: tuple[Notice, ...] = ()
    unsaved: Unsaved = field(default_factory=Unsaved)

    @property
    def played(self) -> int:
        return len(self.hosted.game.moves)

    @property
    def seats(self) -> list[Viewer]:
        return [viewer for viewer in self.viewers if viewer.seat is not None]

    @property
    def notices(self) -> tuple[Notice, ...]:
        """The table's notices. Each stands after the last move of the change that made it."""
        return (*self.saved_notices, *(Notice(self.played, text) for text in self.unsaved.notices))

    @property
    def bot_due(self) -> Viewer | None:
        if not self.hosted.bots:
            return None
        awaited = (self.seats[seat] for seat in self.hosted.awaited(self.seats))
        return next((seat for seat in awaited if seat.bot), None)

    @property
    def stored_extras(self) -> Json:
        return self.hosted.extras.model_dump(mode="json")

    @property
    def summary(self) -> Summary:
        title, status = listed(self.hosted.game.names or ["The GM"]), self.hosted.status
        return Summary(title, status, bool(self.bot_due), self.oldest_version, self.stored_extras)

    def viewer(self, token: str) -> Viewer:
        for viewer in self.viewers:
            if viewer.token == token:
                return viewer
        raise NoSuchTable

    def api_view(self, viewer: Viewer) -> Json:
        notices = [notice.text for notice in self.notices]
        table = {"version": self.version, "played": self.played, "notices": notices}
        return self.hosted.api_view(viewer) | table

    def require_version(self, viewer: Viewer, version: int) -> None:
        if version != self.version:
            raise Stale(self.api_view(viewer))

    def play(self, move: str, order_id: str | None = None) -> None:
        self._referee(move, order_id)
        self.play_standing_moves()

    def play_standing_moves(self) -> None:
        while move := self.hosted.standing_move():
            self._referee(move, None)

    def rewind(self, played: int) -> None:
        """Take back every move after the first `played`."""
        record, seated = self.hosted.game.record(), len(self.hosted.game.names)
        kept = record | {"moves": record["moves"][:played]}
        self.hosted = self.hosted.open(kept, self.seed, self.stored_extras)
        self.saved_notices = tuple(notice.rewound(played) for notice in self.saved_notices)
        for viewer in self.seats[len(self.hosted.game.names) : seated]:
            self.relink(viewer)  # The next to join must not share the link of one who is gone.
        self._enter(None, None, new_epoch=True)

    def announce(self, text: str, *, once: bool = False) -> None:
        if not (once and any(notice.text == text for notice in self.notices)):
            self.unsaved.notices.append(text)

    def release_record(self, viewer: Viewer) -> Json:
        """The record, if this viewer may have it. The others are told of what it gives away."""
        if reason := self.hosted.why_withhold_record(viewer):
            raise Forbidden(reason)
        if notice := self.hosted.record_notice():
            self.announce(notice, once=True)
        return self.hosted.game.record()

    def reseat(self, old: Viewer, new: Viewer) -> None:
        self.viewers = tuple(new if viewer == old else viewer for viewer in self.viewers)
        self.unsaved.viewers.append((old.token, new))

    def relink(self, viewer: Viewer) -> Viewer:
        self.reseat(viewer, relinked := replace(viewer, token=new_token()))
        return relinked

    def add_missing_links(self) -> None:
        """Give a link to each player who has none, and to the spectators if they have none."""
        unseated = range(len(self.seats), len(self.hosted.game.names))
        newcomers = [Viewer(Role.SEAT, seat) for seat in unseated]
        if not any(viewer.role is Role.WATCH for viewer in self.viewers):
            newcomers.append(Viewer(Role.WATCH))
        self.viewers += tuple(newcomers)
        self.unsaved.newcomers.extend(newcomers)

    def mark_saved(self) -> None:
        self.saved_notices, self.unsaved = self.notices, Unsaved()

    def _referee(self, move: str, order_id: str | None) -> None:
        epoch, game = self.hosted.epoch, self.hosted.game
        game.play(move)
        self._enter(game.moves[-1], order_id, new_epoch=self.hosted.epoch != epoch)
        self.add_missing_links()

    def _enter(self, move: str | None, order_id: str | None, *, new_epoch: bool) -> None:
        self.version += 1
        if new_epoch:
            self.oldest_version = self.version
        self.unsaved.entries.append(Entry(self.version, self.played, move, order_id))


AnyState = TableState[Any]
