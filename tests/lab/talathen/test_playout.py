import pytest

from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.policies import POLICIES
from haulage.core.chance import Chance
from haulage.lab.talathen.playout import play_out
from haulage.talathen.campaign import new_campaign

ROUNDS = 3


def steps(state, name, chance, policy=None):
    policy = policy or POLICIES[name](state.base_pack, Objective(1, ROUNDS))
    return list(play_out(state, policy, ROUNDS, chance))


@pytest.mark.parametrize("name", ["random", "adviser"])
def test_a_campaign_played_again_from_the_start_of_a_round_or_its_purchases_goes_the_same_way(name):
    chance = Chance.seeded(1)
    whole = steps(new_campaign(0).opening, name, chance)
    changes = [(n, now.phase) for n, (_, was, now) in enumerate(whole, 1) if now.phase != was.phase]
    starts = [n for n, phase in changes if phase in ("replenish", "purchases")]
    assert len(starts) == 2 * ROUNDS
    for start in starts:
        rest = steps(whole[start - 1][2], name, chance)
        assert [order for order, _, _ in rest] == [order for order, _, _ in whole[start:]]


def test_what_the_adviser_has_worked_out_in_other_campaigns_changes_none_of_its_choices():
    opening = new_campaign(0).opening
    seasoned = POLICIES["adviser"](opening.base_pack, Objective(1, ROUNDS))
    for chance in map(Chance.seeded, range(12)):
        assert steps(opening, "adviser", chance, seasoned) == steps(opening, "adviser", chance)
