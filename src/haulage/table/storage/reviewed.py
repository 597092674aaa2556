"""The turns that reviews of Logistico have found costly, by who played them. It takes no replay."""

from collections.abc import Collection
from typing import NamedTuple

from haulage.table.storage.database import Database
from haulage.table.storage.own_links import OWN_LINKS, own_links_of
from haulage.table.storage.rows import Origin, Purpose
from haulage.table.storage.viewer import Role

# A seat's link has played that seat, and a host's those that have no link of their own.
QUERY = f"""
{OWN_LINKS}
SELECT min(me.token), tables.id, json_extract(turn.value, '$.move') AS move
FROM own_links JOIN viewers AS me USING (token)
JOIN tables ON tables.id = me.table_id
JOIN json_each(CASE WHEN json_valid(aside) THEN aside END, '$.review') AS turn
JOIN viewers AS player
    ON player.table_id = tables.id AND player.seat = json_extract(turn.value, '$.seat')
WHERE finished
    AND player.bot IS NULL
    AND (me.seat = player.seat OR me.role = '{Role.HOST}' AND NOT player.remote)
    AND purpose != '{Purpose.LAB}' AND tables.id NOT IN (SELECT table_id FROM deleted)
GROUP BY tables.id, move
ORDER BY changed_at DESC, move
"""


class ReviewedTurn(NamedTuple):
    token: str  # a link that played it
    table: int
    move: int


def reviewed_turns(
    database: Database, tokens: Collection[str], key: Origin | None
) -> list[ReviewedTurn]:
    """A person's costly turns, the latest game first."""
    return [ReviewedTurn(*row) for row in database.rows(QUERY, *own_links_of(tokens, key))]
