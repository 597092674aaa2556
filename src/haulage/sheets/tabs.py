"""The sheets of a workbook and their columns. Reading, writing and the guide all follow this."""

from dataclasses import replace

from haulage.sheets import values
from haulage.sheets.columns import (
    AMOUNTS,
    CHANGES,
    DICE,
    NAME,
    NAMES,
    NUMBER,
    OPENNESS,
    SWITCH,
    TEXT,
    Column,
    Form,
    Refers,
    Tab,
    one_of,
)
from haulage.talathen.cards import DEALT_DECKS, Card, Deck, Kind
from haulage.talathen.keys import CREDITS, LOCAL, PRODUCTION
from haulage.talathen.rules import Risk
from haulage.talathen.setup import Character, Player, Post, Ship, Squadron
from haulage.talathen.worlds import DespairFace, DiplomaticWorld, Fate, TradeWorld

# The tables below are laid out by hand, a column to a line or two.
# fmt: off
_DECKS = one_of(
    "deck", Deck, common="commons, yellow", illicit="red", rebel="rebels, green",
    basic="basics, basic resource, basic resources, resource, resources, "
          "production, production pool",
)
_KINDS = one_of("kind", Kind, goods="good", contract="contracts", asset="assets", event="events",
                immediate="resolve immediately, immediately, instant")
_POSTS = one_of("post", Post, **{post: post.label.lower() for post in Post})


def _name(also: str) -> Column:
    return Column("Name", "name", NAME, "No two alike.", also, required=True)


def _occasion(heading: str, part: str, meaning: str, also: str) -> tuple[Column, ...]:
    """The columns of a contract's other effect: its changes, and the rest of what one can hold."""
    rest = (
        replace(column, heading=f"{heading}: {column.heading.lower()}", also="", rare=True,
                key=column.key.replace("effect", part, 1))
        for column in EFFECT if column is not DOES
    )
    return Column(heading, f"{part}.does", CHANGES, meaning, also), *rest


DECK = Column("Deck", "deck", _DECKS, "Basic is the production pool.",
              "deck name, deck type, pile, category, type, card type", required=True)
COPIES = Column("Copies", "copies", NUMBER, "How many are in the deck; 1 if blank.",
                "qty, quantity, count, number of copies, no of copies, amount, copy, how many, "
                "duplicates, duplication, dupes")
COST = Column("Cost", "cost", NUMBER, "In credits: a whole number, 0 or more. An event needs none.",
              "price, credit cost, cost in credits, cost credits, card cost, credits, cr",
              required=True)
KIND = Column("Kind", "kind", _KINDS, "Goods act when spent, immediate cards when bought, "
              "contracts over time, assets while they are held, and events when they turn up. "
              "If blank: goods, or a contract if it has a term, asks or has an upkeep.",
              "type, card type")
DOES = Column("Does", "effect.does", CHANGES,
              "The changes that the table makes, such as: income by +1; cost of common by -1.")
REQUIRES = Column("Requires assets", "requires", NAMES, "The assets that the command must hold "
                  "to buy it, such as: Shield I, Shipyard.", "requires", refers=Refers.ASSET,
                  rare=True)
MODEL = Column("Model", "model", NAME, "It gives the hold, unless one is stated.")
HOLD = Column("Hold", "hold", NUMBER, "How many goods it carries; by its model if blank.",
              "capacity", required=True)
MADE = Column("Starting manufacturing", "start.manufacturing.*", NUMBER,
              "For a basic resource: how many are made each round at first.",
              refers=Refers.RESOURCE)
POST = Column("Post", "post", Form(lambda text: [*map(_POSTS.read, values.items(text))], 16),
              "Director, finances or manufacturing.", "posts")

EFFECT = (
    DOES,
    Column("Effect", "effect.gm", TEXT, "Free text, which the GM is reminded to apply.",
           "gm effect, effect text, rules text, rules, ability"),
    Column("Gives credits", "effect.credits", NUMBER, "For the treasury.", hide_zero=True),
    Column("Gives cards", "effect.cards", AMOUNTS, "For the stockpile, such as: 2 Fuel, 1 Spice.",
           refers=Refers.GOODS),
    Column("Gives income", "effect.income", NUMBER, "For good.", hide_zero=True),
    Column("Gives manufacturing", "effect.manufacturing", AMOUNTS, "For good, such as: 1 Fuel.",
           refers=Refers.RESOURCE),
    Column("Mental dice", "effect.dice.mental", DICE, "Added to the coming rolls, such as: bb."),
    Column("Smuggling dice", "effect.dice.smuggling", DICE, "Added to the coming rolls."),
    Column("Ship name", "effect.ship.name", NAME, "A ship that it brings."),
    Column("Ship model", "effect.ship.model", NAME, "That ship's model."),
    Column("Ship hold", "effect.ship.hold", NUMBER, "What it carries; by its model if blank."),
    Column("Gives character", "effect.character.name", NAME, "The name of one whom it brings.",
           rare=True),
    Column("Character mental", "effect.character.mental", DICE, "Their pool, such as: gg.",
           rare=True),
    Column("Character smuggling", "effect.character.smuggling", DICE, "Their pool.", rare=True),
    Column("Gives fighters", "effect.fighters.count", NUMBER, "How many."),
    Column("To squadron", "effect.fighters.squadron", NAME, "A new name founds a squadron."),
)
BOXES = tuple(
    Column(deck.title(), f"boxes.{deck}", NUMBER, f"How many {deck} cards it is dealt.",
           f"{deck} boxes, {deck} cards, {colour}, {colour} boxes")
    for deck, colour in zip(DEALT_DECKS, ("yellow", "red", "green"), strict=True)
)

