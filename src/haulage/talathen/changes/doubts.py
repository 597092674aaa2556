"""The changes that a pack may hold, but that are unlikely ever to do anything."""

from collections.abc import Iterator

from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.talathen.cards import Card, Kind
from haulage.talathen.changes.change import PRONOUNS, Change
from haulage.talathen.dials import DIALS
from haulage.talathen.keys import NOBODY, find, key_of
from haulage.talathen.pack import Pack

# The dials that matter most at the deal, and those that still matter once buying has begun.
OF_THE_DEAL = {"income", "manufacturing", "station", "rebels", "empire"} | {
    name for name, dial in DIALS.items() if dial.subject == "dealt"
}
AFTER_THE_RUNS = {"cost", "hold", "rich", "clout", "clout-per-credit", "counter"}
CREW_VALUES = {"someone": "character", "some_player": "player", "some_ship": "ship"}


def change_warnings(pack: Pack) -> Iterator[str]:
    for card in pack.cards:
        for change in _too_late(card):
            yield (
                f"{card.name} is gone before {quoted(str(change))} can count, since its term "
                "ends with the round in which it comes into play. Give it a term of 2."
            )
    crew = _crew(pack)
    talents = (talent for character in pack.start.characters for talent in character.talents)
    for change in dict.fromkeys((*pack.changes, *talents)):
        for kind, name in _crew_named(change, crew):
            try:
                find(name, crew[kind], kind)
            except Refusal as refusal:
                yield f"{quoted(str(change))} does nothing with the starting crew. {refusal}"


def _too_late(card: Card) -> list[Change]:
    if not (card.lasts and card.term == 1 and card.effect):
        return []
    missed = OF_THE_DEAL if card.kind is Kind.EVENT else DIALS.keys() - AFTER_THE_RUNS
    return [change for change in card.effect.lasting if change.dial in missed]


def _crew(pack: Pack) -> dict[str, list[str]]:
    """The keys of the starting crew, and of the ships and squadrons that cards bring."""
    start, effects = pack.start, [each for card in pack.cards for each in card.effects.values()]
    names = {
        "character": [each.name for each in start.characters],
        "player": [each.name for each in start.players],
        "ship": [each.name for each in (*start.ships, *(e.ship for e in effects if e.ship))],
        "squadron": [each.name for each in start.squadrons]
        + [each.fighters.squadron for each in effects if each.fighters],
    }
    return {kind: sorted(set(map(key_of, each))) for kind, each in names.items()}


def _crew_named(change: Change, crew: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    dial = DIALS[change.dial]
    if dial.subject in crew and change.subject not in PRONOUNS:
        yield dial.subject, change.subject
    if dial.value in CREW_VALUES and change.value != NOBODY:
        yield CREW_VALUES[dial.value], change.value
