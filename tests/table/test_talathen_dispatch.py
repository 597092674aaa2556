"""The dispatch at the table: the GM's words, the files, and the channel's copy."""

import html
import re

import pytest

from haulage.table.play.alerts.schedule import Heard
from haulage.table.talathen.dispatch import _delivery
from tests.table.test_talathen import go_back, post, seated
from tests.table.test_talathen_reports import dialog
from tests.talathen.campaigns import buying, dealt


def file(server, token, **query):
    return server.http.get(f"/t/{token}/talathen/dispatch", params=query)


def test_the_gms_words_stay_with_their_round_through_an_undo_and_a_new_number(server):
    gm, ann, *_ = seated(server, buying("next", "next"))
    post(server, gm, "/dispatch", round=1, words="First words.")
    server.move(gm, "next\ndeal")
    post(server, gm, "/dispatch", round=2, words="Second words.")
    go_back(server, gm, 1)
    server.move(
        gm, "adjust round to 7: we miscounted" + "\nnext" * 5 + "\nadjust round to 7: again"
    )
    first, second = (dialog(server, ann, "report", about) for about in "12")
    assert [re.findall(r"<p dir=.auto.>(.+)</p>", each)[0] for each in (first, second)] == [
        "First words.",
        "Second words.",
    ]
    assert all("Talathen logistics, round 7" in each for each in (first, second))
    assert ["data-gm-words" in dialog(server, each, "report") for each in (gm, ann)] == [
        True,
        False,
    ]
    assert ["went back" in dialog(server, ann, "log", about) for about in "12"] == [True, False]


@pytest.mark.parametrize(
    ("round", "words", "reason"),
    [(1, "x" * 1001, "1,001 characters, and 1,000 fit"), (2, "Soon.", "has not had")],
    ids=["too long", "too early"],
)
def test_refused_words_leave_the_saved_ones(server, round, words, reason):
    gm, *_ = seated(server, dealt())
    post(server, gm, "/dispatch", round=1, words="Kept\x00as\x1btext.")
    assert reason in post(server, gm, "/dispatch", round=round, words=words).json()["error"]
    assert file(server, gm, kind="md").text.endswith("Kept as text.\n")
    assert "no round 2" in file(server, gm, round=2).text


def test_the_blogs_copy_is_plain_markup_in_which_users_words_stay_text(server):
    words = '<script src="x"></script> & <img onerror=y>'
    gm, *_, watch = seated(server, dealt("request fuel: <b>Raid</b>"))
    post(server, gm, "/dispatch", round=1, words=words)
    answer = file(server, watch)
    assert 'filename="talathen-round-1.html"' in answer.headers["content-disposition"]
    body = answer.text.partition("<body>")[2]
    tags = {"article", "h2", "h3", "ul", "li", "p", "table", "thead", "tbody", "tr", "th", "td"}
    assert set(re.findall(r"<(\w+)", body)) == tags
    assert all(each in html.unescape(body) for each in (words, "<b>Raid</b>"))


def test_a_copy_is_sent_owed_or_missed_by_what_the_channel_has_heard():
    heard = Heard(reports_until=20, reported=(20,))
    assert [_delivery(heard, ended) for ended in (10, 20, 30)] == ["missed", "sent", "owed"]
