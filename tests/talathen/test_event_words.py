"""An event that has turned up says what it did, and to whom."""

from tests.talathen.campaigns import dealt, extra, gm, played, with_cards

PACK = with_cards(
    extra("Patrol", "event", "risk of this by +1", term=2),
    extra("Brawl", "event", "treasury by -1", "hold of this by -1"),
)


def words(game, market):
    return [card.does for card in game.view().markets[market].cards if card.kind == "event"]


def test_in_the_local_supply_it_says_what_did_not_happen():
    game = dealt("adjust local of patrol by 1: x", "adjust local of brawl by 1: x", pack=PACK)
    brawl, patrol = words(game, "local")
    assert brawl.endswith("−1 credit. Nothing else happens, since it found no smuggler.")
    assert patrol.endswith("turns up: Nothing happens, since it found no world.")
    assert gm(game).assets[0].card.does == patrol


def test_at_a_world_it_names_what_it_met_even_under_a_new_name():
    game = dealt("plant patrol on naboo: x", "plant brawl on naboo: x", "next", pack=PACK)
    played(game, "send Kel to Naboo", "run Kel = S", "next", "adjust ship-name of hawk to Kite: x")
    brawl, patrol = words(game, "naboo")
    assert brawl.endswith("−1 to the hold of Kite for good.")
    assert patrol.endswith("+1 to the risk of Naboo.")
