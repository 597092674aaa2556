"""The labels of a Talathen pack's dials. Names, texts and what gives a card its kind have none."""

from typing import get_args

from haulage.lab.label import Label, Route
from haulage.talathen.cards import Card, Deck, Effect, Kind
from haulage.talathen.changes.words import change_words
from haulage.talathen.dials import DIALS, RULES
from haulage.talathen.pack import Pack
from haulage.talathen.rules import Risk, Rulings
from haulage.talathen.worlds import DespairFace

BOOKS, NUMBERS, RULINGS = "The books", "The rules' numbers", "Rulings"
CARDS, WORLDS, CREW, DESPAIR = "Cards", "Worlds", "The crew", "The despair die"
GROUPS = (BOOKS, NUMBERS, RULINGS, CARDS, WORLDS, CREW, DESPAIR)
RULE_DIALS = {tuple(dial.path.split(".")[1:]): name for name, dial in RULES.items()}  # by route
WHEN = {"effect": "", "signing": " on signing", "otherwise": " if its term runs out"}


def label(pack: Pack, route: Route, running: bool) -> Label | None:
    """A dial's label. The `start` of a running campaign's pack holds its present books."""
    match route:
        case _ if name := RULE_DIALS.get(tuple(map(str, route))):
            return _of_dial(NUMBERS, name)
        case "rulings", str(name):
            ruling = Rulings.model_fields[name]
            words = str(ruling.description).rpartition(" (")[0]  # less the number of its rule
            return Label(RULINGS, f"the ruling “{words}”", get_args(ruling.annotation))
        case "cards", int(place), *rest:
            words = _of_card(pack, pack.cards[place], tuple(rest))
            return Label(CARDS, words, unset="its cost" * (rest == ["worth"])) if words else None
        case "local", deck:
            return _of_dial(WORLDS, f"{deck}-boxes", "the local supply")
        case "worlds" | "diplomatic_worlds" as part, int(place), "boxes", deck:
            return _of_dial(WORLDS, f"{deck}-boxes", getattr(pack, part)[place].name)
        case "worlds", int(place), "risk":
            return _of_dial(WORLDS, "risk", pack.worlds[place].name)._replace(options=tuple(Risk))
        case "worlds", int(place), "open":
            return _of_dial(WORLDS, "open", pack.worlds[place].name)
        case "despair", int(place), "weight":
            return _of_dial(DESPAIR, "weight", f"“{pack.despair[place].name}”")
        case "despair", int(place), "effect", *rest:
            words = _of_effect(pack, face := pack.despair[place], face.effect, tuple(rest))
            return Label(DESPAIR, words) if words else None
        case "start", *rest:
            return _of_start(pack, tuple(rest), "the" if running else "the starting")
    return None


def _of_dial(group: str, name: str, subject: str = "") -> Label:
    dial = DIALS[name]
    words = dial.phrase.format(subject)
    return Label(group, f"whether {words}" if dial.value == "yes_no" else words)


def _of_start(pack: Pack, route: Route, the: str) -> Label | None:
    match route:
        case ("income" | "treasury" | "round" as part,):
            return Label(BOOKS, f"{the} {part}")
        case "manufacturing" | "stockpile" as part, str(key):
            return Label(BOOKS, f"{the} {part} of {pack.card[key].name}")
        case (
            ("characters", int(place), "mental" | "smuggling" | "rich" as name)
            | ("ships", int(place), "hold" as name)
            | ("squadrons", int(place), "fighters" | "free" as name)
        ):
            return _of_dial(CREW, name, getattr(pack.start, str(route[0]))[place].name)
        case "characters", int(place), "talents", int(talent):
            owner = pack.start.characters[place]
            words = change_words(pack, owner.talents[talent])
            return Label(CREW, f"the number in {owner.name}'s talent “{words}”")
        case "diplomacy", str(key), str(name):
            return _of_dial(WORLDS, name, pack.diplomatic_world[key].name)
    return None


def _of_card(pack: Pack, card: Card, route: Route) -> str:
    match route:
        case ("cost" | "worth" as part,) if card.kind is not Kind.EVENT:
            return f"the {part} of {card.name}"
        case ("copies",) if card.deck is not Deck.BASIC:
            return f"the number of copies of {card.name}"
        case ("term",) if card.term:
            return f"the term of {card.name}"
        case "asks" | "upkeep" as part, *_, str(key):
            what = pack.card[key].name if "cards" in route[:2] else "credits"
            return f"the {what} that {card.name} {'asks' if part == 'asks' else 'takes in upkeep'}"
        case str(part), *rest if part in WHEN:
            words = _of_effect(pack, card, card.effects.get(part), tuple(rest))
            return words and words + WHEN[part]
    return ""


def _of_effect(pack: Pack, owner: Card | DespairFace, effect: Effect | None, route: Route) -> str:
    match route:
        case ("credits" | "income" as part,) if getattr(effect, part):
            return f"the {part} that {owner.name} gives"
        case "cards", str(key):
            return f"the {pack.card[key].name} that {owner.name} gives"
        case "manufacturing", str(key):
            return f"the manufacturing of {pack.card[key].name} that {owner.name} gives"
        case "fighters", "count":
            return f"the fighters that {owner.name} gives"
        case "ship", "hold":
            return f"the hold of the ship that {owner.name} gives"
        case "does", int(place) if effect:
            return f"the number in {owner.name}'s “{change_words(pack, effect.does[place])}”"
    return ""
