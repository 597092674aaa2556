"""The links that are one person's, on a server without accounts, as a part of other queries."""

import json
from collections.abc import Collection

from haulage.table.storage.rows import Origin
from haulage.table.storage.viewer import Role

# Those that they hold, those of the games that they opened from them as a guest, and the host's
# at each table that their key has started.
OWN_LINKS = f"""
    WITH held AS (SELECT value AS token FROM json_each(?)),
    own_links AS (
        SELECT token FROM held
        UNION SELECT token FROM guest_games
            WHERE direct AND sponsor IN (SELECT token FROM held JOIN viewers USING (token))
        UNION SELECT token FROM tables INDEXED BY tables_listed JOIN viewers ON table_id = id
            WHERE purpose = ? AND friend IS ? AND game = 'logistico' AND role = '{Role.HOST}'
    )
"""


def own_links_of(tokens: Collection[str], key: Origin | None) -> tuple[object, ...]:
    """The parameters of `OWN_LINKS`. `key` is the origin of the tables that their key starts."""
    return json.dumps([*tokens]), key and key.purpose, key and key.friend
