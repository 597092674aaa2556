"""The games that guests have opened for themselves, and the links that they are counted against."""

import time
from typing import NamedTuple

from haulage.table.storage.database import Database
from haulage.table.storage.rows import Purpose
from haulage.table.storage.viewer import Role

LINK = f"""
    SELECT table_id, seat, purpose FROM viewers
    JOIN tables INDEXED BY tables_listed ON tables.id = table_id
    LEFT JOIN friends ON friends.id = friend
    WHERE token = ? AND role != '{Role.WATCH}' AND NOT coalesce(revoked, 0)
        AND table_id NOT IN (SELECT table_id FROM deleted)
"""
OPENED_BY = {
    Purpose.GUEST: "SELECT sponsor FROM guest_games WHERE token = ?",
    Purpose.LESSON: "SELECT asked_by FROM lessons WHERE token = ?",
}


class Sponsor(NamedTuple):
    """A seat's or a host's link to a table that a key started."""

    table: int
    seat: int | None
    token: str


class GuestGame(NamedTuple):
    token: str
    opened: float


def sponsor_of(database: Database, token: str) -> Sponsor | None:
    """This link, or the one that its game or lesson came from, for as long as that works."""
    for table, seat, purpose in database.rows(LINK, token):
        if purpose not in OPENED_BY:
            return Sponsor(table, seat, token)
        for (earlier,) in database.rows(OPENED_BY[purpose], token):
            return sponsor_of(database, earlier)
    return None


def games_of(database: Database, sponsor: Sponsor) -> list[GuestGame]:
    """The games of a sponsor's seat, under any link that it has had, the latest first."""
    query = "SELECT token, at FROM guest_games WHERE table_id = ? AND seat IS ? ORDER BY rowid DESC"
    return [GuestGame(*row) for row in database.rows(query, sponsor.table, sponsor.seat)]


def add_game(database: Database, sponsor: Sponsor, token: str, *, direct: bool) -> None:
    with database.writing() as db:
        row = (*sponsor, direct, token, time.time())
        db.execute("INSERT INTO guest_games VALUES (?, ?, ?, ?, ?, ?)", row)


def remove_game(database: Database, token: str) -> None:
    with database.writing() as db:
        db.execute("DELETE FROM guest_games WHERE token = ?", [token])
