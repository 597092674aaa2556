"""Warnings of what looks live in a pack and does nothing, or not what was meant."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from haulage.core.faults import Fault, Path
from haulage.core.refusal import Refusal
from haulage.core.words import quoted, slip_for, suggestion
from haulage.talathen.cards import Card, Effect, Kind
from haulage.talathen.changes.arithmetic import turned, value_words
from haulage.talathen.changes.change import CHOSEN, PRONOUNS, THIS, Change
from haulage.talathen.changes.readings import reading
from haulage.talathen.changes.subjects import subjects_of
from haulage.talathen.dials import DIALS
from haulage.talathen.free_text import free_text_warnings
from haulage.talathen.keys import NOBODY, key_of
from haulage.talathen.opening import opening_state
from haulage.talathen.pack import Pack
from haulage.talathen.referee import RULES_REVISION
from haulage.talathen.setup import post_named

Crew = Mapping[str, Mapping[str, str]]  # names, by their kind and key

CREW_KINDS = ("character", "ship", "player", "squadron")
KIND_OF_VALUE = {"someone": "character", "some_ship": "ship", "some_player": "player"}
# What still counts in a round once buying has begun, and what counts only in its deal.
AFTER_BUYING = {"cost", "hold", "rich", "clout", "clout-per-credit", "counter"}
IN_THE_DEAL = {"income", "manufacturing", "station", "rebels", "empire"} | {
    name for name, dial in DIALS.items() if dial.subject == "dealt"
}
SPENT = {"treasury", "credits", "stockpile", "handed"}  # These give up only what there is.
GAINED = SPENT | {"income", "manufacturing", "fighters"}
MOST_SEARCHED = 200  # A search for a slip goes through every name.


class Written(NamedTuple):
    """A change, where it stands."""

    path: Path
    owner: str  # the name of its card, despair result or character
    change: Change

    def warning(self, text: str) -> Fault:
        return Fault(self.path, f"{self.owner}: {text}")


def change_warnings(pack: Pack, crew: Crew | None = None) -> Iterator[Fault]:
    """Each warning with its path. `crew` is a campaign's, in place of the starting one."""
    written = list(_all_changes(pack))
    yield from (Fault(*warning) for warning in free_text_warnings(pack))
    yield from _strangers(written, _with_newcomers(pack, crew or _starting_crew(pack)))
    yield from _counters(written)
    yield from _without_effect(pack, written)
    yield from _talents_without_subject(pack)
    moved = {each.change.dial for each in written}
    for index, card in enumerate(pack.cards):
        path: Path = ("cards", index)
        yield from _short_term(card, path)
        yield from _late_revealing(card, path)
        yield from _unpaid(card, path)
        if card.kind is Kind.EVENT:
            yield from _event(pack, card, path, boxes_change=f"{card.deck}-boxes" in moved)
    for path, owner, effect in pack.effects():
        yield from _undone(list(_listed((*path, "does"), owner, effect.does)))


def _listed(path: Path, owner: str, changes: Iterable[Change]) -> Iterator[Written]:
    return (Written((*path, index), owner, change) for index, change in enumerate(changes))


def _all_changes(pack: Pack) -> Iterator[Written]:
    for path, owner, effect in pack.effects():
        yield from _listed((*path, "does"), owner, effect.does)
    for index, each in enumerate(pack.start.characters):
        yield from _listed(("start", "characters", index, "talents"), each.name, each.talents)


def _starting_crew(pack: Pack) -> Crew:
    rosters = {kind: getattr(pack.start, f"{kind}s") for kind in CREW_KINDS}
    return {kind: {each.key: each.name for each in roster} for kind, roster in rosters.items()}


def _with_newcomers(pack: Pack, crew: Crew) -> Crew:
    """The crew, with the ships, characters and squadrons that cards bring."""
    names = {kind: dict(crew[kind]) for kind in CREW_KINDS}
    for _, _, effect in pack.effects():
        if effect.ship:
            names["ship"].setdefault(effect.ship.key, effect.ship.name)
        if effect.character:
            names["character"].setdefault(effect.character.key, effect.character.name)
        if effect.fighters:
            names["squadron"].setdefault(key_of(effect.fighters.squadron), effect.fighters.squadron)
    return names


