"""Kept decks in the database: their names, their limit, and what backups do with them."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from haulage.core.schema import plain_name
from haulage.table.play.backup import DAMAGED_DECKS, opened_backup, restore, unchecked_backup
from haulage.table.play.recovery import QUIET_LOOKS, Recovery
from haulage.table.storage import decks
from haulage.table.storage.deck_names import next_name
from haulage.table.storage.folder import DataFolder
from haulage.table.storage.store import Store
from tests.refusals import refused

FROZEN = Path(__file__).parents[1] / "frozen"


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "haulage.sqlite")) as store:
        yield store


def keep(store, key, name):
    return decks.keep_deck(store.database, decks.StoredDeck(key, name, "", [], {"cards": [key]}))


def names(store):
    return {deck.key: deck.name for deck in decks.all_decks(store.database)}


def restored(file, store):
    with opened_backup(file) as saved:
        return restore(saved, store, replace=False)


@pytest.mark.parametrize(
    ("wanted", "taken", "given"),
    [
        ("Friday", ["Saturday"], "Friday"),
        ("Friday", ["Friday"], "Friday, version 2"),
        ("Friday", ["Friday, version 4"], "Friday, version 5"),
        ("Friday, version 2", ["Friday", "Friday, version 3"], "Friday, version 4"),
        ("Friday (4)", ["Friday"], "Friday, version 2"),
        ("Friday(1)", [], "Friday"),
        ("Season (2027)", ["Season"], "Season (2027)"),
        ("(2)", [], "(2)"),
        ("Cafe\u0301  cards", ["CAFÉ\u200b cards"], "Cafe\u0301  cards, version 2"),
    ],
)
def test_a_name_that_is_taken_becomes_the_next_version(wanted, taken, given):
    assert next_name(wanted, taken) == given


@pytest.mark.parametrize("wanted", ["W" * 80, "Wo " * 26 + "W", "A, version 999999"])
def test_the_versions_of_any_name_are_all_different_names(wanted):
    taken = [wanted]
    for _ in range(12):
        taken.append(plain_name(next_name(wanted, taken)))
    assert len(set(taken)) == 13


def test_at_the_limit_no_deck_is_dropped_and_a_new_one_is_refused(store, monkeypatch):
    monkeypatch.setattr(decks, "MOST_DECKS", 2)
    assert [keep(store, key, "Friday") for key in "aba"] == [True, True, False]
    with refused(saying="at most 2 decks"):
        keep(store, "c", "Saturday")
    assert names(store) == {"a": "Friday", "b": "Friday, version 2"}
    decks.remove_decks(store.database, ["a", "gone"])
    assert keep(store, "c", "Saturday")


@pytest.mark.parametrize("old", sorted(FROZEN.glob("*.sqlite")), ids=lambda path: path.stem)
def test_a_database_of_any_format_takes_decks_and_its_restore_removes_none(old, store, tmp_path):
    old = Path(shutil.copy(old, tmp_path))
    keep(store, "a", "Friday")
    assert {each.fate for each in restored(old, store).tables} <= {"added", "deleted"}
    assert names(store)["a"] == "Friday"
    with closing(Store(old)) as migrated:
        tables = migrated.listings()
        keep(migrated, "a", "Friday")
        assert names(migrated)["a"] == "Friday"
        assert migrated.listings() == tables != []


def test_a_restore_adds_the_missing_decks_under_names_of_their_own(store, tmp_path, monkeypatch):
    with closing(Store(tmp_path / "other")) as other:
        for key in "abc":
            keep(other, key, "Friday")
        (file := tmp_path / "backup").write_bytes(unchecked_backup(other))
    keep(store, "c", "Renamed")
    keep(store, "d", "friday")
    monkeypatch.setattr(decks, "MOST_DECKS", 2)
    assert restored(file, store).in_words("")[:2] == [
        "The deck “Friday, version 2”: added.",
        "The deck “Friday, version 3”: added.",
    ]
    assert restored(file, store).decks == []
    assert names(store) == {
        "a": "Friday, version 3",
        "b": "Friday, version 2",
        "c": "Renamed",
        "d": "friday",
    }
    assert decks.deck_with_key(store.database, "a").pack == {"cards": ["a"]}


def test_a_backups_damaged_decks_keep_no_table_from_being_restored(store, tmp_path):
    Store(file := Path(shutil.copy(FROZEN / "tables-4.sqlite", tmp_path))).close()
    with closing(sqlite3.connect(file)) as db:
        db.execute("DROP TABLE decks")
    assert restored(file, store).in_words("")[0] == DAMAGED_DECKS
    assert len(store.listings()) == 2


def test_decks_alone_are_worth_a_daily_backup(store, tmp_path):
    with closing(Recovery(DataFolder(tmp_path / "data"), backups=1)) as recovery:
        keep(recovery.store, "a", "Friday")
        recovery.backups.make_if_due(date(2030, 1, 30))
    assert restored(tmp_path / "data-backups/daily-2030-01-30.sqlite", store).decks == ["Friday"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows moves no open file.")
def test_an_older_copy_that_is_pasted_over_the_folder_takes_no_deck_away(tmp_path):
    def shell(command):  # Closing a file in this process would give up SQLite's locks on it.
        subprocess.run(command, shell=True, check=True, cwd=tmp_path)

    with closing(Recovery(folder := DataFolder(tmp_path / "data"))) as recovery:
        shell("cp -r data old")
        keep(recovery.store, "a", "Friday")
        shell("cp old/* data")
        for _ in range(QUIET_LOOKS):
            recovery.look()
    with closing(folder.open_store()) as store:
        assert names(store) == {"a": "Friday"}
