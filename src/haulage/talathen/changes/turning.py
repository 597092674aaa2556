"""Turning a dial once, for the GM or for a card."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from haulage.core.refusal import Refusal
from haulage.core.schema import require_none
from haulage.core.words import counted, listed
from haulage.dice.pool import NO_DICE, dice_words
from haulage.talathen.books import Books
from haulage.talathen.cards import Kind, RollKind
from haulage.talathen.changes.arithmetic import turned, turned_exactly
from haulage.talathen.changes.change import ALL, THIS, Change
from haulage.talathen.changes.faults import NO_FACE, NO_HIDING, TALENT, change_faults
from haulage.talathen.changes.lasting import bent_words, with_pack
from haulage.talathen.changes.readings import holding, pack_with, reading, shown, state_with
from haulage.talathen.changes.subjects import (
    every,
    members,
    of_character,
    subjects_of,
    target_names,
)
from haulage.talathen.changes.words import change_words
from haulage.talathen.choices import CHOICES
from haulage.talathen.crew import require_posts_allowed
from haulage.talathen.dials import DIALS, MOST_COUNTERS
from haulage.talathen.keys import find
from haulage.talathen.orders import Adjust
from haulage.talathen.renaming import rename
from haulage.talathen.setup import Post
from haulage.talathen.sight import cards_shown
from haulage.talathen.state import SUPPLY, Edge, Items, Place, State, Targets


def adjust_dial(books: Books, order: Adjust) -> None:
    state, name, subject = books.state, order.dial, order.subject or ""
    kind, reason = DIALS[name].subject, f"Reason: “{order.reason}”."
    if kind and not subject:
        raise Refusal(f'Say whose, as in "adjust {name} of {CHOICES[kind].noun.upper()} …".')
    if (order.value is None) == (order.difference is None):
        raise Refusal('Give either "to" and the new value, or "by" and the difference.')
    change = Change(name, subject, order.value, order.difference)
    _require_sound(state, change)
    if (group := _group(state, change)) is not None:
        books.say(f"GM: {_capital(_words(state, change))}. {reason}")
        after = {key: turned(DIALS[name], reading(state, name, key), change) for key in group}
        _set_for_gm(books, name, after)
        return
    value = turned_exactly(DIALS[name], reading(state, name, subject), change)
    secret = name in ("cost", "card-name") and subject not in cards_shown(state)
    if secret:
        books.say(f"GM: A card that is not in sight is changed. {reason}")
    books.say(f"GM: {_turn_words(state, name, subject, value)}. {reason}", secret=secret)
    _set_for_gm(books, name, {subject: value})


def make_change(books: Books, change: Change, source: str, targets: Targets) -> None:
    """Make a card's change, as far as its dial goes. It is refused if it cannot be made at all."""
    state, name = books.state, change.dial
    subjects = subjects_of(state, change, targets)
    if name in ("local", "cost") and len(subjects) == 1 and subjects[0] in state.pack.events:
        raise Refusal("An event is never for sale.")
    if name == "support" and state.rolls_round > state.round:
        _support_next_round(books, change, source)
        return
    if (kind := DIALS[name].value) in CHOICES:
        noun, names = CHOICES[kind]
        change = replace(change, value=find(change.value, names(state), noun))
    values = ((key, turned(DIALS[name], _start(state, change, key), change)) for key in subjects)
    after = {key: value for key, value in values if _differs(state, name, key, value)}
    if not after:
        if books.narrated:
            books.say(f"{source}: “{_words(state, change, targets)}” changes nothing.")
    elif DIALS[name].subject in ("priced", "goods") and len(subjects) > 1:  # too many to list
        text = f"{source}: {_words(state, change, targets)}." if books.narrated else ""
        _set_for_card(books, name, after, text)
    else:
        for key, value in after.items():
            text = _done_words(state, change, key, value, source) if books.narrated else ""
            _set_for_card(books, name, {key: value}, text)


def _require_sound(state: State, change: Change) -> None:
    if change.dial == "talents":
        require_none(fault.reason for fault in change_faults(change.value, TALENT, ()))
        for talent in change.value:
            if talent.subject != THIS:
                subjects_of(state, talent)
    if change.dial == "revealed" and not change.value:
        raise Refusal(NO_HIDING)
    card = state.pack.card.get(change.subject) if change.dial == "cost" else None
    if card and card.kind is Kind.EVENT:
        raise Refusal(f"{card.name} is an event, which cannot be bought and so has no cost.")


def _group(state: State, change: Change) -> list[str] | None:
    """The subjects of the GM's change, if it names a deck or "all"."""
    dial, subject = DIALS[change.dial], change.subject
    if dial.subject in (None, "counter"):
        return None
    if subject == ALL and subject not in CHOICES[dial.subject].names(state):
        if dial.value in ("name", "talents") or dial.subject in ("card", "post"):
            raise Refusal(
                f"{dial.label} is changed for one {CHOICES[dial.subject].noun} at a time."
            )
        return every(state, dial.subject)
    group = members(state, dial.subject, subject)
    return None if group == [subject] else group


def _start(state: State, change: Change, subject: str) -> Any:
    """The value that a card's change starts from. A longer wound counts from the next run."""
    before = reading(state, change.dial, subject)
    longer = change.dial == "wounded" and change.raises
    return max(before, state.rolls_round - 1) if longer else before


def _differs(state: State, name: str, subject: str, after: Any) -> bool:
    """Whether a new value matters. One wound that is over is like another."""
    before = reading(state, name, subject)
    return bool(after != before and (name != "wounded" or max(before, after) >= state.round))


