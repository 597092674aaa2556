"""What holds of campaigns on random packs, which the GM edits as they go.

`played_out` has seen to it that all that was offered was accepted, so that no card blocked the
game, and that no refused order changed anything.
"""

import json
from collections import Counter, defaultdict
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haulage import Refusal
from haulage.talathen import GM, report
from haulage.talathen.books import Moved
from haulage.talathen.briefing import briefing_of
from haulage.talathen.campaign import from_record
from haulage.talathen.changes.change import join_changes, parse_change, split_changes
from haulage.talathen.changes.lasting import with_pack
from haulage.talathen.changes.readings import readings
from haulage.talathen.dispatch.account import dispatch_of
from haulage.talathen.dispatch.markdown import markdown_lines
from haulage.talathen.hand_over import hand_overs
from haulage.talathen.history import rounds, spans
from haulage.talathen.ledger import ledger
from haulage.talathen.pack import Pack
from haulage.talathen.referee import next_state
from haulage.talathen.sight import face_up_at
from haulage.talathen.state import ASSETS, CONTRACTS, STAFF, SUPPLY
from haulage.talathen.view_json import view_json
from tests.talathen.campaigns import played
from tests.talathen.random_packs import (
    SHAPES,
    any_campaign,
    any_card,
    any_change,
    next_order,
    played_out,
)

SEEDS = range(8)


def nonempty(holdings):
    places = ((place, {k: n for k, n in items.items() if n}) for place, items in holdings.items())
    return {place: items for place, items in places if items and place != SUPPLY}


@pytest.mark.parametrize("seed", SEEDS)
def test_every_card_and_credit_is_accounted_for(seed):
    game, steps = played_out(seed)
    books = defaultdict(Counter, {at: Counter(has) for at, has in game.opening.holdings.items()})
    for _, _, state, events in steps:
        for event in events:
            if isinstance(event, Moved):
                books[event.source].subtract(event.items)
                books[event.target].update(event.items)
        assert nonempty(books) == nonempty(state.holdings)
        assert Counter(each.card for each in state.contracts) == state.at(CONTRACTS)
        assert Counter(each.card for each in state.assets) == state.at(ASSETS)
    for secrets in (True, False):
        lines = list(ledger(game.opening, steps, secrets=secrets))
        assert lines[-1].treasury == game.view().treasury
        assert all(line.why and line.treasury >= 0 for line in lines)


@pytest.mark.parametrize("seed", SEEDS)
def test_after_every_order_the_bent_values_are_up_to_date_and_no_event_lies_open(seed):
    for order, before, state, _ in played_out(seed)[1]:
        assert with_pack(state, state.base_pack) == state == next_state(before, order)
        in_sight = {card for at in ("local", *state.pack.world) for card in face_up_at(state, at)}
        assert not in_sight & state.pack.events


@pytest.mark.parametrize("seed", SEEDS)
def test_a_campaign_is_saved_and_loaded_with_its_log_and_its_present_pack(seed):
    game, _ = played_out(seed)
    again = from_record(json.loads(json.dumps(game.record())))
    assert (again._state, again.log(GM)) == (game._state, game.log(GM))
    assert Pack.read(json.loads(json.dumps(game.pack.written()))) == game.pack


@pytest.mark.parametrize("seed", SEEDS)
def test_all_that_is_made_from_a_campaign_can_be_made(seed):
    game, steps = played_out(seed)
    assert all(report.full_log(round) for round in rounds(game.opening, steps))
    assert all(markdown_lines(dispatch_of(span)) for span in spans(game.opening, steps))
    assert all(step.headline for step in steps)
    assert all(briefing_of(step.after) and readings(step.after) for step in steps[::10])
    for handed in hand_overs(game.opening, steps).values():
        assert all(0 < each.count >= each.fates.total() for each in handed)
    *_, latest = hand_overs(game.opening, steps).values()
    assert sum(e.count - e.fates.total() for e in latest) == sum(game._state.at(STAFF).values())


def known_to_players(game, order):
    try:
        game.play(order)
    except Refusal as refusal:
        return str(refusal)
    return view_json(game.view()), game.log()[-1], game.choices()


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_campaigns_that_differ_only_in_a_face_down_event_look_the_same(seed):
    chance, events = Random(seed), [shape for shape in SHAPES if shape["kind"] == "event"]
    cards = [any_card(chance, f"Secret {n}", each) | {"copies": 0} for n, each in enumerate(events)]
    vault = {"name": "Vault", "risk": "low", "boxes": {}}
    game = played(any_campaign(seed), f"revise = {json.dumps({'cards': cards, 'worlds': [vault]})}")
    twins = played(game, "deal"), game.snapshot()
    for number, twin in enumerate(twins):
        twin.play(f"plant secret {number} on Vault: a plot")
    assert twins[0].view(GM) != twins[1].view(GM)
    while game.draw_round <= 2:
        order, _ = next_order(game, chance)
        if not (order.startswith("send") and list(game.pack.world)[-1] in order):
            known = [known_to_players(twin, order) for twin in twins]
            if list(game.pack.world)[-1] in game._state.now.revealed:
                return  # A change has turned the stack face up.
            assert known[0] == known[1]
    one, other = (list(ledger(each.opening, each.steps(), secrets=False)) for each in twins)
    assert one == other


def test_the_notation_of_any_changes_parses_back():
    chance = Random(0)
    for _ in range(200):
        changes = [parse_change(any_change(chance)) for _ in range(3)]
        assert list(map(parse_change, split_changes(join_changes(changes)))) == changes


WORDS = ["to", "by", "of", "all", "This", "none", "common cards", '"', "\\", ";", "–", ".", "“"]
NAMES = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), min_size=1, max_size=4).map(" ".join)


@given(st.sampled_from(["cost of {} by 1", "ship of {} to {}", "chief to {}"]), NAMES, NAMES)
def test_a_change_with_any_names_parses_back(form, one, other):
    for names in ((one, other), (json.dumps(one), json.dumps(other))):
        try:
            change = parse_change(form.format(*names))
        except Refusal:
            continue
        assert [parse_change(part) for part in split_changes(str(change))] == [change]
