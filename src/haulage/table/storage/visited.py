"""The tables that some tokens lead to, read with no replay."""

from collections.abc import Collection
from typing import NamedTuple

from haulage.table.storage.database import Database
from haulage.table.storage.viewer import Role

MOST_VISITS = 200  # A browser remembers no more links.

QUERY = """
SELECT me.token, me.role, tables.id, game, title, status, finished, changed_at,
    min(since),
    min(CASE WHEN waits.seat IS me.seat AND me.role != 'watch' AND me.bot IS NULL THEN since END),
    min(CASE WHEN awaited.bot IS NULL AND NOT awaited.remote THEN since END)
FROM viewers AS me
JOIN tables ON tables.id = me.table_id
LEFT JOIN waits ON waits.table_id = tables.id
LEFT JOIN viewers AS awaited ON awaited.table_id = tables.id AND awaited.seat = waits.seat
WHERE me.token IN ({}) AND tables.id NOT IN (SELECT table_id FROM deleted)
GROUP BY me.token
"""


class Visited(NamedTuple):
    """A table as one token finds it. All of it is public at that table."""

    token: str
    role: Role
    number: int
    game: str
    title: str
    status: str
    finished: bool
    changed: float
    waiting_since: float | None  # for anyone
    own_since: float | None  # for this token's own seat, or for the host as host
    local_since: float | None  # for a person who does not play by their own link


def visited_tables(database: Database, tokens: Collection[str]) -> list[Visited]:
    """A row for each token that still leads to a table."""
    rows = database.rows(QUERY.format(", ".join("?" * len(tokens))), *tokens)
    return [Visited(token, Role(role), *rest) for token, role, *rest in rows]