CARDS = Tab("Cards", "cards", Card, (
    _name("card name, card, title, card title, item, item name"),
    DECK,
    COST,
    COPIES,
    KIND,
    Column("Text", "text", TEXT, "What the card says. No rule reads it.",
           "card text, description, flavour, flavor, flavour text, flavor text"),
    *EFFECT,
    Column("Term", "term", NUMBER, "How many rounds a contract, an asset or an event lasts.",
           "duration, rounds"),
    Column("Asks credits", "asks.credits", NUMBER, "What a contract wants before it acts."),
    Column("Asks cards", "asks.cards", AMOUNTS, "Such as: 2 Munitions.", refers=Refers.GOODS),
    Column("Upkeep credits", "upkeep.credits", NUMBER, "What it takes at each deal. Unpaid, a "
           "contract does nothing in that round, and an asset ends.", rare=True),
    Column("Upkeep cards", "upkeep.cards", AMOUNTS, "The goods that it takes, such as: 1 Fuel.",
           refers=Refers.GOODS, rare=True),
    REQUIRES,
    *_occasion("On signing", "signing", "A contract's changes when it is bought.", "signing"),
    *_occasion("Otherwise", "otherwise", "Its changes if its term ends unfulfilled.", "or else"),
    Column("Worth", "worth", NUMBER, "What playtests count it as; its cost if blank."),
    MADE,
    Column("Starting stockpile", "start.stockpile.*", NUMBER, "How many the command has at first.",
           refers=Refers.GOODS),
), "card list, deck, decks", reserved=(CREDITS, "credit"))

WORLDS = Tab("Worlds", "worlds", TradeWorld, (
    _name("world, planet"),
    Column("Risk", "risk", one_of("risk", Risk, medium="med"), "Of a run there.", required=True),
    *BOXES,
    Column("Open", "open", OPENNESS, "Whether smugglers may go there; yes if blank."),
), "trade worlds, trade map, planets", reserved=(LOCAL, PRODUCTION))

DIPLOMACY = Tab("Diplomacy", "diplomatic_worlds", DiplomaticWorld, (
    _name("world, planet"),
    *BOXES,
    Column("Station", "start.diplomacy.*.station", SWITCH, "Whether the Rebels have one at first."),
    Column("Rebel influence", "start.diplomacy.*.rebels", NUMBER, "At first."),
    Column("Imperial influence", "start.diplomacy.*.empire", NUMBER, "At first."),
), "diplomatic worlds")

CREW = Tab("Crew", "start.characters", Character, (
    _name("character"),
    Column("Player", "player", NAME, "One of the Players sheet.", "played by",
           refers=Refers.PLAYER),
    POST,
    Column("Mental", "mental", DICE, "A pool, such as: ygg.", "mental pool", required=True),
    Column("Smuggling", "smuggling", DICE, "A pool.", "smuggling pool", required=True),
    Column("Rich", "rich", SWITCH, "Whether their player gets a credit each round."),
    Column("Ship", "ship", NAME, "Their usual one, of the Ships sheet.", refers=Refers.SHIP),
    Column("Wounded until", "wounded_until", NUMBER, "The last round whose runs they miss.",
           hide_zero=True),
    Column("Captured", "captured", SWITCH, "Whether the Empire has them.", hide_zero=True),
    Column("Talents", "talents", CHANGES, "Lasting changes, such as: smuggling of this by +b.",
           "talent"),
), "characters")

PLAYERS = Tab("Players", "start.players", Player, (
    _name("player"),
    Column("Clout", "clout", NUMBER, "At first."),
    Column("Own credits", "start.credits.*", NUMBER, "At first."),
))

SHIPS = Tab("Ships", "start.ships", Ship, (
    _name("ship"),
    MODEL,
    HOLD,
    Column("Held", "held", SWITCH, "Whether the Empire has it.", hide_zero=True),
), "fleet")

SQUADRONS = Tab("Squadrons", "start.squadrons", Squadron, (
    _name("squadron"),
    Column("Fighters", "fighters", NUMBER, "How many.", required=True),
    Column("Free", "free", SWITCH, "Whether it may escort; yes if blank."),
))

DESPAIR = Tab("Despair", "despair", DespairFace, (
    _name("face, result"),
    Column("Fate", "fate", one_of("fate", Fate), "What becomes of the smuggler.", required=True),
    Column("Weight", "weight", NUMBER, "How many faces of the die it has; 1 if blank."),
    Column("Text", "text", TEXT, "What the table is told.", "description"),
    *EFFECT,
), "despair table, despair die")
# fmt: on

LISTS = (CARDS, WORLDS, DIPLOMACY, CREW, PLAYERS, SHIPS, SQUADRONS, DESPAIR)
MERGED = (CARDS, WORLDS, DIPLOMACY, DESPAIR)  # the lists that a revision holds
