"""Lists of tables, which take no replay. Each is read alone, so a damaged one hides no other."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from haulage.table.storage.database import Database, StoreFailure
from haulage.table.storage.rows import Purpose
from haulage.table.storage.viewer import Role


class Stage(StrEnum):
    """Which of the three lists a table is in."""

    PLAYING = "playing"
    FINISHED = "finished"
    DELETED = "deleted"


class Listing(NamedTuple):
    """A table as the home page lists it."""

    number: int
    host: str
    deleted: bool
    game: str = ""
    title: str = "A damaged table"
    players: str = ""
    pack: str = ""
    status: str = ""
    bot_due: bool = False
    purpose: str = Purpose.PLAY
    friend: str | None = None  # by name
    changed: datetime | None = None
    awaits_host: bool = False  # who is the one looking: the owner hosts no friend's table

    def __str__(self) -> str:
        when = f", {self.changed:%d %b %Y}" if self.changed else ""
        return f"{self.title} ({self.game.title()}{when})" if self.game else self.title


# The tables of one friend, or with none of everybody. A guest's lesson or game is theirs alone.
LISTED = f"""
    SELECT host.table_id AS number, host.token, friend, game, changed_at,
        purpose IS '{Purpose.LAB}' AS from_lab,
        CASE WHEN host.table_id IN (SELECT table_id FROM deleted) THEN '{Stage.DELETED}'
            WHEN finished THEN '{Stage.FINISHED}' ELSE '{Stage.PLAYING}' END AS stage
    FROM viewers AS host LEFT JOIN tables INDEXED BY tables_listed ON id = host.table_id
    WHERE role = '{Role.HOST}'
        AND purpose IS NOT '{Purpose.LESSON}' AND purpose IS NOT '{Purpose.GUEST}'
        AND coalesce(friend, '') = coalesce(?, friend, '')
"""
PAGE = f"""
    SELECT number, token, stage = '{Stage.PLAYING}' AND NOT from_lab AND friend IS ? AND EXISTS (
        SELECT 1 FROM waits LEFT JOIN viewers USING (table_id, seat)
        WHERE waits.table_id = number AND (
            waits.seat IS NULL
            OR bot IS NULL AND NOT remote AND game IN (SELECT value FROM json_each(?))
        )
    ) AS awaits_host
    FROM ({LISTED}) WHERE stage = ?
    ORDER BY from_lab, awaits_host DESC, changed_at DESC, number DESC LIMIT ? OFFSET ?
"""


class Lists(NamedTuple):
    """The lists that one friend sees, or else the owner."""

    database: Database
    friend: str | None
    shared_screen: Sequence[str]  # the games in which the host plays each seat that is not remote

    def counts(self) -> dict[Stage, int]:
        query = f"SELECT stage, count(*) FROM ({LISTED}) GROUP BY stage"
        rows = self.database.rows(query, self.friend)
        return dict.fromkeys(Stage, 0) | {Stage(stage): count for stage, count in rows}

    def page(self, stage: Stage, size: int, skip: int = 0) -> list[Listing]:
        """Part of a list: what awaits the host, then the latest, and the lab's games last."""
        games, deleted = json.dumps(self.shared_screen), stage is Stage.DELETED
        rows = self.database.rows(PAGE, self.friend, games, self.friend, stage, size, skip)
        return [
            _listing(self.database, table, host, deleted)._replace(awaits_host=bool(awaited))
            for table, host, awaited in rows
        ]


def all_listings(database: Database) -> list[Listing]:
    """Every table, the latest first."""
    hosts = database.rows(
        "SELECT table_id, token, table_id IN (SELECT table_id FROM deleted)"
        " FROM viewers WHERE role = ?",
        Role.HOST,
    )
    found = [_listing(database, table, host, bool(deleted)) for table, host, deleted in hosts]
    return sorted(found, key=lambda table: table.changed or datetime.min, reverse=True)


def _listing(database: Database, table: int, host: str, deleted: bool) -> Listing:
    with suppress(StoreFailure, ValueError, TypeError, OverflowError, OSError):
        [(*columns, changed)] = database.rows(
            "SELECT game, title, players, pack, status, bot_due, purpose, friends.name, changed_at"
            " FROM tables LEFT JOIN friends ON friends.id = friend WHERE tables.id = ?",
            table,
        )
        when = datetime.fromtimestamp(changed)
        return Listing(table, host, deleted, *columns)._replace(changed=when)
    return Listing(table, host, deleted)
