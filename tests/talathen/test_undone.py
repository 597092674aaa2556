"""A roll or deal that is made again after an undo: as near to the first as is fair."""

import json
from collections import Counter
from itertools import permutations
from random import Random

import pytest

from haulage import talathen
from haulage.core.chance import Chance
from haulage.talathen.campaign import from_record
from haulage.talathen.redeal import Dealt, redeal
from haulage.talathen.undone import Undone
from tests.talathen.campaigns import CARDS, campaign, card, dealt, gm, played, smuggling
from tests.talathen.random_play import play_on
from tests.talathen.test_packing import repack


def undone(game, steps=1, seed=2):
    """The campaign some steps back, by way of JSON, and with another seed."""
    again = from_record(game.record() | {"moves": list(game.moves[:-steps])}, seed)
    memory = game.undone.remembering(list(game.steps())[-steps:])
    again.undone = Undone.read(json.loads(json.dumps(memory.written())))
    return again


def trial(game, *orders):
    """The last order as it is completed, in a campaign that stays as it is."""
    twin = played(game.snapshot(), *orders)
    return twin.read(twin.moves[-1])


def boxes(deal):
    return {(at, n): key for at, hand in deal.hands.items() for n, key in enumerate(hand)}


def changes_of_one_card(game):
    view, cards = gm(game), game.pack.written()["cards"]
    goods = [key for key in view.goods if key not in view.resources]
    for form, keys in {
        "keep {}": [each.key for each in view.staff],
        "adjust stockpile of {} by -1: lost": [each.key for each in view.stockpile],
        "adjust stockpile of {} by 1: loot": goods[::5],
        "cancel {}: void": [each.card.key for each in view.contracts],
    }.items():
        yield from ((key, form.format(key)) for key in keys)
    yield "nets", f"repack = {json.dumps(game.pack.written() | {'cards': [card('Nets'), *cards]})}"


@pytest.mark.parametrize("seed", range(4))
def test_a_card_more_or_less_changes_at_most_the_box_that_it_leaves_or_takes(seed):
    game, chance = talathen.new_campaign(seed), Random(seed)
    while game.round < 3:
        play_on(game, chance)
    leftovers = chance.sample([key for key in gm(game).goods if key not in gm(game).resources], 6)
    played(game, *(f"adjust handed of {key} by 1: a gift" for key in leftovers), "deal")
    first, game = boxes(game.read(game.moves[-1])), undone(game)
    assert boxes(trial(game, "adjust income by 1: a gift", "deal")) == first
    moved = []
    for key, change in changes_of_one_card(game):
        second = boxes(trial(game, change, "deal"))
        moved.append([{first[box], second[box]} for box in first if first[box] != second[box]])
        assert first.keys() == second.keys()
        assert [key in pair for pair in moved[-1]] in ([], [True]), change
    assert any(moved)


def test_new_boxes_take_cards_that_were_not_dealt_and_lost_ones_move_no_other():
    ally = "adjust station of Cahn to yes: a treaty", "adjust rebels of Cahn to 9: a treaty"
    game = played(talathen.new_campaign(1), "deal")
    first, game = game.read(game.moves[-1]).hands, undone(game)
    more = trial(game, *ally, "deal").hands
    assert (more | {"local": first["local"]}, len(more["local"])) == (
        first,
        len(first["local"]) + 2,
    )
    assert Counter(first["local"]) < Counter(more["local"])
    worlds = game.pack.written()["worlds"]
    fewer = f"repack = {json.dumps(game.pack.written() | {'worlds': worlds[:0:-1]})}"
    assert trial(game, fewer, "deal").hands | {"naboo": first["naboo"]} == first


@pytest.mark.parametrize("seed", range(3))
def test_taking_the_change_back_too_brings_the_first_deal_back(seed):
    game = played(talathen.new_campaign(seed), "deal")
    top = game.read(game.moves[0]).hands["local"]
    loot = [f"adjust stockpile of {key} by 9: loot" for key in top if key in gm(game).goods]
    second = played(undone(game), *loot, "deal")
    assert second.moves[-1] != game.moves[0]
    assert played(undone(second, len(second.moves)), "deal").moves == game.moves


