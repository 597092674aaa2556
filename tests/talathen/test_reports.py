"""What leaves the table: the ledger, and reports for a chat."""

import csv
import io
from collections import Counter, defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from haulage import talathen
from haulage.core.chat import plain
from haulage.talathen import report
from haulage.talathen.hand_over import hand_overs
from haulage.talathen.history import revelation, rounds
from haulage.talathen.ledger import as_csv, ledger
from tests.talathen.campaigns import buying, campaign, dealt, gm, next_round, played, told
from tests.talathen.random_play import gm_view, play_on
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
    return [report.full_log(each) for each in rounds(game.opening, game.steps())]


@settings(max_examples=8)
@given(st.integers(0, 2**32), st.integers(1, 9), st.randoms(use_true_random=True))
def test_the_ledger_reconciles_with_the_table(seed, last_round, chance):
    game, treasuries = talathen.new_campaign(seed), {0: 3}
    names = [{player.name} for player in gm(game).players.values()]  # A row keeps its day's name.
    while (game.round, game.phase) != (last_round, "end"):
        play_on(game, chance)
        treasuries[len(game.moves)] = (view := gm_view(game)).treasury
        for known, player in zip(names, view.players.values(), strict=True):
            known.add(player.name)
    rows, view = sheet(game), gm(game)
    assert {int(row["step"]): int(row["treasury"]) for row in rows}.items() <= treasuries.items()
    assert sum(int(row["treasury change"]) for row in rows) == view.treasury

    held = balances(rows)
    assert held["the treasury"] == Counter(Credits=view.treasury)
    assert held["the stockpile"] == named(view.stockpile)
    assert held["the chief of staff"] == named(view.staff) + Counter(Credits=view.staff_credits)
    assert held["running contracts"] == Counter(each.card.name for each in view.contracts)
    assert held["assets"] == Counter(each.card.name for each in view.assets)
    for known, player in zip(names, view.players.values(), strict=True):
        purse = Counter()
        for name in known:
            purse.update(held[name])
        assert purse == Counter(Credits=player.credits)
    for market in view.markets.values():
        lying = [card for card in market.cards if card.kind != "event"]  # not those that turned up
        assert held[market.name] == named(lying) + named(market.hidden)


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
    tokens = MarkdownIt().enable("strikethrough").parse(f"- {plain(name)}")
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


def test_a_contract_that_has_run_its_term_is_not_in_that_rounds_books():
    game = next_round(buying("buy charter from naboo"))
    texts = ["".join(messages) for messages in reports(next_round(next_round(game)))]
    assert ["Contract: Charter" in text for text in texts] == [True, True, False, False]
    assert "Charter has run its term" in texts[2]


def test_the_ledger_says_what_each_credit_was_for():
    game = dealt("invest Fin = S", "pay Fin", "improve Manu = S", "pay Manu on ammo", "next")
    played(game, "send Kel to Naboo", "run Kel = S S", "next", "buy rope from naboo")
    game.play("adjust treasury by 1: =a bribe")
    assert [row["why"] for row in sheet(game) if int(row["treasury change"])][2:] == [
        "Fin's long-term investment. The treasury pays 7 credits.",
        "Manu's improved manufacturing of Ammo. The treasury pays 3 credits.",
        "Kel's run to Naboo. The run earns 1 credit.",
        "The command buys Rope from Naboo. It costs 1 credit.",
        "GM: The treasury goes from 10 to 11. Reason: “=a bribe”. The GM grants 1 credit.",
    ]


def test_a_row_that_starts_with_a_name_is_no_formula_and_a_planted_card_stays_secret():
    game = dealt("adjust name of Fin to -Ace: a slip", "finance Ace = S")
    assert sheet(game)[-1]["why"].startswith("'-Ace's short-term financing.")
    game.play("plant codes on Varn: a tip")
    assert ("a tip" in sheet(game)[-1]["why"], "Codes" in str(sheet(game, False))) == (True, False)


def handed(game):
    lists = hand_overs(game.opening, game.steps())
    return {n: report.hand_over(n, each)[0].splitlines()[1:] for n, each in lists.items()}


def test_the_hand_over_list_keeps_what_is_spent_and_says_what_became_of_the_rest():
    game = buying("next", stockpile={"Fuel": 4, "Food": 1})
    assert handed(game) == {1: ["- Nothing has been handed over."]}
    played(game, "hand 4 fuel, food, 2 credits", "spend food: a siege", "spend fuel: a raid")
    assert handed(game)[1] == [
        "- 4 × Fuel: 1 spent (“a raid”) and 3 still held.",
        "- 1 × Food: 1 spent (“a siege”).",
        "- 2 credits.",
    ]
    played(next_round(game), "spend fuel: a raid", "keep fuel", "deal", "next", "next", "next")
    assert handed(played(game, "hand fuel")) == {
        1: [
            "- 4 × Fuel: 2 spent (“a raid”), 1 returned to the stockpile and 1 given up unspent.",
            "- 1 × Food: 1 spent (“a siege”).",
            "- 2 credits: 2 given up unspent.",
        ],
        2: ["- 1 × Fuel."],
    }


def test_the_hand_over_list_follows_a_card_through_a_change_of_pack():
    game = next_round(buying("adjust handed of rope by 2: loot"))
    played(game, repack(card("Rope", effect={"income": 1})), "spend rope-old: a climb")
    assert handed(game) == {1: ["- 2 × Rope: 1 spent (“a climb”) and 1 still held."]}


def test_the_recap_offers_no_run_without_a_world_and_forgets_no_hand_over():
    sent = [f"send {who}" for who in ("Kel to Naboo", "Juno to Varn", "Mara to Scoria in Sloop")]
    game = dealt("acquire Sloop hold 1: a prize", "next", *sent)
    assert not any("can be sent" in line for line in report.left_off(game.view()))
    game = buying("next", "hand fuel", "spend fuel: a raid", stockpile={"Fuel": 2})
    assert "The chief of staff holds nothing." in report.left_off(game.view())


def test_a_wound_that_costs_no_run_is_not_said_to():
    orders = "next", "send Kel to Naboo", "run Kel = F", "despair Kel = wounded"
    game = dealt(*orders, pack={"rules": {"wounded_rounds": 0}})
    assert told(game).endswith("Kel is wounded, and misses no run.")


def test_an_undo_names_its_steps_and_only_what_they_showed():
    game = dealt("pull guns from Varn: a thief", "next", "send Kel to Varn", "run Kel = S", "next")
    deal, _, *_, purchases = game.steps()
    assert (deal.headline, purchases.headline) == ("The deal of round 1.", "Phase 4: Purchases.")
    assert revelation(purchases) is None


def test_where_we_left_off():
    game = buying("buy fuel from production", "next", "hand fuel, 2 credits")
    summary = list(report.left_off(played(next_round(game), "deal").view()))
    assert summary[:2] == ["Round 2. Phase 2: Commander actions.", "Mara has an action."]
    assert "The treasury holds 25, and income is 8." in summary


def test_the_recap_names_the_open_requests_with_what_they_lack():
    orders = "request 2 fuel, 3 credits: Raid", "request food: Siege", "next", "hand fuel, food"
    lines = report.left_off(buying(*orders, stockpile={"Fuel": 1, "Food": 1}).view())
    assert [line for line in lines if line.startswith("Request")] == [
        "Request 1, “Raid”, lacks Fuel and 3 credits."
    ]
