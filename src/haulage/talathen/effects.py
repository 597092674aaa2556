"""What a card's effect does."""

from itertools import count

from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_NAME
from haulage.core.words import counted
from haulage.dice.pool import dice_words
from haulage.talathen.books import Books, credit_words
from haulage.talathen.cards import Card, Effect, Fighters, Newcomer, ShipModel
from haulage.talathen.changes.change import CHOSEN, Change
from haulage.talathen.changes.lasting import bent_words, rebent
from haulage.talathen.changes.subjects import target_names
from haulage.talathen.changes.turning import make_change
from haulage.talathen.changes.words import change_words
from haulage.talathen.crew import stand_down
from haulage.talathen.keys import CREDITS, key_of
from haulage.talathen.setup import MOST_OF_A_KIND, Character, Ship, Squadron
from haulage.talathen.state import STOCKPILE, SUPPLY, Edge, Items, Targets


def resolve(books: Books, effect: Effect | None, source: str, targets: Targets = ()) -> None:
    """Carry out an effect. Nothing goes below 0: it takes what there is."""
    if effect is None:
        return
    _catch_up(books)
    pack = books.state.pack
    if effect.credits < 0:
        lost = min(-effect.credits, books.state.treasury)
        books.move({CREDITS: lost}, STOCKPILE, SUPPLY, f"{source} costs {credit_words(lost)}.")
    if effect.credits > 0 or effect.cards:
        gained = {CREDITS: effect.credits, **effect.cards} if effect.credits > 0 else effect.cards
        books.move(gained, SUPPLY, STOCKPILE, f"{source} brings {books.words(gained)}.")
    if effect.income or effect.manufacturing:
        _change_economy(books, effect, source)
    for kind, dice in effect.dice.items():
        _lend_dice(books, Edge(kind, dice, books.state.rolls_round, source))
    ship = _add_ship(books, effect.ship, source) if effect.ship else None
    if effect.character:
        _add_character(books, effect.character, ship, source)
    if effect.fighters:
        _add_fighters(books, effect.fighters, source)
    for change in effect.does:
        if change.subject == CHOSEN and not targets:  # Goods may be spent without a choice.
            remind(books, f"{source}: {change_words(pack, change)}.")
        else:
            _try_change(books, change, source, targets)
    if effect.gm:
        remind(books, f"{source}: {effect.gm}")


def asked(card: Card) -> Items:
    return {CREDITS: card.asks.credits, **card.asks.cards} if card.asks else {}


def upkeep_of(card: Card) -> Items:
    if card.upkeep is None:
        return {}
    due = {CREDITS: card.upkeep.credits, **card.upkeep.cards}
    return {item: count for item, count in due.items() if count}


def _catch_up(books: Books) -> None:
    """Work out the lasting changes in mid-order, so that no sentence names one that has ended."""
    if books.narrated:
        books.state = rebent(books.state)


def _change_economy(books: Books, effect: Effect, source: str) -> None:
    if effect.income:
        income = max(0, books.state.income + effect.income)
        books.set(income=income)
        if books.narrated:
            now = f"{income}{bent_words(books.state, 'income', '', income)}"
            books.say(f"{source} takes income to {now}.")
    for resource, rise in effect.manufacturing.items():
        value = max(0, books.state.manufacturing[resource] + rise)
        books.set(manufacturing={**books.state.manufacturing, resource: value})
        if books.narrated:
            name = books.state.pack.card[resource].name
            now = f"{value}{bent_words(books.state, 'manufacturing', resource, value)}"
            books.say(f"{source} takes the manufacturing of {name} to {now}.")


def _lend_dice(books: Books, edge: Edge) -> None:
    books.set(edges=(*books.state.edges, edge))
    if books.narrated:
        rolls = f"every {edge.kind} roll still to come in round {edge.round}"
        books.say(f"{edge.source} adds {dice_words(edge.dice)} to {rolls}.")


def _try_change(books: Books, change: Change, source: str, targets: Targets) -> None:
    """Make a change, or say why not. A card that refused would stop the deal or the round."""
    _catch_up(books)
    state, told = books.state, len(books.events)
    try:
        make_change(books, change, source, targets)
    except Refusal as refusal:
        books.state, books.events[told:] = state, []
        words = change_words(state.pack, change, target_names(state, targets))
        books.say(f"{source} cannot bring about “{words}”. {refusal.reason}")
    stand_down(books)


def _add_ship(books: Books, model: ShipModel, source: str) -> Ship:
    names = (model.name if number == 1 else f"{model.name} {number}" for number in count(1))
    name = next(name for name in names if key_of(name) not in books.state.ships)
    ship = Ship.model_construct(name=name, model=model.model, hold=model.hold)
    books.set(ships={**books.state.ships, ship.key: ship})
    books.say(f"{source} brings the ship {name}, which holds {ship.hold}.")
    return ship


def _add_character(books: Books, newcomer: Newcomer, ship: Ship | None, source: str) -> None:
    """Add a character who has no player yet. A ship that came with them is their usual one."""
    crew, name = books.state.characters, newcomer.name
    if len(crew) >= MOST_OF_A_KIND:
        limit = f"A campaign has at most {MOST_OF_A_KIND} characters."
        books.say(f"{source} cannot bring {name}. {limit}")
        return
    marks = (f" {number}" if number > 1 else "" for number in count(1))
    names = (newcomer.name[: LONGEST_NAME - len(mark)] + mark for mark in marks)
    name = next(name for name in names if key_of(name) not in crew)
    character = Character.read(newcomer.written() | {"name": name})
    character = character.model_copy(update={"ship": ship and ship.key})
    books.set(characters={**crew, character.key: character})
    books.say(f"{source} brings {name}, with {pools_words(newcomer)}.")


def pools_words(newcomer: Newcomer) -> str:
    return f"mental {newcomer.mental} and smuggling {newcomer.smuggling}"


def _add_fighters(books: Books, fighters: Fighters, source: str) -> None:
    key = key_of(fighters.squadron)
    squadron = books.state.squadrons.get(key) or Squadron(name=fighters.squadron, fighters=0)
    strength = max(0, squadron.fighters + fighters.count)
    books.set(squadrons={**books.state.squadrons, key: squadron})
    books.amend("squadrons", key, fighters=strength)
    books.say(f"{source} leaves {squadron.name} with {counted(strength, 'fighter')}.")
    stand_down(books)


def remind(books: Books, text: str) -> None:
    number = books.state.reminders_given + 1
    books.set(reminders={**books.state.reminders, number: text}, reminders_given=number)
    books.say(f"Reminder {number} for the GM. {text}")
