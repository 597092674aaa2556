"""The decks that the owner keeps for the next campaign. No two have the same name."""

import json
import sqlite3
import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.table.storage.database import Database, Transaction
from haulage.table.storage.deck_names import is_taken, next_name

MOST_DECKS = 100
INSERT = "INSERT INTO decks VALUES (?, ?, ?, ?, ?, ?, ?)"


class ListedDeck(NamedTuple):
    key: str
    name: str
    cards: int
    brought: float


class StoredDeck(NamedTuple):
    key: str
    name: str
    source: str
    warnings: Sequence[str]
    pack: Json


def all_decks(database: Database) -> list[ListedDeck]:
    """Every deck, the one that was brought last first."""
    query = "SELECT key, name, cards, brought FROM decks ORDER BY brought DESC, rowid DESC"
    return [ListedDeck(*row) for row in database.rows(query)]


def deck_with_key(database: Database, key: str) -> StoredDeck | None:
    query = "SELECT name, source, warnings, pack FROM decks WHERE key = ?"
    if not (rows := key.isascii() and database.rows(query, key)):
        return None
    [(name, source, warnings, pack)] = rows
    return StoredDeck(key, name, source, json.loads(warnings), json.loads(pack))


def keep_deck(database: Database, deck: StoredDeck) -> bool:
    """Keep a deck, and say whether it is new. One that is here already keeps its name."""
    contents = (time.time(), deck.source, json.dumps(deck.warnings), json.dumps(deck.pack))
    with database.writing() as db:
        names = _names(db)
        if deck.key in names:
            query = "UPDATE decks SET (brought, source, warnings, pack) = (?, ?, ?, ?)"
            db.execute(f"{query} WHERE key = ?", (*contents, deck.key))
            return False
        if len(names) >= MOST_DECKS:
            raise Refusal(
                f"Haulage keeps at most {MOST_DECKS} decks, counting each version, so this one was "
                "not taken. Remove one under “Your decks”, on the cards page, and try again."
            )
        name = next_name(deck.name, names.values())
        db.execute(INSERT, (deck.key, name, len(deck.pack["cards"]), *contents))
        return True


def rename_deck(database: Database, key: str, name: str) -> None:
    with database.writing() as db:
        names = _names(db)
        if names.pop(key, None) is None:
            raise Refusal("This deck has been removed. Reload the page.")
        if is_taken(name, names.values()):
            raise Refusal(f"Another deck is called “{name}”. Choose another name.")
        db.execute("UPDATE decks SET name = ? WHERE key = ?", (name, key))


def remove_decks(database: Database, keys: Collection[str]) -> None:
    with database.writing() as db:
        db.executemany("DELETE FROM decks WHERE key = ?", [[k] for k in _names(db) if k in keys])


def deck_rows(database: Database) -> list[sqlite3.Row]:
    """All that a backup holds of its decks, for `add_missing_decks`."""
    return database.rows("SELECT key, name, cards, brought, source, warnings, pack FROM decks")


def add_missing_decks(database: Database, rows: Sequence[sqlite3.Row]) -> list[str]:
    """Add a backup's decks, even beyond the limit, and give the names of those that were new."""
    if not rows:
        return []
    with database.writing() as db:
        names, added = _names(db), []
        missing = [row for row in rows if row[0] not in names]
        # Those whose names are free come first, so that no renamed one takes a name of theirs.
        for key, name, *rest in sorted(missing, key=lambda row: is_taken(row[1], names.values())):
            names[key] = next_name(name, names.values()) if is_taken(name, names.values()) else name
            db.execute(INSERT, (key, names[key], *rest))
            added.append(names[key])
    return added


def _names(db: Transaction) -> dict[str, str]:
    """Each deck's name, by its key."""
    return dict(db.execute("SELECT key, name FROM decks"))
