from random import Random

from haulage.core.chance import Chance
from haulage.lab.talathen.playout import KeyedRandom


def draws(rng):
    return rng.choice(range(1000)), rng.random(), rng.sample(range(50), 5)


def test_a_policys_draws_depend_on_their_purpose_and_not_on_earlier_ones():
    chance = Chance.seeded(1)
    rng = KeyedRandom(chance)
    for round in (1, 2, 1):
        rng.begin("unused")
        rng.begin("policy", round)
        assert draws(rng) == draws(Random(chance.of("policy", round).number()))
