"""A small pack whose deal is known, and campaigns on it at any phase."""

from haulage.talathen import GM
from haulage.talathen.campaign import from_record


def card(name, deck="common", cost=1, **more):
    return {"name": name, "deck": deck, "cost": cost} | more


def character(name, player, **more):
    return {"name": name, "player": player, "mental": "ygg", "smuggling": "ygg"} | more


CARDS = [
    *(card(name, "basic") for name in ("Fuel", "Food", "Ammo")),
    card("Rope", copies=6),
    card("Guns for Hire", "illicit", 2, copies=2),
    card("Grant", "rebel", kind="immediate", effect={"credits": 3}),
    card("Charter", "rebel", kind="contract", term=2, effect={"credits": 2}),
    card("Codes", "rebel", 4),
]
PACK = {
    "cards": CARDS,
    "local": {"common": 1},
    "worlds": [
        {"name": "Naboo", "risk": "low", "boxes": {"common": 3, "rebel": 2}},
        {"name": "Varn", "risk": "medium", "boxes": {"common": 1, "illicit": 1}},
        {"name": "Scoria", "risk": "high", "boxes": {"illicit": 1, "rebel": 1}},
    ],
    "diplomatic_worlds": [{"name": "Kronos", "boxes": {"common": 1}}],
    "despair": [{"name": f, "fate": f} for f in ("victory", "escaped", "wounded", "captured")],
}
SETUP = {
    "income": 8,
    "treasury": 12,
    "manufacturing": {"Fuel": 2, "Food": 1},
    "players": [{"name": "Ann"}, {"name": "Bo"}],
    "characters": [
        character("Mara", "Ann"),
        character("Fin", "Bo", rich=True),
        character("Manu", "Bo", rich=True),
        character("Kel", "Ann", ship="Hawk"),
        character("Juno", "Ann", ship="Mule"),
        character("Rook", "Bo", ship="Whale"),
    ],
    "posts": {"director": "Mara", "finances": "Fin", "manufacturing": "Manu"},
    "ships": [{"name": n, "hold": h} for n, h in (("Hawk", 2), ("Mule", 3), ("Whale", 5))],
    "squadrons": [{"name": "Red", "fighters": 3}, {"name": "Gold", "fighters": 2}],
}
DEAL = (
    "deal = local: rope; naboo: rope, rope, rope, grant, charter; "
    "varn: rope, guns for hire; scoria: guns for hire, codes"
)
TREASURY = 20  # after the first deal


def record(rulings=None, pack=None, **setup):
    return {
        "format": 1,
        "game": "talathen",
        "pack": PACK | {"rulings": rulings or {}} | (pack or {}),
        "setup": SETUP | setup,
        "moves": [],
    }


def campaign(*orders, seed=1, **changes):
    return played(from_record(record(**changes), seed), *orders)


def dealt(*orders, **changes):
    """In the commanders' phase."""
    return campaign(DEAL, *orders, **changes)


def smuggling(*orders, **changes):
    return dealt("next", *orders, **changes)


def buying(*orders, **changes):
    """Kel has got through to Naboo in a ship that holds 2, and earned nothing."""
    return smuggling("send Kel to Naboo", "run Kel = S", "next", *orders, **changes)


def played(game, *orders):
    for order in orders:
        game.play(order)
    return game


def next_round(game):
    """To the next round, before its deal."""
    round = game.round
    while game.round == round:
        game.play("next")
    return game


def gm(game):
    return game.view(GM)


def counts(cards):
    return {card.key: card.count for card in cards}


def on_sale(game, market):
    view = gm(game).markets[market]
    everything = view.cards + view.hidden
    return {key: sum(c.count for c in everything if c.key == key) for key in counts(everything)}


def told(game):
    return " ".join(event.text for entry in game.log() for event in entry.events)


def said(game, order):
    return [event.text for event in game.play(order)]


def does(*changes):
    return {"does": list(changes)}


def extra(name, kind, *changes, cost=1, **more):
    """A card that is never dealt, so that the known deal stays fair."""
    return card(name, cost=cost, copies=0, kind=kind, effect=does(*changes)) | more


def with_cards(*cards):
    return {"cards": [*CARDS, *cards]}


def bought(game, name, choosing=""):
    """The sentences of buying a card at home, where the GM has just put it."""
    game.play(f"adjust local of {name} by 1: a find")
    return said(game, f"buy {name} from local {choosing and 'choosing ' + choosing}")