def _strangers(written: Iterable[Written], crew: Crew) -> Iterator[Fault]:
    searches = 0
    for each in written:
        for kind, name in _crew_named(each.change, crew):
            key, names = key_of(name), crew[kind]
            starting = [names[other] for other in names if other.startswith(f"{key}-")]
            if key in names or len(starting) == 1:
                continue
            if starting:
                both = f"{quoted(starting[0])} or {quoted(starting[1])}"
                yield each.warning(f"{quoted(name)} could be {both}, so this does nothing.")
                continue
            searches += 1
            advice = _meant(key, names) if searches <= MOST_SEARCHED else ""
            idle = " This does nothing until there is one."
            yield each.warning(f"There is no {kind} {quoted(name)}.{advice or idle}")


def _crew_named(change: Change, crew: Crew) -> Iterator[tuple[str, str]]:
    dial = DIALS[change.dial]
    a_post = dial.subject == "character" and post_named(change.subject, crew["character"])
    if dial.subject in CREW_KINDS and change.subject not in PRONOUNS and not a_post:
        yield dial.subject, change.subject
    if dial.value in KIND_OF_VALUE and change.value != NOBODY:
        yield KIND_OF_VALUE[dial.value], change.value


def _meant(key: str, names: Mapping[str, str]) -> str:
    """A "did you mean". Names are also known by one word, and squadrons all end in the same."""
    words = {word: name for other, name in names.items() for word in other.split("-")}
    whole = {other.removesuffix("-squadron"): name for other, name in names.items()}
    known = words | whole
    return suggestion(key.removesuffix("-squadron"), known, known.__getitem__)


def _counters(written: Iterable[Written]) -> Iterator[Fault]:
    """Counters whose names look like slips for each other, or for a dial."""
    seen: dict[str, str] = {}
    for each in written:
        name, key = each.change.subject, key_of(each.change.subject)
        if each.change.dial != "counter" or key in seen or len(seen) > MOST_SEARCHED:
            continue
        if (dial := {"credits": "treasury"}.get(key, key)) in DIALS and not DIALS[dial].subject:
            yield each.warning(
                f"The counter {quoted(name)} is your own, and no rule reads it. "
                f'To change {DIALS[dial].phrase}, write "{dial}" in place of "counter of {name}".'
            )
        elif other := slip_for(key, seen):
            both = f"{quoted(name)} and {quoted(seen[other])}"
            yield each.warning(f"{both} are two counters. If they are one, spell them the same.")
        seen[key] = name


def _without_effect(pack: Pack, written: list[Written]) -> Iterator[Fault]:
    """Changes that leave a value of the pack as it is, when no other change moves it."""
    by_dial: dict[str, dict[Change, Written]] = {}
    for each in written:
        if DIALS[each.change.dial].in_pack:
            by_dial.setdefault(each.change.dial, {}).setdefault(each.change, each)
    alone = [each for found in by_dial.values() if len(found) == 1 for each in found.values()]
    state = opening_state(pack, pack.start, RULES_REVISION)
    for each in alone:
        change, dial = each.change, DIALS[each.change.dial]
        if change.subject in (CHOSEN, THIS):
            continue
        with suppress(Refusal):
            values = {reading(state, change.dial, key) for key in subjects_of(state, change)}
            if all(turned(dial, value, change) == value for value in values):
                why = "there is nothing of the kind"
                if values:
                    why = f"that is {value_words(min(values))} already"
                yield each.warning(f"{quoted(str(change))} changes nothing, since {why}.")


def _talents_without_subject(pack: Pack) -> Iterator[Fault]:
    for index, character in enumerate(pack.start.characters):
        lacks = {"ship": not character.ship, "player": not character.player}
        path = ("start", "characters", index, "talents")
        for each in _listed(path, character.name, character.talents):
            kind = DIALS[each.change.dial].subject or ""
            if each.change.subject == THIS and lacks.get(kind):
                yield each.warning(f'"this" means their {kind}, and they have none.')


