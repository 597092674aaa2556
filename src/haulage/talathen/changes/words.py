"""A change in words, made from its data so that what a card says is what it does."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from haulage.core.refusal import Refusal
from haulage.core.words import counted, signed
from haulage.dice.pool import Pool, dice_words
from haulage.talathen.cards import Need
from haulage.talathen.changes.change import ALL, CHOSEN, THIS, Change, Proportion
from haulage.talathen.dials import DIALS, NOUNS
from haulage.talathen.keys import NOBODY, key_of
from haulage.talathen.pack import Pack
from haulage.talathen.setup import post_named

HERE = {
    "character": "this smuggler",
    "ship": "this smuggler's ship",
    "player": "this smuggler's player",
    "world": "this world",
    "dealt": "this market",
}
DONE_TO_DICE = {"+": "added to", "-": "taken from", "^": "upgraded in"}


def change_words(pack: Pack, change: Change, names: Mapping[Need, str] | None = None) -> str:
    """A change as part of a list. `names` are those of its open subjects, once they are known."""
    dial, whose = DIALS[change.dial], _subject_words(pack, change, names or {})
    what, value = dial.phrase.format(whose, change.value), change.value
    if isinstance(change.difference, int):
        return _difference_words(change.dial, change.difference, whose, what)
    if isinstance(change.difference, Proportion):
        percent = change.difference.percent
        done = "added to" if percent > 0 else "taken from"
        return f"{abs(percent)}% (rounded down) {done} {what}"
    if change.difference is not None:
        dice = (f"{dice_words(dice)} {DONE_TO_DICE[sign]}" for sign, dice, _ in change.difference)
        return f"{' and '.join(dice)} {what}"
    if dial.opposite and value in (0, NOBODY):
        return dial.opposite.format(whose)
    if change.dial == "wounded":
        return f"{whose} is wounded through round {value}"
    if dial.value in ("count", "risk", "pool", "some_pool"):
        return f"{what} set to {dice_words(value) if isinstance(value, Pool) else value}"
    return what


def _difference_words(name: str, difference: int, whose: str, what: str) -> str:
    """Credits, income and manufacturing read as they do in an effect's own keys."""
    size, more = abs(difference), "more" if difference > 0 else "fewer"
    match name:
        case "treasury":
            return f"{signed(difference)} {'credit' if size == 1 else 'credits'}"
        case "income":
            return f"{signed(difference)} income"
        case "manufacturing":
            return f"{signed(difference)} manufacturing of {whose}"
        case "wounded":
            return f"{whose} misses {counted(size, f'{more} round')} for a wound"
        case "round" if difference > 0:
            return f"the campaign skips {counted(size, 'round')}"
    return f"{signed(difference)} to {what}"


def _starting_characters(pack: Pack) -> Iterator[str]:
    return (character.key for character in pack.start.characters)


def _subject_words(pack: Pack, change: Change, names: Mapping[Need, str]) -> str:
    kind, subject = DIALS[change.dial].subject or "", change.subject
    if known := names.get(Need(subject, kind)):
        return known
    if kind == "character" and (post := post_named(subject, _starting_characters(pack))):
        return names.get(Need(key_of(subject), kind), f"the {post.label}")
    if subject == CHOSEN:
        return f"a {NOUNS[kind]} of your choice"
    if subject == THIS:
        return HERE[kind]
    if subject == ALL:
        return "every card" if kind == "priced" else f"every {NOUNS[kind]}"
    with suppress(Refusal):  # A talent may name what a new pack has dropped.
        if kind in pack.names:
            return pack.names[kind][pack.key_named(kind, subject)]
    return subject  # The crew is not the pack's, so its names stay as they are written.