def _words(state: State, change: Change, targets: Targets = ()) -> str:
    """A change in words, where a value that names something is a key."""
    if (dial := DIALS[change.dial]).value in CHOICES:
        change = replace(change, value=shown(state, dial, change.value))
    return change_words(state.pack, change, target_names(state, targets))


def _done_words(state: State, change: Change, subject: str, after: Any, source: str) -> str:
    """What a card's change has done to one subject."""
    name, dial = change.dial, DIALS[change.dial]
    whose = CHOICES[dial.subject].names(state).get(subject, subject) if dial.subject else ""
    old, new = (shown(state, dial, value) for value in (reading(state, name, subject), after))
    now = bent_words(state, name, subject, after)
    if name == "wounded":
        fate = f"is wounded through round {new}" if after >= state.round else "is healed"
        return f"{source}: {whose} {fate}."
    if dial.value == "yes_no" or dial.value in CHOICES:
        phrase = dial.phrase if after else dial.opposite
        return f"{source}: {phrase.format(whose, new)}{now}."
    return f"{source} takes {dial.phrase.format(whose)} from {old} to {new}{now}."


def _turn_words(state: State, name: str, subject: str, after: Any) -> str:
    """What the GM's change does to one subject."""
    dial, before = DIALS[name], reading(state, name, subject)
    if name == "talents":
        return _talent_words(state, subject, after)
    old, new = shown(state, dial, before), shown(state, dial, after)
    label = subject if name == "counter" else dial.label
    if dial.subject not in (None, "counter") and dial.value != "name":
        label += f" ({CHOICES[dial.subject].names(state)[subject]})"
    change = f"stays at {old}" if before == after else f"goes from {old} to {new}"
    return f"{_capital(label)} {change}{bent_words(state, name, subject, after)}"


def _talent_words(state: State, key: str, talents: Sequence[Change]) -> str:
    name, names = state.characters[key].name, target_names(state, of_character(state, key))
    if not talents:
        return f"{name} now has no talents"
    words = listed(change_words(state.pack, talent, names) for talent in talents)
    return f"{name} now has {counted(len(talents), 'talent')}: {words}"


def _set_for_gm(books: Books, name: str, values: Mapping[str, Any]) -> None:
    if not _counts_items(name):
        _set(books, name, values)
        return
    for items, source, target in _moves(books.state, name, values):
        if name == "local":
            deed = "puts {} into" if source == SUPPLY else "takes {} from"
            deed += " the local supply"
        else:
            deed = "grants {}" if source == SUPPLY else "takes {}"
        books.move(items, source, target, f"The GM {deed.format(books.words(items))}.")


def _set_for_card(books: Books, name: str, values: Mapping[str, Any], text: str) -> None:
    if not _counts_items(name):
        books.say(text)
        _set(books, name, values)
        return
    for items, source, target in _moves(books.state, name, values):
        books.move(items, source, target, text)


def _counts_items(name: str) -> bool:
    """Whether a dial counts cards or credits, which can only change by being moved."""
    return not DIALS[name].path and name != "holder"


def _moves(
    state: State, name: str, values: Mapping[str, int]
) -> Iterator[tuple[Items, Place, Place]]:
    """The items that must move, with their source and their target, to make these counts."""
    moves: dict[tuple[Place, Place], dict[str, int]] = {}
    for subject, value in values.items():
        (place, item), gain = holding(name, subject), value - reading(state, name, subject)
        moves.setdefault((SUPPLY, place) if gain > 0 else (place, SUPPLY), {})[item] = abs(gain)
    return ((items, *way) for way, items in moves.items())


def _set(books: Books, name: str, values: Mapping[str, Any]) -> None:
    """Set a dial that counts no items, for some subjects."""
    state, dial = books.state, DIALS[name]
    points = {(name, subject): value for subject, value in values.items()}
    if dial.in_pack and dial.value != "name":
        if not (pack := pack_with(state.base_pack, points)).can_despair:
            raise Refusal(NO_FACE)
        books.state = with_pack(state, pack)
        return
    for subject, value in values.items():
        if dial.value == "name":
            rename(books, str(dial.subject), subject, value)
        elif name == "holder":
            _appoint(books, Post(subject), value)
        elif name == "round":
            _renumber(books, value)
        elif name == "counter":
            _count(books, subject, value)
        else:
            books.state = state_with(books.state, {(name, subject): value})


def _count(books: Books, name: str, value: int) -> None:
    """Set a counter. One at 0 is forgotten, so that a misspelt one can be got rid of."""
    counters = {each: n for each, n in {**books.state.counters, name: value}.items() if n}
    if len(counters) > MOST_COUNTERS:
        raise Refusal(f"A campaign has at most {MOST_COUNTERS} counters. Set one to 0 first.")
    books.set(counters=counters)


def _appoint(books: Books, post: Post, holder: str | None) -> None:
    posts = {other: key for other, key in books.state.posts.items() if other is not post}
    books.set(posts=posts | {post: holder} if holder else posts)
    require_posts_allowed(books.state)


def _renumber(books: Books, round: int) -> None:
    """Give this round another number. Dice that were lent to the coming rolls still come."""
    state, skipped = books.state, round - books.state.round
    edges = tuple(edge._replace(round=edge.round + skipped) for edge in state.edges)
    books.set(round=round, rounds_skipped=state.rounds_skipped + skipped, edges=edges)


def _support_next_round(books: Books, change: Change, source: str) -> None:
    """Support that comes too late for this round's runs goes to the next round's."""
    dice, round = turned(DIALS["support"], NO_DICE, change), books.state.rolls_round
    books.set(edges=(*books.state.edges, Edge(RollKind.SMUGGLING, dice, round, source)))
    books.say(f"{source} adds {dice_words(dice)} to every smuggling roll in round {round}.")


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
