"""The turns that reviews of Logistico have found costly, by who played them. It takes no replay."""

import json
from collections.abc import Collection
from typing import NamedTuple

from haulage.table.storage.database import Database
from haulage.table.storage.rows import Origin, Purpose
from haulage.table.storage.viewer import Role

# A seat's link has played that seat, and a host's those that have no link of their own.
QUERY = f"""
SELECT min(me.token), tables.id, json_extract(turn.value, '$.move') AS move
FROM viewers AS me
JOIN tables ON tables.id = me.table_id
JOIN json_each(CASE WHEN json_valid(aside) THEN aside END, '$.review') AS turn
JOIN viewers AS player
    ON player.table_id = tables.id AND player.seat = json_extract(turn.value, '$.seat')
WHERE me.token IN (
        SELECT value FROM json_each(?)
        UNION SELECT token FROM tables JOIN viewers ON table_id = id
        WHERE purpose = ? AND friend IS ? AND finished AND role = '{Role.HOST}'
    )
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
    database: Database, tokens: Collection[str], hosted: Origin | None
) -> list[ReviewedTurn]:
    """The turns of these links, and of the hosts of an origin's tables, the latest game first."""
    origin = (hosted.purpose, hosted.friend) if hosted else (None, None)
    return [ReviewedTurn(*row) for row in database.rows(QUERY, json.dumps([*tokens]), *origin)]
