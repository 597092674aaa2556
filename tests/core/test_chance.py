from collections import Counter

from haulage.core.chance import Chance


def test_a_draw_depends_on_the_seed_and_the_purpose_alone():
    draws = [
        Chance.seeded(seed).of(*why).number() for seed in (1, 2) for why in (["ab"], ["a", "b"])
    ]
    assert len(set(draws)) == 4
    assert Chance.seeded(1).of("ab").number() == draws[0]


def test_no_seed_is_a_fresh_one():
    assert Chance.seeded(None).number() != Chance.seeded(None).number()


def test_every_order_of_a_shuffle_is_about_as_likely():
    orders = Counter("".join(Chance.seeded(seed).shuffled("abc")) for seed in range(6000))
    assert len(orders) == 6
    assert all(880 < count < 1120 for count in orders.values())  # four standard deviations


def test_one_more_card_leaves_the_others_in_their_order():
    longer = Chance.seeded(5).shuffled("aabcdefgz")
    assert [card for card in longer if card != "z"] == Chance.seeded(5).shuffled("aabcdefg")
