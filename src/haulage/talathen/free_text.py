"""The changes that a piece of free text reads like, found by a table of patterns.

A sentence counts only if all of it is understood. So a condition, a negation or somebody else's
credits need no pattern: they leave the sentence unread, and no guess is better than a wrong one.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache

from haulage.core.faults import Path
from haulage.core.refusal import Refusal
from haulage.talathen.cards import Effect
from haulage.talathen.changes.change import (
    ALL,
    AS_TYPED,
    CHOSEN,
    FORM,
    MOST_CHANGES,
    PRONOUNS,
    THIS,
    Change,
    deck_or_name,
    join_changes,
    parse_change,
)
from haulage.talathen.changes.faults import DESPAIR, Use, change_faults
from haulage.talathen.changes.words import DONE_TO_DICE, HERE
from haulage.talathen.dials import DIALS, NOUNS
from haulage.talathen.keys import NOBODY, key_of
from haulage.talathen.pack import Pack
from haulage.talathen.setup import post_named

Names = Mapping[str, Mapping[str, str]]  # by kind and key
LONGEST_CLAUSE = 200
NUMBERS = {"a": "1", "an": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
NAMED_VALUES = {"someone": "character", "some_ship": "ship", "some_player": "player"}
SHORT_NOUNS = {"world": "world", "diplomatic": "world", "priced": "card"}
CALLED_BY_FIRST_WORD = ("character", "squadron", "world")

# Words that can make one sentence depend on another.
CONDITION = re.compile(
    r"\b(?:if|unless|when(?:ever)?|while|until|only|instead|otherwise|or|either|choose|pick|may"
    r"|not|roll|each|every|per|next|after|rounds?|lasts?)\b|n['’]t\b|[:?]$",
    re.IGNORECASE,
)
SENTENCE_END = re.compile(r"[.!]+(?:\s+|$)|[;\n]")
CLAUSE_END = re.compile(r",? (?:and|but) |, ")

# In a pattern, WHO stands for a subject, N for a number, and GAIN and RISE for verbs either way.
PARTS = {
    "WHO": r"(?P<who>.+)",
    "WHAT": r"(?:the |our |your )?(?P<what>.+)",
    "VALUE": r"(?P<value>.+)",
    "SIGN": r"(?:\+|(?P<down>-))",
    "N": rf"\+?(?P<n>[0-9]+|{'|'.join(NUMBERS)})",
    "GAIN": r"(?:gain|get|receive|(?P<down>lose))s?",
    "RISE": r"(?:rises?|goes up|increases?|raise|(?P<down>(?:fall|drop|decrease|reduce|lower)s?"
    r"|goes down))",
}
WE = "(?:(?:we|you|the rebels|the command) )?"
# What a GM calls a dial, besides the table's own phrase.
CALLED = {
    "credits?": "treasury",
    "WHO manufacturing": "manufacturing",
    "influence (?:on|at) WHO": "rebels",
    "WHO's risk": "risk",
    "risk (?:on|at) WHO": "risk",
    "WHO": "stockpile",
}
# A clause, and its change. The clause's WHAT gives the dial, if the change starts with none.
CLAUSES = {
    "SIGN ?N (?:to )?WHAT": "by {n}",
    "WHAT SIGN ?N": "by {n}",
    f"{WE}GAIN N WHAT": "by {n}",
    "WHAT RISE by N": "by {n}",
    "RISE WHAT by N": "by {n}",
    "SIGN ?N ?% (?:to )?WHAT": "by {n}%",
    r"N% \(rounded down\) (?:added to|(?P<down>taken from)) WHAT": "by {n}%",
    "WHAT RISE by N ?%": "by {n}%",
    "(?:(?:we|you|the rebels|the command) )?GAIN N ?% of WHAT": "by {n}%",
    "WHAT set to VALUE": "to {value}",
    "add N WHO to the stockpile": "stockpile by {n}",
    "the empire GAIN N influence (?:on|at) WHO": "empire by {n}",
    "WHO costs? N (?:credits? )?(?:more|(?P<down>less))(?: credits?)?": "cost by {n}",
    "WHO GAIN N clout": "clout by {n}",
    "WHO GAIN N hold": "hold by {n}",
    "WHO GAIN N fighters?": "fighters by {n}",
    "WHO recovers?": "wounded to 0",
    "heal WHO": "wounded to 0",
    "WHO is wounded through round N": "wounded to {n}",
    "WHO misses N (?:more|(?P<down>fewer)) rounds? for a wound": "wounded by {n}",
    "(?:free|rescue) WHO": "captured to no",
    "(?:the campaign )?skips? N rounds?": "round by {n}",
    **{f"VALUE {done} WHAT": f"by {sign}{{value}}" for sign, done in DONE_TO_DICE.items()},
}


def suggested_changes(text: str, names: Names) -> list[Change]:
    """The changes that a card's text or a reminder reads like. Subjects get their full names."""
    changes: list[Change] = []
    for sentence in SENTENCE_END.split(source_and_text(text, names)[1]):
        plain = _plain(sentence)
        if found := _read_sentence(plain, names):
            changes += found
        elif CONDITION.search(plain):
            return []
    return changes[:MOST_CHANGES]


