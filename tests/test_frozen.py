"""What users stored with any format keeps opening. The files in frozen/ are never rewritten."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import pytest

from haulage import logistico, talathen
from haulage.table.play.notes import notes_of
from haulage.table.play.table import Table
from haulage.table.play.talathen.view import CampaignView
from haulage.table.storage.alerts import addresses_at
from haulage.table.storage.store import Store
from haulage.table.talathen.cards.decks import Decks
from haulage.table.talathen.dialogs import Dialog
from tests.server import OWNER, Server

FROZEN = Path(__file__).parent / "frozen"


def test_a_finished_game():
    view = logistico.load(FROZEN / "logistico-1.json").view()
    assert (view.round, view.winners, len(view.demands)) == (6, (1,), 1)
    assert [player.money for player in view.players] == [93, 108, 84]


def test_a_campaign_of_nine_rounds():
    view = talathen.load(FROZEN / "talathen-1.json").view()
    assert (view.round, view.treasury, view.income, view.manufacturing["fuel"]) == (10, 30, 11, 2)
    assert [card.count for card in view.stockpile] == [1, 1, 1, 4, 2, 1]
    assert [squadron.fighters for squadron in view.squadrons.values()] == [13, 2, 2]
    assert (view.players["ann"].clout, view.players["bo"].credits) == (5, 7)


def test_a_database_with_a_bot_a_notice_and_an_undo(tmp_path):
    with closing(Store(Path(shutil.copy(FROZEN / "tables-1.sqlite", tmp_path)))) as store:

        def view(token):
            return Table(store, store.table_of(token)).view(token)

        ann, gm = view("logistico-ann"), view("talathen-host")
        assert (ann["cards"], ann["players"][0]["money"], len(ann["notices"])) == (("n3",), 39, 1)
        assert (gm["version"], gm["played"], gm["treasury"], gm["income"]) == (5, 3, 20 - 6, 9)
        assert [(listing.game, listing.bot_due) for listing in store.listings()] == [
            ("talathen", False),
            ("logistico", True),
        ]


def test_a_database_with_a_plan_a_hint_private_notes_and_a_changed_pack(tmp_path):
    with closing(Store(Path(shutil.copy(FROZEN / "tables-2.sqlite", tmp_path)))) as store:
        game = Table(store, store.table_of("logistico-ann"))
        assert game.play("logistico-ann", "rest", 0)["players"][1]["money"] == 40 + 8 - 4
        with game.reading() as state:
            assert [seat.remote for seat in state.seats] == [False, True]
            assert (state.hosted.extras.resting, state.hosted.extras.hinted) == ((1,), (0,))

        with Table(store, store.table_of("talathen-host")).reading() as state:
            extras, campaign = state.hosted.extras, state.hosted.game
            assert (notes_of(state, state.viewer("talathen-host")), extras.trust.real_dice) == (
                "Bo is the traitor.",
                True,
            )
            assert (len(extras.undos), state.played, campaign.view().treasury) == (1, 2, 12 + 8)
            assert [card.name for card in campaign.pack.cards] == ["Caf", "Fuel"]


def test_a_database_with_a_title_a_deadline_talk_a_pass_an_address_and_a_friend(tmp_path):
    with closing(Store(Path(shutil.copy(FROZEN / "tables-4.sqlite", tmp_path)))) as store:
        with Table(store, store.table_of("logistico-ann")).reading() as state:
            assert (state.title, state.settings.deadline, [*state.waits]) == (
                "Fridays",
                86_400,
                [1],
            )
            assert [(said.played, said.name, said.text) for said in state.messages] == [
                (1, "Ann", "Go")
            ]
            assert notes_of(state, state.viewer("logistico-ann")) == "Red first."
        [address] = addresses_at(store.database, store.table_of("logistico-ann")).values()
        assert (address.token, address.kind) == ("logistico-ann", "ntfy")
        gm = Table(store, store.table_of("talathen-host")).view("talathen-host")
        assert (gm["passed"], gm["awaited"], [*gm["left_orders"]]) == (["bo"], [0], ["fin"])
        assert {each.game: each.friend for each in store.listings()} == {
            "logistico": None,
            "talathen": "Dev",
        }


def test_a_kept_deck_opens_and_its_cards_still_have_its_key(tmp_path):
    with closing(Store(Path(shutil.copy(FROZEN / "tables-5.sqlite", tmp_path)))) as store:
        decks = Decks(SimpleNamespace(store=store))
        [[listed]] = decks.series()
        pack = decks.find(listed.key).pack
        assert (pack.name, [card.name for card in pack.cards]) == ("Tea trade", ["Tea", "Ore"])
        assert decks.keep(pack, "") == (listed.key, False)


def test_a_gms_notes_are_whole_after_they_leave_the_extras(tmp_path):
    path, notes = (
        Path(shutil.copy(FROZEN / "tables-3.sqlite", tmp_path)),
        'Zoë 🚀 "\\u0000"\n\0 end',
    )
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "UPDATE tables SET aside = ? WHERE game = 'talathen'", [json.dumps({"notes": notes})]
        )
    with (
        closing(Store(path)) as store,
        Table(store, store.table_of("talathen-host")).reading() as state,
    ):
        assert notes_of(state, state.viewer("talathen-host")) == notes.replace("\0", "\ufffd")


def test_a_database_with_a_picture_and_a_place_of_a_renamed_world(tmp_path):
    with closing(Store(Path(shutil.copy(FROZEN / "tables-6.sqlite", tmp_path)))) as store:
        table = Table(store, store.table_of("talathen-ann"))
        with table.reading() as state:
            seen = CampaignView(state, state.viewer("talathen-ann"))
        assert seen.places == {"varn-prime": (0.25, 0.75)}
        assert b"WEBP" in table.picture(seen.pictures["world"]["varn-prime"].rpartition("/")[2])


def test_a_backup_with_a_deleted_table(tmp_path):
    with closing(Store(Path(shutil.copy(FROZEN / "tables-3.sqlite", tmp_path)))) as store:
        assert {each.game: each.deleted for each in store.listings()} == {
            "logistico": True,
            "talathen": False,
        }
        game, campaign = (
            Table(store, store.table_of(f"{g}-ann")) for g in ("logistico", "talathen")
        )
        game.bring_back()
        assert game.view("logistico-ann")["players"][0]["money"] == 40 - 1
        assert campaign.view("talathen-ann")["treasury"] == 12 + 8


@pytest.mark.slow
@pytest.mark.parametrize("database", sorted(FROZEN.glob("*.sqlite")), ids=lambda path: path.stem)
def test_every_link_of_a_database_has_its_page_and_dialogs(database, tmp_path):
    server = Server(tmp_path)
    server.data.mkdir()
    with closing(Store(Path(shutil.copy(database, server.data / "haulage.sqlite")))) as store:
        tables = [(each, store.load(each.number).viewers) for each in store.listings()]
    with server:
        assert server.home().status_code == 200
        for table, viewers in tables:
            server.http.post(f"/t/{table.host}/bring-back", headers=OWNER).raise_for_status()
            invitations = server.http.post(f"/t/{table.host}/invite", json={}, headers=OWNER)
            invited = re.findall(r"/t/([\w-]+)", invitations.raise_for_status().text)
            assert invited
            for token in {*invited, *(viewer.token for viewer in viewers)}:
                assert server.http.get(f"/t/{token}").status_code == 200
                assert server.http.post(f"/t/{token}/{table.game}", json={}).json()["parts"]
            for dialog in get_args(Dialog) if table.game == "talathen" else ():
                update = server.http.post(f"/t/{table.host}/talathen", json={"dialog": dialog})
                assert update.json()["parts"]["dialog-body"]
    assert server.errors.read_text() == ""
