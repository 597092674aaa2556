"""A value's parts add up to what the playouts gave, and all that they say is true."""

import re
from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haulage import bots
from haulage.bots.logistico.judge import Judge
from haulage.bots.logistico.searcher import Searcher
from haulage.bots.logistico.values import Comparison, Kind, Part, Value, rounded
from haulage.bots.logistico.wording import explanation, verdict
from haulage.core.refusal import Refusal
from haulage.logistico.game import BUILT_IN, built_in_map, dealt
from haulage.logistico.notation import Load
from haulage.logistico.round import pass_on
from tests.bots.variety import odd_pack

GUESSES = range(3)
GAMES, POSITIONS = 10, 8
SIGNS = {
    Kind.PROFIT: {
        "makes more profit now": 1,
        "makes less profit now": -1,
        "makes the same profit now": 0,
    },
    Kind.STORAGE: {
        "storage saved": 1,
        "storage": -1,
        "pays less storage": 1,
        "pays more storage": -1,
    },
    Kind.SETUP: {
        "sets up later turns": 1,
        "leaves less for later turns": -1,
        "sets up more for later turns": 1,
        "sets up less for later turns": -1,
    },
}


def positions(seed):
    chance = Random(seed)
    pack = odd_pack(chance) if seed % 2 else built_in_map(BUILT_IN[seed % len(BUILT_IN)])
    players = min(2 + seed // 2 % 4, pack.rules.most_players)
    game, views = dealt(pack, list("ABCDE"[:players]), seed), []
    while not game.over:
        views.append(game.view(game.seat))
        game.play(bots.greedy(views[-1], seed))
    return chance.sample(views, min(POSITIONS, len(views)))


@pytest.fixture(scope="module")
def valued():
    """A good turn and a careless one in many positions, each alone and against the other."""
    found = []
    for view in (view for seed in range(GAMES) for view in positions(seed)):
        judge, good, careless = Judge(view, 0), bots.greedy(view), bots.random(view)
        pairs = (good, None), (careless, None), (good, careless), (careless, good)
        found.append((view, {pair: judge.value(pair[0], GUESSES, pair[1]) for pair in pairs}))
    return found


def after(view, move):
    return bots.preview(view, move) if move else view


def played_out(searcher, move):
    """The mean storage paid, and each seat's mean standing."""
    outcomes = [searcher.play_out(searcher.after(move), guess) for guess in GUESSES]
    standings = zip(*(each.standings for each in outcomes), strict=True)
    return fmean(each.storage for each in outcomes), list(map(fmean, standings))


@pytest.mark.slow
def test_the_parts_are_what_the_referee_and_the_playouts_gave(valued):
    for view, values in valued:
        seat, searcher = view.seat, Searcher(view, 0)
        played = {move: played_out(searcher, move) for move in {other for _, other in values}}
        for (move, other), value in values.items():
            (paid, standings), (other_paid, other_standings) = played[move], played[other]
            gains = [one - two for one, two in zip(standings, other_standings, strict=True)]
            own = gains.pop(seat)
            money, other_money = (after(view, each).players[seat].money for each in (move, other))
            slack = 2 if other else 1  # Each of two values is rounded.
            assert value.amount(Kind.PROFIT) == money - other_money
            assert abs(value.amount(Kind.STORAGE) - (other_paid - paid)) < slack
            assert abs(value.total - value.amount(Kind.RIVALS) - own) < 2 * slack
            assert abs(value.total - (own - fmean(gains))) <= slack / 2 + 1e-6
            if other:
                assert value.total == values[move, None].total - values[other, None].total
            names = [player.name for player in view.players if player is not view.players[seat]]
            taken = {name: -gain / len(gains) for name, gain in zip(names, gains, strict=True)}
            for part in (part for part in value.parts if part.kind is Kind.RIVALS):
                named = re.findall(r"\b[A-E]\b", part.text.partition("'s")[0])
                assert abs(part.amount - sum(map(taken.pop, named))) < slack * len(named)
            assert all(abs(unnamed) < slack for unnamed in taken.values())


@pytest.mark.slow
def test_a_parts_words_agree_with_its_sign(valued):
    for part in (p for _, values in valued for value in values.values() for p in value.parts):
        sign = (part.amount > 0) - (part.amount < 0)
        if part.threat:
            assert sign == (-1 if part.text.startswith("lets ") else 1)
        elif part.kind is Kind.RIVALS:
            assert part.text.endswith({1: " less to earn", -1: " more to earn"}[sign])
        elif part.text != "profit now":
            assert SIGNS[part.kind][part.text] == sign


def rivals_view(view, move, threat):
    """What the rival finds at that vehicle's next turn, if no turn in between changes anything."""
    table, _ = pass_on(after(view, move), view.due)
    while table.due and table.due != (threat.seat, threat.vehicle):
        table, _ = pass_on(table, table.due)
    return replace(table, seat=threat.seat, cards=())


def delivers(view, threat):
    try:
        done = bots.preview(view, threat.move)
    except Refusal:
        return False
    return view.demands.get(threat.target) == threat.colour and threat.target not in done.demands


@pytest.mark.slow
def test_each_named_threat_is_a_legal_turn_after_one_move_and_impossible_after_the_other(valued):
    seen = Counter()
    for view, values in valued:
        for (move, other), value in values.items():
            for part in (part for part in value.parts if part.threat):
                threat, name = part.threat, view.pack.board.name
                moves = (other, move) if part.amount > 0 else (move, other)
                open, closed = (rivals_view(view, each, threat) for each in moves)
                assert delivers(open, threat)
                assert not delivers(closed, threat)
                gone = threat.source and threat.colour not in closed.goods.get(threat.source, ())
                assert gone or threat.target not in closed.demands
                deed = f"deliver {threat.colour} to {name(threat.target)}"
                if threat.source:
                    loads = [step for step in threat.move.steps if isinstance(step, Load)]
                    assert [load.colour for load in loads] == [threat.colour]
                    assert threat.colour in open.goods[threat.source]
                    source, target = name(threat.source), name(threat.target)
                    deed = f"take the {threat.colour} at {source} to {target}"
                assert part.seat == threat.seat != view.seat
                assert f" {view.players[threat.seat].name}'s {threat.vehicle} " in part.text
                assert part.text.endswith(deed)
                seen[part.text.split()[0]] += 1
    assert set(seen) == {"otherwise", "lets", "does"}


@given(st.lists(st.floats(-1000, 1000), max_size=7))
def test_rounding_keeps_the_total_and_moves_no_amount_by_more_than_one(amounts):
    whole = rounded(amounts)
    assert sum(whole) == round(sum(amounts))
    assert all(abs(one - other) <= 1 for one, other in zip(whole, amounts, strict=True))


def compared(profit, setup, rival, error):
    parts = (
        Part(Kind.PROFIT, profit, "makes less profit now"),
        Part(Kind.SETUP, setup, "sets up less"),
        Part(Kind.RIVALS, rival, "lets Bo in"),
    )
    return Comparison(Value(parts), error)


@pytest.mark.parametrize(
    ("comparison", "sentences"),
    [
        (compared(-1, -2, 0, error=1.5), "About as good as it."),
        (compared(0, 3, 0, error=1.5), "About as good as it."),
        (compared(0, 0, 0, error=0), "About as good as it."),
        (compared(-1, 5, 0, error=1.5), "About 4 Logi better than it."),
        (compared(4, 0, 0, error=1.5), "About 4 Logi better than it. It makes 4 more now."),
        (
            compared(-1, -2, -3, error=1.5),
            "About 6 Logi worse than it. It lets Bo in (−3) and sets up less (−2)."
            " The rest comes to −1.",
        ),
        (
            compared(2, 1, -9, error=1.5),
            "About 6 Logi worse than it. It makes 2 more now, but lets Bo in (−9)."
            " The rest comes to +1.",
        ),
        (
            compared(2, -3, 0, error=1.5),
            "About as good as it. It makes 2 more now, but sets up less (−3).",
        ),
    ],
)
def test_only_a_clear_gap_is_stated_and_a_higher_profit_is_accounted_for(comparison, sentences):
    assert f"{verdict(comparison, 'it')} {explanation(comparison)}".strip() == sentences
