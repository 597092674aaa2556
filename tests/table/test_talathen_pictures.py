"""The GM's pictures and the worlds' places: who sees them, what they follow, and their limits."""

import re
from contextlib import closing
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from haulage.core.refusal import Refusal
from haulage.table.play import backup
from haulage.table.play.table import Table
from haulage.table.play.talathen import pictures
from haulage.table.play.talathen.pictures import put_picture, remove_picture, remove_unused
from haulage.table.play.talathen.places import set_places
from haulage.table.play.talathen.view import CampaignView
from haulage.table.storage.purging import purge
from haulage.table.storage.store import Store
from tests.pictures import plain, saved, upload
from tests.server import pushed
from tests.table.campaign_tables import Seated
from tests.talathen import campaigns


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "tables.sqlite")) as store:
        yield store


def as_gm(at, action, *arguments):
    with at.table.changing() as state:
        action(state, at.viewers["GM"], *arguments)


def seen(at, who="GM"):
    return CampaignView(at.state, at.viewers[who])


def shown(at, kind, who="GM"):
    """The contents of the pictures of a kind that this viewer is given."""
    urls = seen(at, who).pictures[kind]
    return {key: at.table.picture(url.rpartition("/")[2]) for key, url in urls.items()}


def printed(server, gm):
    page = server.http.get(f"/t/{gm}/talathen/print").text
    return list(dict.fromkeys(re.findall(r'<img[^>]* src="(.*?)"', page)))


@pytest.mark.parametrize("who", ["Ann", "watch"])
def test_others_see_only_resources_and_the_cards_in_sight_or_requested(store, who):
    at = Seated(store, campaigns.dealt())
    for key in ("fuel", "rope", "grant", "codes"):
        as_gm(at, put_picture, "card", key, key.encode())
    assert set(shown(at, "card")) == {"fuel", "rope", "grant", "codes"}
    assert set(shown(at, "card", who)) == {"fuel", "rope"}
    at.give("GM", "request codes: Raid")
    assert set(shown(at, "card", who)) == {"fuel", "rope", "codes"}


@pytest.mark.parametrize(
    ("kind", "key", "dial"),
    [
        ("card", "rope", "card-name"),
        ("character", "kel", "name"),
        ("world", "varn", "world-name"),
        ("diplomatic", "kronos", "diplomatic-name"),
    ],
)
def test_a_picture_follows_a_new_name_and_an_undo(store, kind, key, dial):
    at = Seated(store, campaigns.campaign())
    as_gm(at, put_picture, kind, key, b"first")
    at.give("GM", f'adjust {dial} of {key} to "Other": a slip')
    assert shown(at, kind) == {"other": b"first"}
    as_gm(at, put_picture, kind, "other", b"second")
    at.undo()
    at.restart()
    assert shown(at, kind) == {key: b"second"}
    as_gm(at, remove_picture, kind, key)
    at.restart()
    assert shown(at, kind) == {}


def test_a_place_follows_a_new_name_and_can_be_cleared(store):
    at = Seated(store, campaigns.campaign())
    as_gm(at, set_places, {"varn": (0.25, 1.0), "naboo": (0.0, 0.0)})
    at.give("GM", 'adjust world-name of varn to "Other": a slip')
    at.restart()
    assert seen(at, "Ann").places == {"naboo": (0, 0), "other": (0.25, 1)}
    with pytest.raises(Refusal, match='no trade world "varn"'):
        as_gm(at, set_places, {"naboo": None, "varn": None})
    as_gm(at, set_places, {"other": None})
    assert seen(at).places == {"naboo": (0, 0)}


