"""A database of any earlier format is brought up to date with nothing lost."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from haulage.table.play.games import load_state
from haulage.table.play.logistico.person import Person
from haulage.table.storage.database import FORMAT, format_of
from tests.table.solo import DAY, KEY, unserved

FROZEN = sorted((Path(__file__).parents[1] / "frozen").glob("*.sqlite"))


def queries(db):
    """One for each table, of the columns that it has now. Format 4 moved notes out of `aside`."""
    for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        columns = [column for _, column, *_ in db.execute(f"PRAGMA table_info({name})")]
        yield f"SELECT {', '.join(each for each in columns if each != 'aside')} FROM {name}"


def test_every_format_has_a_frozen_file():
    assert {path.stem for path in FROZEN} >= {f"tables-{n}" for n in range(1, FORMAT + 1)}


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: path.stem)
def test_every_row_is_kept_and_the_deal_of_the_day_can_be_played(frozen, tmp_path):
    path = Path(shutil.copy(frozen, tmp_path))
    with closing(sqlite3.connect(path)) as db:
        before = {query: set(db.execute(query)) for query in queries(db)}
    with unserved(path) as tables:
        store = tables.store
        assert {query: set(store.database.rows(query)) for query in before} == before
        assert all(load_state(store, each.number).viewers for each in store.listings())
        token = Person(tables, [], KEY).play_daily(DAY, "Ann")
        assert Person(tables, [], KEY).tries(DAY) == [(token, None)]
    assert format_of(path) == FORMAT
