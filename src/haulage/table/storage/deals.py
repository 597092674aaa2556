"""The Logistico games that were dealt here, their results, and the par of each day's deal."""

from collections.abc import Collection
from typing import NamedTuple

from haulage.table.storage.database import Database
from haulage.table.storage.own_links import OWN_LINKS, own_links_of
from haulage.table.storage.rows import Deal, Origin
from haulage.table.storage.viewer import Role

OWN_DEALS = f"""
    {OWN_LINKS}
    SELECT table_id, token, seat, finished, table_id IN (SELECT table_id FROM deleted),
        result, day, repeated
    FROM own_links JOIN viewers USING (token) JOIN deals USING (table_id)
    JOIN tables INDEXED BY tables_listed ON id = table_id
    WHERE role != '{Role.WATCH}'
    ORDER BY changed_at DESC, table_id DESC
"""


class OwnDeal(NamedTuple):
    """A dealt game, as one of a person's links finds it."""

    table: int
    token: str
    seat: int | None  # None for the host
    finished: bool
    deleted: bool
    result: str | None  # if it has been stored
    deal: Deal


def own_deals(database: Database, tokens: Collection[str], key: Origin | None) -> list[OwnDeal]:
    """A person's dealt games, the latest first."""
    rows = database.rows(OWN_DEALS, *own_links_of(tokens, key))
    return [
        OwnDeal(table, token, seat, bool(finished), bool(deleted), result, Deal(day, bool(again)))
        for table, token, seat, finished, deleted, result, day, again in rows
    ]


def stored_result(database: Database, table: int) -> str | None:
    rows = database.rows("SELECT result FROM deals WHERE table_id = ?", table)
    return rows[0][0] if rows else None


def keep_result(database: Database, table: int, result: str) -> None:
    with database.writing() as db:
        db.execute("UPDATE deals SET result = ? WHERE table_id = ?", (result, table))


def count_take_backs(database: Database, table: int) -> int:
    query = (
        "SELECT count(*) FROM journal AS undo JOIN journal AS last USING (table_id)"
        " WHERE table_id = ? AND last.version = undo.version - 1 AND undo.played < last.played"
    )
    return int(database.rows(query, table)[0][0])


def stored_par(database: Database, day: str) -> int | None:
    rows = database.rows("SELECT money FROM pars WHERE day = ?", day)
    return rows[0][0] if rows else None


def keep_par(database: Database, day: str, money: int) -> None:
    with database.writing() as db:
        db.execute("INSERT OR IGNORE INTO pars VALUES (?, ?)", (day, money))