def _short_term(card: Card, path: Path) -> Iterator[Fault]:
    """The changes of a card that lasts one round, and comes too late in it for them."""
    if not (card.lasts and card.term == 1 and card.effect):
        return
    dials = dict.fromkeys(change.dial for change in card.effect.lasting)
    if card.kind is Kind.ASSET:
        late, when = [d for d in dials if d not in AFTER_BUYING], "it is bought, after the runs"
    else:
        late, when = [d for d in dials if d in IN_THE_DEAL], "it turns up, after the deal"
    for dial in late:
        yield Fault(
            (*path, "term"),
            f"{card.name}: Its change of {quoted(dial)} never matters, since a term of 1 ends with "
            f"the round in which {when}. Give it a term of 2 or more.",
        )


def _late_revealing(card: Card, path: Path) -> Iterator[Fault]:
    """The changes that reveal a stack once, on buying, when no more smugglers can be sent."""
    part = "effect" if card.kind is Kind.IMMEDIATE else "signing"
    effect = card.effects.get(part)
    for each in _listed((*path, part, "does"), card.name, effect.does if effect else ()):
        if each.change.dial == "revealed":
            yield each.warning(
                "It reveals a stack when it is bought, after the runs, and only for that round. "
                "To see a stack before the runs, make it an asset with a term of 2 or more."
            )


def _unpaid(card: Card, path: Path) -> Iterator[Fault]:
    """What looks like a price, and need not be paid."""
    if card.upkeep and card.lasts and card.term == 1:
        reason = "Its upkeep is never taken, since a term of 1 ends before the next deal."
        yield Fault((*path, "upkeep"), f"{card.name}: {reason}")
    for part, effect in card.effects.items():
        if part != "otherwise" and (taken := _taken(effect)) and _gives(effect):
            yield Fault(
                (*path, part, *taken),
                f"{card.name}: This both takes and gives, and it gives even when there is nothing "
                "to take. To make it a trade, put what it takes under a contract's Upkeep, which "
                "is paid every round, or under Asks, which is paid once.",
            )


def _taken(effect: Effect) -> Path:
    """The place in an effect of the first credits or cards that it takes, if it takes any."""
    if effect.credits < 0:
        return ("credits",)
    taking = (n for n, c in enumerate(effect.does) if c.dial in SPENT and _step(c) < 0)
    return next((("does", index) for index in taking), ())


def _gives(effect: Effect) -> bool:
    steps = [effect.credits, effect.income, *effect.manufacturing.values()]
    steps += [effect.fighters.count] if effect.fighters else []
    steps += [_step(change) for change in effect.does if change.dial in GAINED]
    return bool(effect.cards or effect.ship or effect.character) or max(steps) > 0


def _step(change: Change) -> int:
    return change.difference if isinstance(change.difference, int) else 0


def _event(pack: Pack, card: Card, path: Path, *, boxes_change: bool) -> Iterator[Fault]:
    if card.cost:
        yield Fault((*path, "cost"), f"{card.name}: Nobody buys an event, so its cost is unused.")
    if boxes_change or not card.effect:
        return
    stacks = [sum(boxes.values()) for boxes in pack.world_boxes.values() if boxes[card.deck]]
    for each in _listed((*path, "effect", "does"), card.name, card.effect.does):
        kind = DIALS[each.change.dial].subject
        if each.change.subject != THIS or kind == "dealt":
            continue
        if not stacks:
            yield each.warning(
                f'No trade world is dealt {card.deck} cards, and in the local supply "this" means '
                f"no {kind}. So this does nothing: give a name, or move the card to another deck."
            )
        elif kind != "world" and max(stacks) == 1:
            yield each.warning(
                f'It always turns up before any smuggler is sent, so "this" means no {kind}.'
            )


def _undone(written: list[Written]) -> Iterator[Fault]:
    """Changes of one effect that a later one of the same value sets aside."""
    for index, each in enumerate(written):
        for later in (other.change for other in written[index + 1 :]):
            same = (later.dial, key_of(later.subject)) == (
                each.change.dial,
                key_of(each.change.subject),
            )
            if same and later.difference is None and each.change.difference is None:
                yield each.warning(
                    f"{quoted(str(each.change))} is set aside by {quoted(str(later))} after it."
                )
                break