def unread_text(text: str, names: Names) -> str:
    """A text without the sentences that read like changes."""
    pieces = re.split(f"({SENTENCE_END.pattern})", source_and_text(text, names)[1])
    sentences = zip(pieces[::2], [*pieces[1::2], ""], strict=True)
    return "".join(s + end for s, end in sentences if not _read_sentence(_plain(s), names)).strip()


def changes_instead(effect: Effect, use: Use, names: Names) -> list[Change]:
    """The changes that could take the place of an effect's free text, right where it stands."""
    changes = suggested_changes(effect.gm, names)
    return changes if _could_join(effect, changes, use) else []


def source_and_text(reminder: str, names: Names) -> tuple[str, str]:
    """The card or despair result with which a reminder starts, if any, and the rest."""
    for colon in reversed(list(re.finditer(": ", reminder[:LONGEST_CLAUSE]))):
        source = reminder[: colon.start()]
        if any(key_of(source) in names.get(kind, ()) for kind in ("card", "face")):
            return source, reminder[colon.end() :]
    return "", reminder


def free_text_warnings(pack: Pack) -> Iterator[tuple[Path, str]]:
    """The free texts whose changes the table could make itself, right where they stand."""
    names = _names_in(pack)
    for path, name, effect, use in _free_texts(pack):
        if changes := changes_instead(effect, use, names):
            advice = f"For the table to do it, write “{join_changes(changes)}” as a change instead."
            yield (*path, "gm"), f"{name}: “{effect.gm}” only reminds the GM. {advice}"


def _free_texts(pack: Pack) -> Iterator[tuple[Path, str, Effect, Use]]:
    for index, card in enumerate(pack.cards):
        for part, effect in card.effects.items():
            if effect.gm:
                yield ("cards", index, part), card.name, effect, card.use
    for index, face in enumerate(pack.despair):
        if face.effect and face.effect.gm:
            yield ("despair", index, "effect"), face.name, face.effect, DESPAIR


def _names_in(pack: Pack) -> Names:
    """What a pack's changes can name: its starting crew too, but no event as a thing for sale."""
    start = pack.start
    crew = {"character": start.characters, "ship": start.ships, "squadron": start.squadrons}
    for_sale = {
        kind: {key: name for key, name in pack.names[kind].items() if key not in pack.events}
        for kind in ("card", "priced")
    }
    return {
        **pack.names,
        **for_sale,
        **{kind: {each.key: each.name for each in roster} for kind, roster in crew.items()},
        "counter": {name: name for name in pack.counters},
    }


def _could_join(effect: Effect, changes: list[Change], use: Use) -> bool:
    """Whether the changes would work in this effect, and each would do what its text says."""
    every = [*effect.does, *changes]
    chosen = [DIALS[change.dial].subject for change in every if change.subject == CHOSEN]
    turned = {change.dial for change in effect.lasting}
    turned |= {"treasury"} if effect.credits else set()
    turned |= {"stockpile"} if effect.cards else set()
    return (
        len(every) <= MOST_CHANGES
        and len(chosen) == len(set(chosen))  # A card's choices of one kind are one choice.
        and turned.isdisjoint(change.dial for change in changes)  # The text may only describe it.
        and not any(change_faults(changes, use, ()))
    )


def _plain(sentence: str) -> str:
    return " ".join(sentence.translate(AS_TYPED).replace("’", "'").split())


def _read_sentence(sentence: str, names: Names) -> list[Change]:
    if whole := _read_clause(sentence, names):
        return [whole]
    clauses = list(_with_verbs(CLAUSE_END.split(sentence)))
    found = [change for clause in clauses if (change := _read_clause(clause, names))]
    return found if len(found) == len(clauses) else []


def _with_verbs(clauses: list[str]) -> Iterator[str]:
    """The clauses, where a bare amount takes the verb before it: "lose 2 Fuel and 3 credits"."""
    verb = ""
    for clause in clauses:
        if verb and _compiled(r"(?!\+)N WHAT").fullmatch(clause):
            yield verb + clause
        else:
            found = _compiled(f"{WE}GAIN ").match(clause)
            verb = found[0] if found else ""
            yield clause


