"""What is kept of lasting changes, for speed, is never out of date."""

from functools import cached_property

import pytest

from haulage.talathen.changes.lasting import in_force, rebent
from haulage.talathen.pack import Pack
from tests.talathen.campaigns import dealt, extra, with_cards

CACHED = [name for name, each in vars(Pack).items() if isinstance(each, cached_property)]


def under(*changes):
    return dealt("sign Law: a test", pack=with_cards(extra("Law", "asset", *changes)))._state


def test_copies_of_a_state_each_have_their_own_values_in_force():
    state = under("income by +2")
    richer = state.but({"income": 20})
    assert [in_force(each).income for each in (state, richer, state)] == [10, 22, 10]


def test_a_posts_actions_in_force_follow_the_pack():
    state = under("actions of finances by +100%")
    busier = state.but({"pack": state.pack.with_rulings({"actions_each": 3})})
    assert [in_force(each).actions_of("finances") for each in (state, busier)] == [2, 6]


def test_the_same_changes_give_the_very_same_pack():
    state = under("cost of common by +1")
    unbent = rebent(state.but({"assets": ()}))
    assert unbent.pack is state.base_pack
    assert rebent(unbent.but({"assets": state.assets})).pack is state.pack


@pytest.mark.parametrize(
    "change",
    [
        "cost of all by +1",
        "risk of Naboo by +1",
        "common-boxes of all by +1",
        "weight of captured by +1",
        "triumph by +1",
    ],
)
def test_all_that_a_bent_pack_shares_with_its_base_is_true_of_it(change):
    pack = under(change).pack
    fresh = pack.but()
    assert [name for name in CACHED if getattr(pack, name) != getattr(fresh, name)] == []
