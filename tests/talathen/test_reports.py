"""What leaves the table: the ledger, and reports for a chat."""

import csv
import io
from collections import Counter, defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from haulage import talathen
from haulage.talathen import report
from haulage.talathen.history import rounds
from haulage.talathen.ledger import as_csv, ledger
from tests.talathen.campaigns import buying, campaign, dealt, gm, next_round, played
from tests.talathen.random_play import play_on
from tests.talathen.test_packing import card, repack


def sheet(game, secrets=True):
    content = as_csv(ledger(game.opening, game.steps(), secrets=secrets))
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def balances(rows):
    held = defaultdict(Counter)
    for row in rows:
        held[row["source"]][row["item"]] -= int(row["amount"])
        held[row["target"]][row["item"]] += int(row["amount"])
    return held


def named(cards):
    return Counter({each.name: each.count for each in cards if each.count})


def reports(game):
    return [report.round_report(each) for each in rounds(game.opening, game.steps())]


@settings(max_examples=8)
@given(st.integers(0, 2**32), st.integers(1, 9), st.randoms(use_true_random=True))
def test_the_ledger_reconciles_with_the_table(seed, last_round, chance):
    game, treasuries = talathen.new_campaign(seed), {0: 3}
    while (game.round, game.phase) != (last_round, "end"):
        play_on(game, chance)
        treasuries[len(game.moves)] = game.view().treasury
    rows, view = sheet(game), gm(game)
    assert {int(row["step"]): int(row["treasury"]) for row in rows}.items() <= treasuries.items()
    assert sum(int(row["treasury change"]) for row in rows) == view.treasury

    held = balances(rows)
    assert held["the treasury"] == Counter(Credits=view.treasury)
    assert held["the stockpile"] == named(view.stockpile)
    assert held["the chief of staff"] == named(view.staff) + Counter(Credits=view.staff_credits)
    assert held["running contracts"] == Counter(each.card.name for each in view.contracts)
    for player in view.players.values():
        assert held[player.name] == Counter(Credits=player.credits)
    for market in view.markets.values():
        assert held[market.name] == named(market.cards) + named(market.hidden)


def test_the_ledger_follows_cards_through_a_change_of_pack():
    game = next_round(buying("buy rope from naboo"))
    game.play(repack(card("Rope", copies=6, effect={"income": 1})))
    assert balances(sheet(game))["the stockpile"] == Counter({"Rope (old)": 1})


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1 Bo", "-Ace", "@Zed"])
def test_a_name_is_never_a_formula(name):
    game = campaign(players=[{"name": name}], characters=[], posts={}, credits={name: 2})
    assert f"'{name}" in [row["target"] for row in sheet(game)]


def test_only_the_gms_ledger_names_a_face_down_card():
    assert ["Codes" in str(sheet(dealt(), secrets)) for secrets in (True, False)] == [True, False]


AWKWARD = [
    "*Ace*",
    "_a_",
    "`b`",
    "[c](d)",
    "<b>e</b>",
    "#",
    "\\",
    "&amp;",
    "~~f~~",
    "1.",
    "-",
    ">",
    "||g||",
    ":smile:",
]


@given(st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=5).map(" ".join))
def test_a_name_stays_text_in_markdown(name):
    tokens = MarkdownIt().enable("strikethrough").parse(f"- {report.plain(name)}")
    assert len(tokens) == 7  # a list, its item and its paragraph about one run of text
    assert [(each.type, each.content) for each in tokens[3].children] == [("text", name)]


def test_a_long_round_is_split_loses_nothing_and_calls_on_nobody():
    reasons = [f"no{n} @everyone {'🚀*' * 480}" for n in range(6)]
    [messages] = reports(dealt(*(f"adjust income by 1: {reason}" for reason in reasons)))
    whole = "".join(messages)
    assert max(len(message.encode("utf-16-le")) // 2 for message in messages) < 2000
    assert (whole.count("🚀"), whole.count("everyone"), whole.count("@everyone")) == (2880, 6, 0)


def test_a_round_is_reported_by_phase_with_its_books_and_no_secret():
    game = next_round(buying("buy fuel from production", "next", "hand fuel"))
    first, second = ("\n".join(messages) for messages in reports(game))
    assert "**Smugglers**\n\n- Kel is sent to Naboo" in first
    assert "The treasury holds 19 (from 12), and income is 8." in first
    assert "Codes" not in first
    assert "round 2" in second
    assert "Kel is sent" not in second


def test_the_hand_over_list_and_where_we_left_off():
    game = buying("buy fuel from production", "next", "hand fuel, 2 credits")
    assert report.hand_over(game.view()) == ["## For the chief of staff\n- 1 × Fuel.\n- 2 credits"]
    summary = list(report.left_off(played(next_round(game), "deal").view()))
    assert summary[:2] == ["Round 2. Phase 2: Commander actions.", "Mara has an action."]
    assert "The treasury holds 25, and income is 8." in summary
