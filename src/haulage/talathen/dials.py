"""What the GM's `adjust` order can turn."""

from typing import NamedTuple


class Dial(NamedTuple):
    """Something that the GM can adjust. `subject` and `value` name slots of the notation."""

    label: str
    subject: str | None
    value: str
    roster: str = ""  # for a plain attribute: the mapping of the state that holds the subject
    attribute: str = ""


DIALS = {
    "treasury": Dial("The treasury", None, "count"),
    "income": Dial("Income", None, "count"),
    "manufacturing": Dial("Manufacturing", "resource", "count"),
    "stockpile": Dial("Cards in the stockpile", "goods", "count"),
    "handed": Dial("Cards with the chief of staff", "goods", "count"),
    "local": Dial("Cards in the local supply", "card", "count"),
    "support": Dial("This round's support", None, "some_pool"),
    "credits": Dial("A player's own credits", "player", "count"),
    "clout": Dial("Clout", "player", "count", "players", "clout"),
    "holder": Dial("The holder of a post", "post", "someone"),
    "chief": Dial("The chief of staff", None, "some_player"),
    "captured": Dial("Captured", "character", "yes_no", "characters", "captured"),
    "wounded": Dial(
        "Last round missed for a wound", "character", "count", "characters", "wounded_until"
    ),
    "rich": Dial("Rich", "character", "yes_no", "characters", "rich"),
    "mental": Dial("Mental pool", "character", "pool", "characters", "mental"),
    "smuggling": Dial("Smuggling pool", "character", "pool", "characters", "smuggling"),
    "ship": Dial("Usual ship", "character", "some_ship", "characters", "ship"),
    "player": Dial("Played by", "character", "some_player", "characters", "player"),
    "held": Dial("Ship held by the Empire", "ship", "yes_no", "ships", "held"),
    "hold": Dial("A ship's hold", "ship", "count", "ships", "hold"),
    "fighters": Dial("Fighters", "squadron", "count", "squadrons", "fighters"),
    "free": Dial("Squadron free to escort", "squadron", "yes_no", "squadrons", "free"),
    "station": Dial("Diplomatic station", "diplomatic", "yes_no", "diplomacy", "station"),
    "rebels": Dial("Rebel influence", "diplomatic", "count", "diplomacy", "rebels"),
    "empire": Dial("Imperial influence", "diplomatic", "count", "diplomacy", "empire"),
    "name": Dial("A character's name", "character", "name", "characters", "name"),
    "player-name": Dial("A player's name", "player", "name", "players", "name"),
    "ship-name": Dial("A ship's name", "ship", "name", "ships", "name"),
    "squadron-name": Dial("A squadron's name", "squadron", "name", "squadrons", "name"),
}
