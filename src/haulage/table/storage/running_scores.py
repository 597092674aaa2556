"""The score that each rematch began with, and which table is whose rematch."""

from haulage.table.storage.database import Database

REMATCHES = """
    SELECT viewers.table_id, id FROM tables INDEXED BY tables_listed
    CROSS JOIN viewers ON token = CASE
        WHEN json_valid(aside) THEN json_extract(aside, '$.rematch.host')
    END
    WHERE game = 'logistico' AND finished
    ORDER BY id
"""


def stored_score(database: Database, table: int) -> str | None:
    """The score before a table's game, or None if an earlier release left it to be added up."""
    rows = database.rows("SELECT score FROM running_scores WHERE table_id = ?", table)
    return rows[0][0] if rows else "{}"


def keep_score(database: Database, table: int, score: str) -> None:
    with database.writing() as db:
        db.execute("INSERT OR REPLACE INTO running_scores VALUES (?, ?)", (table, score))


def tables_before(database: Database) -> dict[int, int]:
    """The table before each rematch, by the rematch. It reads every finished game's row."""
    return {rematch: before for rematch, before in database.rows(REMATCHES)}  # noqa: C416