def test_a_full_table_takes_a_replacement_but_no_more(store, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PICTURES", 2)
    monkeypatch.setattr(pictures, "MOST_BYTES", 10)
    at = Seated(store, campaigns.campaign())
    for key, content in (("rope", b"12345"), ("fuel", b"1"), ("rope", b"123456789")):
        as_gm(at, put_picture, "card", key, content)
    as_gm(at, put_picture, "card", "rope", b"1")
    for key, content in (("food", b"1"), ("fuel", b"1234567890")):
        with pytest.raises(Refusal, match="Remove some"):
            as_gm(at, put_picture, "card", key, content)
    assert shown(at, "card") == {"rope": b"1", "fuel": b"1"}


def test_the_picture_of_what_has_left_is_kept_until_the_gm_removes_it(store):
    at = Seated(store, campaigns.campaign())
    at.give("GM", 'revise = {"cards": [{"name": "Tea", "deck": "common", "cost": 1}]}')
    as_gm(at, put_picture, "card", "tea", b"tea")
    as_gm(at, put_picture, "sector", "", b"stars")
    at.undo()
    assert seen(at).picture_usage() == (2, 8, 1)
    as_gm(at, remove_unused)
    assert seen(at).picture_usage() == (1, 5, 0)


def test_a_backup_puts_back_a_picture_and_a_purge_leaves_none(store, tmp_path):
    at = Seated(store, campaigns.campaign())
    as_gm(at, put_picture, "sector", "", b"first stars")
    (file := tmp_path / "backup").write_bytes(backup.unchecked_backup(store))
    as_gm(at, put_picture, "sector", "", b"second stars")
    with backup.opened_backup(file) as old:
        backup.restore(old, store, replace=True)
    purge(store.database, at.table.number)
    assert store.database.rows("SELECT content FROM pictures") == [(b"first stars",)]
    at.table = Table(store, store.table_of(at.viewers["GM"].token))
    assert shown(at, "sector") == {"": b"first stars"}


def test_a_hidden_picture_is_answered_as_an_unknown_one_until_it_is_revealed(server):
    tokens = server.open(campaigns.smuggling("send kel to naboo").record())
    gm, (ann, _) = tokens["host"], tokens["seats"]
    upload(server, gm, "card", "grant", plain("red")).raise_for_status()
    [url] = printed(server, gm)
    anns = url.replace(gm, ann)
    hidden, unknown = server.http.get(anns), server.http.get(anns[:-4] + "0000")
    assert (hidden.status_code, hidden.text) == (404, unknown.text)
    assert "immutable" not in hidden.headers["cache-control"]
    server.move(gm, "run kel = SS\nnext").raise_for_status()
    revealed = server.http.get(anns)
    assert Image.open(BytesIO(revealed.content)).size == (40, 30)
    assert revealed.headers["cache-control"] == "private, max-age=31536000, immutable"


def test_a_new_picture_has_a_new_address_and_open_pages_hear_of_it(server):
    tokens = server.open(campaigns.record())
    gm = tokens["host"]
    upload(server, gm, "world", "varn", plain("red"))
    [old] = printed(server, gm)
    with server.following(tokens["watch"]) as socket:
        before = pushed(socket)
        upload(server, gm, "world", "varn", plain("blue"))
        assert pushed(socket) != before
    [new] = printed(server, gm)
    assert [server.http.get(url).status_code for url in (old, new)] == [404, 200]


def test_a_picture_may_be_larger_than_other_requests_but_only_so_large(server):
    gm = server.open(campaigns.record())["host"]
    noise = Image.frombytes("RGB", (1400, 1400), Random(1).randbytes(3 * 1400**2))
    upload(server, gm, "character", "kel", saved(noise, compress_level=0)).raise_for_status()
    for content in (bytes(25_000_001), iter([bytes(25_000_001)])):  # declared, and in chunks
        refused = upload(server, gm, "character", "kel", content)
        assert (refused.status_code, refused.json()["error"]) == (413, pictures.TOO_LARGE)
    assert 'no "kell"' in upload(server, gm, "character", "kell", plain("red")).json()["error"]


@pytest.mark.parametrize("place", [[0.5, 1.01], [-0.1, 0], [0.5], ["NaN", 0]])
def test_a_place_is_on_the_map(server, place):
    gm = server.open(campaigns.record())["host"]
    answer = server.http.post(f"/t/{gm}/talathen/places", json={"places": {"varn": place}})
    assert answer.status_code == 422
