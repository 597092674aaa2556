"""Cards that add more dice to a roll than it can have."""

import re
from contextlib import suppress

import pytest

from haulage.bots.talathen.random_play import RandomPlay
from haulage.core.chance import Chance
from haulage.core.refusal import Refusal
from haulage.lab.talathen.playout import play_out
from haulage.talathen.campaign import Campaign
from haulage.talathen.notation import write_order
from tests.lab.talathen.playtests import pack_with, playtest
from tests.talathen.campaigns import card


def lucky(kind):
    effect = {"dice": {kind: "40b"}}
    return pack_with(card("Luck", cost=0, worth=5, copies=9, effect=effect))


@pytest.mark.parametrize("kind", ["mental", "smuggling"])
def test_a_playtest_names_the_card_and_says_what_to_do(kind):
    with pytest.raises(Refusal, match="Give such cards fewer dice") as refusal:
        playtest(lucky(kind), 5, "spender", rounds=3)
    said = re.search(
        rf'a {kind} roll came to (\d+) dice, with (\d+) from "Luck"', str(refusal.value)
    )
    pool, lent = map(int, said.groups())
    assert (pool > 100, lent % 40, 0 < pool - lent < 10) == (True, 0, True)


def test_at_the_table_the_gm_gets_past_it_by_following_the_advice():
    pack = lucky("smuggling")
    campaign = Campaign(pack, pack.start, 1)
    with suppress(Refusal):
        for order, _, _ in play_out(campaign.opening, RandomPlay(), 9, Chance.seeded(1)):
            campaign.play(write_order(order))
    order = "run Kel"
    for _ in range(9):
        try:
            campaign.play(order)
            break
        except Refusal as refusal:
            change = re.search(r'as in "with (-\d+b)"', str(refusal))[1]
            order += f" {change}" if "with" in order else f" with {change}"
    assert campaign.moves[-1].lower().startswith("run kel with -")
