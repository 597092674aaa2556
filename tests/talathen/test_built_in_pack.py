from haulage.talathen.campaign import load_pack
from haulage.talathen.cards import Effect
from haulage.talathen.checks import pack_warnings
from haulage.talathen.rules import Rules, Rulings

PACK = load_pack()


def test_it_has_the_campaigns_known_content_and_the_default_rules():
    assert len(PACK.resources) == 6
    assert {"covert-networks", "safe-transports"} <= set(PACK.resources)
    assert list(PACK.diplomatic_world) == ["kronos", "cahn", "solitude-x"]
    assert "naboo" in PACK.world
    assert {face.fate for face in PACK.despair} == {"victory", "escaped", "wounded", "captured"}
    assert (PACK.rules, PACK.rulings) == (Rules(), Rulings())


def test_it_is_large_enough():
    assert len(PACK.cards) - len(PACK.resources) >= 60
    assert len(PACK.worlds) >= 8
    assert {world.risk for world in PACK.worlds} == {"low", "medium", "high"}
    assert list(pack_warnings(PACK)) == []


def test_it_uses_every_kind_of_effect_at_every_time():
    cards = [card for card in PACK.cards if card.effect]
    parts = {part for card in cards for part in Effect.model_fields if getattr(card.effect, part)}
    assert len(cards) >= 20
    assert parts >= set(Effect.model_fields) - {"character"}
    assert {(card.kind, bool(card.asks)) for card in cards} == {
        ("goods", False),
        ("immediate", False),
        ("contract", False),
        ("contract", True),
        ("asset", False),
        ("event", False),
    }
    assert any(card.asks and card.asks.credits for card in cards)
    assert any(card.asks and card.asks.cards for card in cards)


def test_its_crew_has_wealth_each_hold_and_fighters():
    assert any(character.rich for character in PACK.start.characters)
    assert {ship.hold for ship in PACK.start.ships} == {2, 3, 5}
    assert PACK.start.squadrons


def test_its_goods_state_their_worth():
    assert [card.name for card in PACK.goods.values() if card.worth is None] == []
