"""How a table stands, with every secret, and the changes that can be made to it."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from haulage.core.chance import Chance
from haulage.core.json_files import Json
from haulage.core.words import listed
from haulage.table.play.hosted_game import HostedGame
from haulage.table.play.table_settings import Settings
from haulage.table.refusals import Forbidden, NoSuchTable, Stale
from haulage.table.storage.rows import (
    Entry,
    Message,
    Notice,
    Origin,
    Picture,
    Subject,
    Summary,
    Topic,
    Unsaved,
    Wait,
)
from haulage.table.storage.tokens import new_token
from haulage.table.storage.viewer import Role, Viewer

Hosted = TypeVar("Hosted", bound=HostedGame)

MOST_LAPSES = 3  # for each person, in a row. One who is never awaited would never lapse.


@dataclass
class TableState(Generic[Hosted]):
    """A cache of what the store holds. Change it only inside `Table.changing`."""

    hosted: Hosted
    seed: int
    viewers: tuple[Viewer, ...]
    version: int
    oldest_version: int
    times: list[float]  # of the moves that stand
    origin: Origin
    settings: Settings
    saved_notices: tuple[Notice, ...] = ()
    messages: tuple[Message, ...] = ()
    notes: dict[int, str] = field(default_factory=dict)  # by seat
    waits: dict[int | None, Wait] = field(default_factory=dict)  # as of the last commit
    pictures: Mapping[Subject, Picture] = field(default_factory=dict)
    unsaved: Unsaved = field(default_factory=Unsaved)

    @property
    def played(self) -> int:
        return len(self.hosted.game.moves)

    @property
    def seats(self) -> list[Viewer]:
        return [viewer for viewer in self.viewers if viewer.seat is not None]

    @property
    def names(self) -> dict[int, str]:
        """The players' names, by seat. A seat outlasts a player who left or was never there."""
        return {seat: name for seat, name in enumerate(self.hosted.seat_names) if name}

    @property
    def players(self) -> str:
        return listed(self.hosted.game.names or ["The GM"])

    @property
    def title(self) -> str:
        return self.settings.title or self.players

    @property
    def notices(self) -> tuple[Notice, ...]:
        """The table's own notices and its game's, oldest first."""
        every = (*self.saved_notices, *self.unsaved.notices, *self.hosted.notices)
        return tuple(sorted(every, key=lambda notice: notice.at or 0))

    @property
    def awaited(self) -> list[int]:
        return self.hosted.awaited(self.seats)

    @property
    def bot_due(self) -> Viewer | None:
        if not self.hosted.bots:
            return None
        return next((self.seats[seat] for seat in self.awaited if self.seats[seat].bot), None)

    @property
    def bots_seed(self) -> int:
        return Chance.seeded(self.seed).of("bots").number()

    @property
    def paused(self) -> bool:
        """Whether the deadline rests, since every person has missed it and nobody has acted."""
        if not (lapsed := self.settings.lapsed) or self.hosted.over:
            return False
        people = {seat for seat in self.names if not self.seats[seat].bot}
        return people <= set(lapsed) or len(lapsed) >= MOST_LAPSES * len(people)

    @property
    def stored_extras(self) -> Json:
        return self.hosted.extras.model_dump(mode="json")

    @property
    def summary(self) -> Summary:
        return Summary(
            title=self.title,
            players=self.players,
            pack=self.hosted.pack_name,
            status=self.hosted.status,
            finished=self.hosted.over,
            bot_due=bool(self.bot_due),
            oldest_version=self.oldest_version,
            settings=self.settings.model_dump(mode="json"),
            extras=self.stored_extras,
        )

    def viewer(self, token: str) -> Viewer:
        for viewer in self.viewers:
            if viewer.token == token:
                return viewer
        raise NoSuchTable

    def api_view(self, viewer: Viewer) -> Json:
        return self.hosted.api_view(viewer) | {
            "title": self.title,
            "version": self.version,
            "played": self.played,
            "awaited": self.awaited,
            "notices": [notice.text for notice in self.notices],
        }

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
        record, seated = self.hosted.game.record(), len(self.hosted.seat_names)
        kept = record | {"moves": record["moves"][:played]}
        self.hosted = self.hosted.open(kept, self.seed, self.stored_extras)
        self.saved_notices = tuple(notice.rewound(played) for notice in self.saved_notices)
        self.unsaved.notices = [notice.rewound(played) for notice in self.unsaved.notices]
        self.messages = tuple(message.rewound(played) for message in self.messages)
        del self.times[played:]
        for seat in range(len(self.hosted.seat_names), seated):
            # The next to join must not share the link or the notes of one who is gone.
            self.relink(self.seats[seat])
            self.keep_notes(seat, "")
        self._enter(None, None, new_epoch=True)

    def announce(self, text: str, topic: Topic | None = None, *, once: bool = False) -> None:
        """Write a notice into the log, after the moves that have been made so far."""
        if not (once and any(notice.text == text for notice in self.notices)):
            self.unsaved.notices.append(Notice(self.played, text, time.time(), topic))

    def say(self, viewer: Viewer, text: str, id: str | None = None) -> Message:
        hosted, seat = self.hosted, viewer.seat
        name = hosted.host_name(self.seats) if seat is None else self.names[seat]
        message = Message(self.played, seat, text, time.time(), name, id)
        self.messages += (message,)
        self.unsaved.messages.append((self.version, message))
        return message

    def keep_notes(self, seat: int, text: str) -> None:
        if self.notes.get(seat, "") != text:
            self.notes[seat] = self.unsaved.notes[seat] = text

    def keep_picture(self, subject: Subject, content: bytes | None) -> None:
        """Store a picture, or remove it with None. Views keep the mapping that they had."""
        pictures = {each: picture for each, picture in self.pictures.items() if each != subject}
        if content:
            pictures[subject] = Picture.of(content)
        if pictures != self.pictures:
            self.pictures, self.unsaved.pictures[subject] = pictures, content

    def configure(self, **changes: object) -> None:
        self.settings = self.settings.model_copy(update=changes)

    def release_record(self, viewer: Viewer) -> Json:
        """The record, if this viewer may have it. The others are told of what it gives away."""
        if reason := self.hosted.why_withhold_record(viewer):
            raise Forbidden(reason)
        if notice := self.hosted.record_notice():
            self.announce(notice, Topic.COPY, once=True)
        return self.hosted.game.record()

    def reseat(self, old: Viewer, new: Viewer) -> None:
        self.viewers = tuple(new if viewer == old else viewer for viewer in self.viewers)
        self.unsaved.viewers.append((old.token, new))

    def relink(self, viewer: Viewer) -> Viewer:
        self.reseat(viewer, relinked := replace(viewer, token=new_token()))
        return relinked

    def add_missing_links(self) -> None:
        """Give a link to each player who has none, and to the spectators if they have none."""
        unseated = range(len(self.seats), len(self.hosted.seat_names))
        newcomers = [Viewer(Role.SEAT, seat) for seat in unseated]
        if not any(viewer.role is Role.WATCH for viewer in self.viewers):
            newcomers.append(Viewer(Role.WATCH))
        self.viewers += tuple(newcomers)
        self.unsaved.newcomers.extend(newcomers)

    def mark_saved(self) -> None:
        self.saved_notices += tuple(self.unsaved.notices)
        self.unsaved = Unsaved()

    def _referee(self, move: str, order_id: str | None) -> None:
        epoch, game = self.hosted.epoch, self.hosted.game
        game.play(move)
        self.times.append(self._enter(game.moves[-1], order_id, self.hosted.epoch != epoch).at)
        self.add_missing_links()

    def _enter(self, move: str | None, order_id: str | None, new_epoch: bool) -> Entry:
        self.version += 1
        if new_epoch:
            self.oldest_version = self.version
        entry = Entry(self.version, self.played, move, time.time(), order_id)
        self.unsaved.entries.append(entry)
        return entry


AnyState = TableState[Any]