def small(names, local, naboo):
    """The state before a deal from one deck to two markets, with a rebel card in Naboo's stack."""
    cards = [*CARDS[:3], *(card(name, copies=n) for name, n in Counter(names).items())]
    world = {"name": "Naboo", "risk": "low", "boxes": {"common": naboo, "rebel": 1}}
    pack = {"cards": [*cards, card("Z", "rebel")], "local": {"common": local}, "worlds": [world]}
    return campaign(pack=pack).opening


def fair_deals(names, local, naboo):
    """Every way in which the deck and then Naboo's stack can be shuffled (T7, T9)."""
    for pile in permutations(names):
        for stack in permutations((*pile[local : local + naboo], "z")):
            yield pile[:local], stack


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("aab", 1, 1), ("aabc", 1, 1)),
        (("aabc", 1, 1), ("abc", 1, 1)),
        (("abc", 1, 1), ("bcdd", 1, 1)),
        (("abc", 1, 1), ("abc", 1, 2)),
        (("abc", 1, 2), ("abc", 1, 1)),
        (("abc", 1, 2), ("abc", 2, 2)),
        (("abc", 1, 2), ("ab", 1, 2)),
        (("a", 1, 2), ("abc", 1, 2)),
    ],
)
def test_a_deal_that_is_made_again_is_fair(before, after):
    was, now, ways = small(*before), small(*after), Counter(fair_deals(*after))
    firsts = [Dealt.of(was, {"local": a, "naboo": b}) for a, b in fair_deals(*before)]
    seen = Counter()
    for number in range(1440):
        hands = redeal(now, firsts[number % len(firsts)], Chance.seeded(number))
        seen[hands["local"], hands["naboo"]] += 1
    expected = {deal: 1440 * count / ways.total() for deal, count in ways.items()}
    chi_squared = sum((seen[deal] - mean) ** 2 / mean for deal, mean in expected.items())
    assert seen.keys() == ways.keys()
    assert chi_squared < len(ways) + 4 * (2 * len(ways)) ** 0.5


SENT = "send Kel to Naboo"


@pytest.mark.parametrize(
    ("game", "again", "staying"),
    [
        (dealt("invest Fin"), ["support Mara", "finance Fin"], "yggpp"),
        (dealt("invest Fin"), ["invest Fin with +2b +g"], "yggpp"),
        (dealt("invest Fin"), ["invest Fin with ^g -p"], "ygp"),
        (dealt("invest Fin"), ["adjust name of Fin to Finn: a slip", "invest Finn"], "yggpp"),
        (smuggling(SENT, "run Kel"), ["send Kel to Scoria", "run Kel"], "yggp"),
        (smuggling(SENT, "run Kel"), ["adjust name of Kel to Cal: a slip", "run Cal"], "yggp"),
    ],
)
def test_every_die_that_stays_in_the_pool_shows_the_same_face(game, again, staying):
    first = list(game.steps())[-1].order.roll.faces
    for seed in range(2, 6):
        second = trial(undone(game, seed=seed), *again).roll.faces
        for die, count in Counter(staying).items():
            ours, theirs = ([face for d, face in roll if d == die] for roll in (first, second))
            assert ours[:count] == theirs[:count]


def test_the_despair_die_repeats_unless_the_pack_has_changed_it():
    orders = "deal", "next", f"{SENT} with 1 Red", "run Kel = F", "despair Kel", "reroll Kel"
    game = campaign(*orders)
    for seed in range(2, 6):
        assert played(undone(game, 2, seed), *orders[-2:]).moves == game.moves
    other = repack(despair=[{"name": "Lost", "fate": "escaped"}])
    assert trial(undone(game, len(orders)), other, *orders[:-1]).result.face == "lost"


def test_what_is_typed_in_is_never_replaced():
    game = played(undone(dealt("invest Fin")), "invest Fin = S")
    assert game.moves[-1] == "invest fin = S"


def test_whoever_takes_a_former_name_has_rolls_of_their_own():
    game = dealt("adjust name of Fin to Finn: a slip", "recruit Fin mental ygg smuggling g: new")
    game.play("adjust holder of director to Fin: new")
    played(game, "invest Finn with +9g", "invest Fin with +9g")
    *_, finn, fin = game.steps()
    assert finn.order.roll != fin.order.roll
