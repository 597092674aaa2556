"""What a card's effect does, and how it reads."""

from collections.abc import Iterator
from itertools import count

from haulage.core.words import counted, listed, signed
from haulage.dice.pool import dice_words
from haulage.talathen.books import Books, credit_words, item_words
from haulage.talathen.cards import Card, Effect, Fighters, Kind, ShipModel
from haulage.talathen.crew import stand_down
from haulage.talathen.keys import CREDITS, key_of
from haulage.talathen.pack import Pack
from haulage.talathen.setup import Ship, Squadron
from haulage.talathen.state import STOCKPILE, SUPPLY, Edge, Items, Phase

BEFORE_THE_ROLLS = (Phase.REPLENISH, Phase.COMMANDERS)


def resolve(books: Books, effect: Effect | None, source: str) -> None:
    """Carry out an effect. Nothing goes below 0: it takes what there is."""
    if effect is None:
        return
    pack = books.state.pack
    lost = min(max(-effect.credits, 0), books.state.treasury)
    books.move({CREDITS: lost}, STOCKPILE, SUPPLY, f"{source} costs {credit_words(lost)}.")
    gained = {CREDITS: max(effect.credits, 0), **effect.cards}
    books.move(gained, SUPPLY, STOCKPILE, f"{source} brings {books.words(gained)}.")
    if effect.income:
        books.set(income=max(0, books.state.income + effect.income))
        books.say(f"{source} takes income to {books.state.income}.")
    for resource, change in effect.manufacturing.items():
        value = max(0, books.state.manufacturing[resource] + change)
        books.set(manufacturing={**books.state.manufacturing, resource: value})
        books.say(f"{source} takes the manufacturing of {pack.card[resource].name} to {value}.")
    for kind, dice in effect.dice.items():
        round = books.state.round + (books.state.phase not in BEFORE_THE_ROLLS)
        books.set(edges=(*books.state.edges, Edge(kind, dice, round, source)))
        rolls = f"every {kind} roll still to come in round {round}"
        books.say(f"{source} adds {dice_words(dice)} to {rolls}.")
    if effect.ship:
        _add_ship(books, effect.ship, source)
    if effect.fighters:
        _add_fighters(books, effect.fighters, source)
    if effect.gm:
        _remind(books, f"{source}: {effect.gm}")


def asked(card: Card) -> Items:
    return {CREDITS: card.asks.credits, **card.asks.cards} if card.asks else {}


def card_words(pack: Pack, card: Card) -> str:
    """When a card acts and what it does, made from its data so that the two agree."""
    does = effect_words(pack, card.effect)
    if card.asks:
        term = f"Within {counted(card.term, 'round')}, pay" if card.term else "Pay"
        return f"{term} {item_words(pack, asked(card))} to get: {does or 'nothing.'}"
    if not does:
        return ""
    if card.term:
        return f"Every round for {counted(card.term, 'round')}: {does}"
    return f"{'At once' if card.kind is Kind.IMMEDIATE else 'When spent'}: {does}"


def effect_words(pack: Pack, effect: Effect | None) -> str:
    if effect is None:
        return ""
    parts = list(_parts(pack, effect))
    return " ".join(filter(None, [f"{listed(parts)}." if parts else "", effect.gm]))


def _parts(pack: Pack, effect: Effect) -> Iterator[str]:
    if effect.credits:
        yield signed(effect.credits) + (" credit" if abs(effect.credits) == 1 else " credits")
    if effect.cards:
        yield item_words(pack, effect.cards)
    if effect.income:
        yield f"{signed(effect.income)} income"
    for resource, change in effect.manufacturing.items():
        yield f"{signed(change)} manufacturing of {pack.card[resource].name}"
    for kind, dice in effect.dice.items():
        yield f"{dice_words(dice)} on the coming {kind} rolls"
    if effect.ship:
        yield f"a ship that holds {effect.ship.hold}"
    if effect.fighters:
        yield f"{signed(effect.fighters.count)} to the fighters of {effect.fighters.squadron}"


def _add_ship(books: Books, model: ShipModel, source: str) -> None:
    names = (model.name if number == 1 else f"{model.name} {number}" for number in count(1))
    name = next(name for name in names if key_of(name) not in books.state.ships)
    ship = Ship.model_construct(name=name, model=model.model, hold=model.hold)
    books.set(ships={**books.state.ships, ship.key: ship})
    books.say(f"{source} brings the ship {name}, which holds {ship.hold}.")


def _add_fighters(books: Books, fighters: Fighters, source: str) -> None:
    key = key_of(fighters.squadron)
    squadron = books.state.squadrons.get(key) or Squadron(name=fighters.squadron, fighters=0)
    strength = max(0, squadron.fighters + fighters.count)
    books.set(squadrons={**books.state.squadrons, key: squadron})
    books.amend("squadrons", key, fighters=strength)
    books.say(f"{source} leaves {squadron.name} with {counted(strength, 'fighter')}.")
    stand_down(books)


def _remind(books: Books, text: str) -> None:
    number = books.state.reminders_given + 1
    books.set(reminders={**books.state.reminders, number: text}, reminders_given=number)
    books.say(f"Reminder {number} for the GM. {text}")
