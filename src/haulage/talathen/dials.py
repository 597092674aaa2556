"""The dials: all that a change can turn, whether the GM makes it or a card does."""

from typing import NamedTuple

from haulage.core.schema import LARGEST_NUMBER

Point = tuple[str, str]  # a dial, and the key of its subject or ""
MOST_COUNTERS = 200
USUALLY_YES = ("open", "free")  # The other dials of yes or no are usually at no.
NOUNS = {  # for each kind of subject
    "character": "character",
    "player": "player",
    "ship": "ship",
    "squadron": "squadron",
    "post": "post",
    "card": "card",
    "goods": "card of goods",
    "resource": "resource",
    "priced": "card or deck",
    "world": "trade world",
    "diplomatic": "diplomatic world",
    "dealt": "market",
    "counter": "counter",
    "face": "face of the despair die",
}


class Dial(NamedTuple):
    """A value of the campaign. `subject` and `value` name slots of the notation."""

    label: str
    subject: str | None
    value: str
    phrase: str  # on a card: a number's name, or else what comes to be so. {0} is the subject.
    path: str = ""  # to the value in the state, where * stands for the subject
    lasts: bool = False  # An asset can bend it. What is spent or lost in play cannot be bent.
    opposite: str = ""  # the phrase for "no" or "none"
    least: int = 0
    most: int = LARGEST_NUMBER
    ordinal: bool = False  # Its number is a round's, and no amount.

    @property
    def is_amount(self) -> bool:
        return self.value == "count" and not self.ordinal

    @property
    def in_pack(self) -> bool:
        return self.path.startswith("pack.")


def _number(label: str, subject: str | None, phrase: str, path: str) -> Dial:
    return Dial(label, subject, "count", phrase, path, True)


def _rule(label: str, path: str, least: int = 0, most: int = LARGEST_NUMBER) -> Dial:
    phrase = label[0].lower() + label[1:]
    return Dial(label, None, "count", phrase, f"pack.{path}", True, least=least, most=most)


def _switch(label: str, subject: str, yes: str, no: str, path: str, lasts: bool = True) -> Dial:
    return Dial(label, subject, "yes_no", yes, path, lasts, no)


def _name(label: str, subject: str, roster: str) -> Dial:
    return Dial(label, subject, "name", "", f"{roster}.*.name")


