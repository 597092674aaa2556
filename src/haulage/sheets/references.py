"""Names in one cell that must be names in another."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from haulage.core.faults import Fault
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import quoted, slip_suggestion, some_of
from haulage.sheets.columns import AMOUNTS, CHANGES, Column, Refers, Tab, value_at
from haulage.sheets.faults import Place, Report
from haulage.sheets.origins import remark_in
from haulage.sheets.rows import Entry
from haulage.sheets.tabs import CARDS, LISTS, PLAYERS, SHIPS
from haulage.sheets.values import items, spelling
from haulage.talathen.cards import Card, Deck, Kind
from haulage.talathen.changes.change import parse_change
from haulage.talathen.keys import Named, key_of
from haulage.talathen.pack import Pack

Names = Mapping[str, str]  # by their keys

MOST_SUGGESTIONS = 20  # Each one searches every name.
MOST_USERS_NAMED = 3
LISTED_IN = {
    Refers.GOODS: CARDS,
    Refers.RESOURCE: CARDS,
    Refers.ASSET: CARDS,
    Refers.PLAYER: PLAYERS,
    Refers.SHIP: SHIPS,
}
ADVICE = {
    Refers.PLAYER: " Add them to the Players sheet.",
    Refers.SHIP: " Add it to the Ships sheet.",
}


def check_references(pack: Json, found: Mapping[Tab, Sequence[Entry]], report: Report) -> None:
    """Report each name in the sheets that names nothing in the pack."""
    known, cards = _names(pack), {key_of(card.get("name", "")) for card in pack["cards"]}
    for key, home in ((Refers.RESOURCE, "manufacturing"), (Refers.GOODS, "stockpile")):
        old = pack["start"][home]  # A card may have changed its deck or its kind.
        pack["start"][home] = {card: old[card] for card in old if card in known[key]}
    for entry in (entry for entries in found.values() for entry in entries):
        for column in entry.values.keys() - entry.faulty:
            if not (refers := column.refers):
                continue
            place, value, names = entry.place(column), entry.values[column], known[refers]
            if column.beside:
                if value and entry.name and entry.key not in names:
                    reason = f"{quoted(entry.name)} is not {refers.one}, so leave this blank."
                    report.fault(place, reason)
            elif column.form is AMOUNTS and (name := _taken_for_a_count(entry, column, names)):
                advice = f"Put its count first, as in {quoted(f'1 x {name}')}."
                report.fault(place, f"The number in {quoted(name)} reads as a count. {advice}")
            else:
                for name in _named(value):
                    _check_name(name, refers, names, cards, place, report)


def check_subjects(pack: Json, found: Mapping[Tab, Sequence[Entry]], report: Report) -> None:
    """Report each change that names what the pack lacks, even while other cells are faulty."""
    outline = _outline(pack)
    for entry in (entry for entries in found.values() for entry in entries):
        for column in (column for column in entry.values if column.form is CHANGES):
            for index, text in enumerate(entry.values[column]):
                if len(report.faults) > MOST_SUGGESTIONS:
                    return  # Each one searches every name. The others are found next time.
                with suppress(Refusal):  # That has been reported.
                    for _, why in outline.stray_subjects((), entry.name, [parse_change(text)]):
                        report.faults.append(remark_in(entry, Fault((*column.path, index), why)))


def _outline(pack: Json) -> Pack:
    """An unchecked pack that has only its names, and its cards' decks and kinds."""

    def named(part: str) -> list[Json]:
        return [each for each in pack[part] if "name" in each]

    cards = [
        Card.model_construct(
            name=card["name"],
            deck=Deck(card.get("deck", Deck.BASIC)),
            kind=Kind(card.get("kind", Kind.GOODS)),
        )
        for card in named("cards")
    ]
    others = {
        part: [Named.model_construct(name=each["name"]) for each in named(part)]
        for part in ("worlds", "diplomatic_worlds", "despair")
    }
    return Pack.model_construct(None, cards=cards, **others)


def check_kept(pack: Json, base: Json, sheets: Mapping[Tab, str], report: Report) -> None:
    """Report what the sheets drop of `base`, and a part that they do not replace still needs."""
    known, before = _names(pack), _names(base)
    for tab in (tab for tab in LISTS if tab not in sheets):
        needs: dict[tuple[Refers, str], list[str]] = {}
        for item in value_at(pack, tab.path):
            for refers, key in _needs(tab, item):
                if key not in known[refers]:
                    needs.setdefault((refers, key), []).append(quoted(item["name"]))
        for (refers, key), users in needs.items():
            report.fault(
                Place(sheets[LISTED_IN[refers]]),
                f"This sheet drops the {refers.value} {quoted(before[refers][key])}, which is "
                f"needed for {some_of(users, MOST_USERS_NAMED)}. "
                f"Add it here, or replace those too with a {tab.title} sheet.",
            )


def _needs(tab: Tab, item: Json) -> Iterator[tuple[Refers, str]]:
    for column in tab.columns:
        if column.refers and not column.beside and (value := value_at(item, column.path)):
            yield from ((column.refers, key) for key in _named(value))


def _check_name(
    name: str, refers: Refers, names: Names, cards: set[str], place: Place, report: Report
) -> None:
    if (key := key_of(name)) in names:
        if name != key and spelling(name) != spelling(names[key]):
            report.warn(place, f"{quoted(name)} is taken for {quoted(names[key])}.")
    elif key in cards and LISTED_IN[refers] is CARDS:
        report.fault(place, f"{quoted(name)} is not {refers.one}.")
    else:
        searched = names if len(report.faults) < MOST_SUGGESTIONS else ()
        advice = slip_suggestion(key, searched, names.__getitem__) or ADVICE.get(refers, "")
        report.fault(place, f"There is no {refers.value} {quoted(name)}.{advice}")


def _taken_for_a_count(entry: Entry, column: Column, names: Names) -> str | None:
    """A name in a list of amounts, such as "Shield +1", whose number was read as a count."""
    typed = items(str(entry.layout.grid.rows[entry.row][entry.layout.columns[column]]))
    read = {key_of(name) for name in entry.values[column]}
    return next(
        (item for item in typed if key_of(item) in names and key_of(item) not in read), None
    )


def _named(value: str | Iterable[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def _names(pack: Json) -> dict[Refers, dict[str, str]]:
    """The names that may be referred to. A card with a faulty deck counts, to be reported once."""
    cards, start = pack["cards"], pack["start"]
    lists = {
        Refers.GOODS: [card for card in cards if card.get("kind", Kind.GOODS) == Kind.GOODS],
        Refers.RESOURCE: [card for card in cards if card.get("deck", Deck.BASIC) == Deck.BASIC],
        Refers.ASSET: [card for card in cards if card.get("kind") == Kind.ASSET],
        Refers.PLAYER: start["players"],
        Refers.SHIP: start["ships"],
    }
    return {
        refers: {key_of(each["name"]): each["name"] for each in listed if "name" in each}
        for refers, listed in lists.items()
    }
