"""What holds after every order of a campaign played at random."""

import json
from collections import Counter, defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haulage import Refusal, talathen
from haulage.talathen.books import Moved
from haulage.talathen.campaign import from_record
from haulage.talathen.notation import ORDERS
from haulage.talathen.state import CONTRACTS, STAFF, SUPPLY
from tests.talathen.campaigns import buying
from tests.talathen.random_play import gm_view, offered, way_forward, wild

SWITCHES = "plain_symbols round_up several_posts lasting_overtime credit_per_character"
SWITCHES += " hide_failed_runs keep_leftovers"
RULINGS = st.fixed_dictionaries(
    dict.fromkeys(SWITCHES.split(), st.booleans()) | {"actions_each": st.integers(1, 2)}
)


def holdings(game):
    return {place: +Counter(items) for place, items in game._state.holdings.items() if items}


def try_order(game, order):
    """A refused order changes nothing."""
    before = repr(game._state), game.moves
    try:
        return game.play(order)
    except Refusal:
        assert (repr(game._state), game.moves) == before
        return ()


def any_order(game, chance):
    view, draw = gm_view(game), chance.random()
    if draw < 0.5:
        return try_order(game, wild(view, chance))
    legal = list(offered(view))
    return game.play(chance.choice(legal) if legal and draw < 0.85 else way_forward(view))


def check_the_other_commands(state):
    requests, runs = state.requests.values(), state.now.runs.values()
    assert sum((Counter(each.held) for each in requests), Counter()) <= Counter(state.at(STAFF))
    assert all(Counter(each.held) + Counter(each.spent) <= Counter(each.items) for each in requests)
    if state.now.offered is not None:
        assert sum((Counter(run.escort) for run in runs), Counter()) <= Counter(state.now.offered)
    assert all(run.escort and state.fighter_commander for run in runs if run.asked)


@pytest.mark.slow
@settings(max_examples=10)
@given(st.integers(0, 2**32), RULINGS, st.randoms(use_true_random=True))
def test_nine_rounds_keep_their_books(seed, rulings, chance):
    game = talathen.new_campaign(seed, rulings=rulings)
    if seed % 2:
        game.play(f"adjust fighter-commander to {game.names[0]}: promoted")
    ledger = defaultdict(Counter, holdings(game))
    while game.round <= 9:
        for event in any_order(game, chance):
            if isinstance(event, Moved):
                ledger[event.source].subtract(event.items)
                ledger[event.target].update(event.items)
        state, held = game._state, holdings(game)
        explained = {place: items for place, items in ledger.items() if any(items.values())}
        explained.pop(SUPPLY, None)
        assert explained == held

        in_play = sum(held.values(), Counter())
        assert all(
            in_play[key] <= c.copies for key, c in state.pack.card.items() if c.deck != "basic"
        )
        assert Counter(contract.card for contract in state.contracts) == Counter(
            held.get(CONTRACTS)
        )
        assert all(squadron.fighters >= 0 for squadron in state.squadrons.values())
        check_the_other_commands(state)

    again = from_record(json.loads(json.dumps(game.record())))
    assert (again._state, again.log()) == (game._state, game.log())


WORDS = [*ORDERS, "from", "to", "as", "for", "of", "by", "with", "=", ":", ",", '"', "1", "-2"]
WORDS += ["Bo", "Kel", "rope", "fuel", "Naboo", "local", "treasury", "rich", "yes", "S", "hold"]


@given(st.sampled_from(list(ORDERS)), st.lists(st.sampled_from(WORDS) | st.text(max_size=4)))
def test_any_text_is_refused_or_recorded_so_that_it_replays(verb, words):
    game = buying()
    try_order(game, " ".join([verb, *words]))
    assert from_record(game.record())._state == game._state