BOOKS = {
    "treasury": Dial("The treasury", None, "count", "the treasury"),
    "income": _number("Income", None, "income", "income"),
    "manufacturing": _number(
        "Manufacturing", "resource", "the manufacturing of {0}", "manufacturing.*"
    ),
    "stockpile": Dial("Cards in the stockpile", "goods", "count", "the stockpile of {0}"),
    "handed": Dial(
        "Cards with the chief of staff", "goods", "count", "the chief of staff's supply of {0}"
    ),
    "local": Dial("Cards in the local supply", "card", "count", "the local supply of {0}"),
    "counter": _number("A counter of your own", "counter", "{0}", "counters.*"),
    "round": Dial(
        "The round", None, "count", "the number of the round", "round", least=1, ordinal=True
    ),
}
CARDS = {
    "cost": _number("Cost", "priced", "the cost of {0}", "pack.card.*.cost"),
    "card-name": _name("A card's name", "card", "pack.card"),
}
WORLDS = {
    "risk": Dial("Risk", "world", "risk", "the risk of {0}", "pack.world.*.risk", True, most=2),
    "open": _switch(
        "Open to smugglers", "world", "{0} is open", "{0} is closed", "pack.world.*.open"
    ),
    "revealed": _switch(
        "Stack face up", "world", "the whole stack at {0} lies face up", "", "now.exposed.*"
    ),
    **{
        f"{deck}-boxes": Dial(
            f"{deck.title()} boxes",
            "dealt",
            "count",
            f"the {deck} cards dealt to {{0}}",
            f"pack.world.*.boxes.{deck}",
            True,
            most=100,
        )
        for deck in ("common", "illicit", "rebel")
    },
    "station": _switch(
        "Diplomatic station",
        "diplomatic",
        "the Rebels have a station on {0}",
        "the Rebels have no station on {0}",
        "diplomacy.*.station",
    ),
    "rebels": _number(
        "Rebel influence", "diplomatic", "Rebel influence on {0}", "diplomacy.*.rebels"
    ),
    "empire": _number(
        "Imperial influence", "diplomatic", "Imperial influence on {0}", "diplomacy.*.empire"
    ),
    "world-name": _name("A trade world's name", "world", "pack.world"),
    "diplomatic-name": _name("A diplomatic world's name", "diplomatic", "pack.diplomatic_world"),
}
PLAYERS = {
    "credits": Dial("A player's own credits", "player", "count", "the purse of {0}"),
    "clout": _number("Clout", "player", "the clout of {0}", "players.*.clout"),
    "chief": Dial(
        "The chief of staff",
        None,
        "some_player",
        "{1} becomes chief of staff",
        "chief",
        opposite="nobody is chief of staff",
    ),
    "fighter-commander": Dial(
        "The fighter commander",
        None,
        "some_player",
        "{1} becomes fighter commander",
        "fighter_commander",
        opposite="nobody is fighter commander",
    ),
    "player-name": _name("A player's name", "player", "players"),
}
CHARACTERS = {
    "holder": Dial(
        "The holder of a post",
        "post",
        "someone",
        "{1} takes over as {0}",
        opposite="nobody is left as {0}",
    ),
    "actions": Dial(
        "The actions of one post",
        "post",
        "count",
        "the actions of the {0}",
        "extra_actions.*",
        True,
        most=9,
    ),
    "captured": _switch(
        "Captured", "character", "{0} is captured", "{0} is freed", "characters.*.captured", False
    ),
    "wounded": Dial(
        "Last round missed for a wound",
        "character",
        "count",
        "the rounds that {0} misses for a wound",
        "characters.*.wounded_until",
        opposite="{0} is healed",
        ordinal=True,
    ),
    "rich": _switch("Rich", "character", "{0} is rich", "{0} is not rich", "characters.*.rich"),
    **{
        kind: Dial(
            f"{kind.title()} pool",
            "character",
            "pool",
            f"the {kind} pool of {{0}}",
            f"characters.*.{kind}",
            True,
        )
        for kind in ("mental", "smuggling")
    },
    "support": Dial(
        "This round's support", None, "some_pool", "the smugglers' support", "now.support", True
    ),
    "talents": Dial("Talents", "character", "talents", "", "characters.*.talents"),
    "ship": Dial(
        "Usual ship",
        "character",
        "some_ship",
        "{1} becomes the usual ship of {0}",
        "characters.*.ship",
        opposite="{0} has no usual ship",
    ),
    "player": Dial(
        "Played by",
        "character",
        "some_player",
        "{0} is played by {1}",
        "characters.*.player",
        opposite="{0} is played by nobody",
    ),
    "name": _name("A character's name", "character", "characters"),
}
FLEET = {
    "held": _switch(
        "Ship held by the Empire",
        "ship",
        "{0} is held by the Empire",
        "{0} is released by the Empire",
        "ships.*.held",
    ),
    "hold": _number("A ship's hold", "ship", "the hold of {0}", "ships.*.hold"),
    "fighters": Dial(
        "Fighters", "squadron", "count", "the fighters of {0}", "squadrons.*.fighters"
    ),
    "free": _switch(
        "Squadron free to escort",
        "squadron",
        "{0} is free to escort",
        "{0} cannot escort",
        "squadrons.*.free",
    ),
    "ship-name": _name("A ship's name", "ship", "ships"),
    "squadron-name": _name("A squadron's name", "squadron", "squadrons"),
}
RULES = {
    "triumph": _rule("The worth of a triumph or a despair", "rules.triumph"),
    "success": _rule("The worth of a success or a failure", "rules.success"),
    "advantage": _rule("The worth of an advantage or a threat", "rules.advantage"),
    "lowest-price": _rule("The lowest price of a rise", "rules.lowest_price"),
    "investment-price": _rule(
        "The multiplier in the price of investment", "rules.investment_price"
    ),
    "investment-fee": _rule("The fee for investment", "rules.investment_fee"),
    "investment-yield": _rule("The income that an investment adds", "rules.investment_yield", 1),
    "financing-fee": _rule("The fee for financing", "rules.financing_fee"),
    "manufacturing-price": _rule(
        "The multiplier in the price of raising manufacturing", "rules.manufacturing_price"
    ),
    "actions-each": _rule("The actions of each post", "rulings.actions_each", 1, 9),
    "mental-difficulty": _rule("The difficulty of mental rolls", "rulings.mental_difficulty", 0, 5),
    "support-difficulty": _rule("The difficulty of support", "rules.support_difficulty", 0, 5),
    **{
        f"{risk}-risk": _rule(f"The difficulty of {risk}-risk runs", f"rules.risk.{risk}", 0, 5)
        for risk in ("low", "medium", "high")
    },
    "successes-per-credit": _rule(
        "The successes that earn a run a credit", "rules.successes_per_credit", 1
    ),
    "free-rerolls": _rule("The free rerolls of each run's despair die", "rules.free_rerolls", 0, 9),
    "wounded-rounds": _rule("The rounds that a wound lasts", "rules.wounded_rounds"),
    "rich-credits": _rule("The credits that a rich player gets", "rules.rich_credits"),
    "clout-per-credit": _rule("The clout for each credit given", "rules.clout_per_credit"),
}
DESPAIR_DIE = {
    "weight": _number(
        "Weight on the despair die",
        "face",
        "the weight of {0} on the despair die",
        "pack.despair_face.*.weight",
    ),
}
GROUPS = {
    "The books": BOOKS,
    "Cards": CARDS,
    "Worlds": WORLDS,
    "Players": PLAYERS,
    "Characters": CHARACTERS,
    "Ships and squadrons": FLEET,
    "The rules' numbers": RULES | DESPAIR_DIE,
}
DIALS = {name: dial for group in GROUPS.values() for name, dial in group.items()}