def _read_clause(clause: str, names: Names) -> Change | None:
    if len(clause) > LONGEST_CLAUSE:
        return None
    for dial, who, turn in _guesses(clause):
        with suppress(Refusal):
            if change := _change(dial, who, turn, names):
                return change
    if (form := FORM.fullmatch(clause)) and key_of(form["dial"]) in DIALS:
        with suppress(Refusal):
            return _from_notation(parse_change(clause), names)
    return None


def _guesses(clause: str) -> Iterator[tuple[str, str, str]]:
    """Each dial that a clause may mean, with its subject as written, and its `by` or `to`."""
    for pattern, change in _clauses():
        if found := pattern.fullmatch(clause):
            parts = found.groupdict()
            sign, number = "-" if parts.get("down") else "", parts.get("n", "").lower()
            turn = change.format(n=sign + NUMBERS.get(number, number), value=parts.get("value"))
            if "what" in parts:
                for called, dial in _things():
                    if thing := called.fullmatch(parts["what"]):
                        yield dial, thing.groupdict().get("who", ""), turn
            else:
                dial, turn = turn.split(" ", 1)
                yield dial, parts.get("who", ""), turn


def _change(dial: str, who: str, turn: str, names: Names) -> Change | None:
    kind = DIALS[dial].subject
    subject = _subject(who, kind, names) if kind else ""
    if subject is None:
        return None
    change = parse_change(f"{dial} of {ALL} {turn}" if kind else f"{dial} {turn}")
    return _with_known_value(replace(change, subject=subject), names)


def _from_notation(change: Change, names: Names) -> Change | None:
    kind, subject = DIALS[change.dial].subject, change.subject
    if kind is None or kind == "counter" or subject in PRONOUNS:
        return _with_known_value(change, names)
    name = _subject(subject, kind, names)
    return _with_known_value(replace(change, subject=name), names) if name else None


def _with_known_value(change: Change, names: Names) -> Change | None:
    kind = NAMED_VALUES.get(DIALS[change.dial].value)
    if kind is None or change.value == NOBODY:
        return change
    name = _name(change.value, kind, names)
    return replace(change, value=name) if name else None


def _subject(who: str, kind: str, names: Names) -> str | None:
    if name := _name(who, kind, names):
        return name
    if kind in ("character", "post") and (post := post_named(who)):
        return post.label
    if kind == "counter":
        return None
    noun = f"(?:wounded |captured )?(?:{NOUNS[kind]}|{SHORT_NOUNS.get(kind, NOUNS[kind])})"
    pronouns = {
        CHOSEN: f"(?:an?|one|any) {noun}(?: of your choice)?",
        ALL: f"(?:all|every) {noun}s?",
        THIS: HERE.get(kind, f"this {noun}"),
    }
    return next((word for word, said in pronouns.items() if re.fullmatch(said, who.lower())), None)


def _name(typed: str, kind: str, names: Names) -> str | None:
    known, key = names.get(kind, {}), key_of(typed)
    if kind == "priced" and (deck := deck_or_name(typed)) != typed:
        return deck
    if key in known:
        return key if kind == "priced" and deck_or_name(known[key]) == key else known[key]
    if kind in ("counter", "dealt", "post"):
        fitting = [name for name in known.values() if key_of(name) in (key, f"the-{key}")]
    elif kind in CALLED_BY_FIRST_WORD:
        fitting = [name for other, name in known.items() if other.startswith(f"{key}-")]
    else:
        return None
    return fitting[0] if len(fitting) == 1 else None


@cache
def _things() -> list[tuple[re.Pattern[str], str]]:
    """What each dial with a number or dice is called."""
    own = {
        f"(?:the )?{_pattern_of(dial.phrase.removeprefix('the '))}": name
        for name, dial in DIALS.items()
        if dial.value in ("count", "risk", "pool", "some_pool")
    }
    return [(_compiled(called), dial) for called, dial in (own | CALLED).items()]


@cache
def _clauses() -> list[tuple[re.Pattern[str], str]]:
    """The table of clauses, with the table's own words for what is no number."""
    own = {}
    for name, dial in DIALS.items():
        if dial.opposite:
            off = {"yes_no": "no", "count": "0"}.get(dial.value, NOBODY)
            own[_pattern_of(dial.opposite)] = f"{name} to {off}"
        if dial.value == "yes_no" or dial.value in NAMED_VALUES:
            on = "yes" if dial.value == "yes_no" else "{value}"
            own[_pattern_of(dial.phrase)] = f"{name} to {on}"
    return [(_compiled(clause), change) for clause, change in (CLAUSES | own).items()]


def _pattern_of(phrase: str) -> str:
    return re.escape(phrase.format("WHO", "VALUE"))


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub("|".join(PARTS), lambda part: PARTS[part[0]], pattern), re.IGNORECASE)
