"""What `expert` infers of its rivals, and what that is worth."""

from random import Random
from statistics import fmean

import pytest

from haulage import bots, logistico
from haulage.bots.logistico import styles
from haulage.bots.logistico.rivals import MANNERS, infer
from haulage.bots.logistico.searcher import Searcher
from haulage.logistico.game import dealt, from_record
from tests.bots.variety import odd_pack

TURNS = 36


def played(players, seed, turns=TURNS):
    game = logistico.new_game(list("ABCDE"[: len(players)]), seed=seed)
    for _ in range(turns):
        game.play(players[game.seat](game.view(game.seat), seed))
    return game


def likeliest(odds):
    return MANNERS[odds.index(max(odds))].settings


@pytest.mark.parametrize(
    ("bot", "settings"),
    [
        (bots.greedy, styles.GREEDY),
        (bots.gentle, styles.GENTLE),
        (bots.planner, styles.PLAYOUT),
    ],
)
def test_a_rival_is_mostly_told_by_nine_turns(bot, settings):
    games = [played([bots.greedy, bot, bots.planner, bots.gentle], seed) for seed in range(10)]
    guesses = [likeliest(infer(game.view(0), TURNS)[1]) for game in games]
    assert guesses.count(settings) >= 7


def test_a_random_rival_is_expected_to_err_by_several_logi():
    games = [played([bots.greedy, bots.random, bots.planner], seed) for seed in range(10)]
    assert min(likeliest(infer(game.view(0), TURNS)[1])["noise"] for game in games) >= 4


def test_before_any_turn_only_the_priors_are_believed():
    priors = pytest.approx([manner.prior for manner in MANNERS])
    assert infer(played([bots.greedy] * 3, 1, turns=0).view(0), TURNS) == {1: priors, 2: priors}


def test_no_hidden_card_changes_what_is_inferred_or_played():
    game = played([bots.greedy] * 3, 2, turns=9)
    view = game.view(0)
    twin = from_record(view.sample(seed=1).record())
    assert twin.view(1).cards != game.view(1).cards
    assert infer(twin.view(0), TURNS) == infer(view, TURNS)
    assert [bot(twin.view(0)) for bot in (bots.scout, bots.expert)] == [
        bot(view) for bot in (bots.scout, bots.expert)
    ]


def test_playouts_against_what_is_inferred_foretell_the_lead_better():
    errors = {False: [], True: []}
    players = [bots.planner, bots.random, bots.gentle, bots.random]
    for seed in range(6):
        game = played(players, seed, turns=24)
        view = game.view(0)
        while not game.over:
            game.play(players[game.seat](game.view(game.seat), seed))
        own, *rivals = (player.money for player in game.view().players)
        for believing, found in errors.items():
            searcher = Searcher(view, seed)
            if believing:
                searcher.believe(infer(view, TURNS))
            after = searcher.after(game.view().history[24].move)
            foretold = fmean(searcher.verdict(after, guess, turns=30) for guess in range(4))
            found.append(abs(own - fmean(rivals) - foretold))
    assert fmean(errors[True]) < fmean(errors[False])


@pytest.mark.parametrize("seed", range(5))
def test_beliefs_are_chances_under_odd_rules(seed):
    game = dealt(odd_pack(Random(seed)), ["Ann", "Bo", "Cy"], seed)
    while game.seat is not None:
        for odds in infer(game.view(game.seat), 4).values():
            assert sum(odds) == pytest.approx(1)
            assert min(odds) > 0
        game.play(bots.random(game.view(game.seat), seed))
