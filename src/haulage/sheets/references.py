"""Names in one cell that must be names in another."""

from collections.abc import Iterable

from haulage.core.json_files import Json
from haulage.core.words import quoted, suggestion
from haulage.sheets.columns import Column, Refers
from haulage.sheets.faults import Report
from haulage.sheets.rows import Entry
from haulage.talathen.cards import Deck, Kind
from haulage.talathen.keys import key_of

MOST_SUGGESTIONS = 20  # Each one searches every name.
ADVICE = {
    Refers.PLAYER: " Add them to the Players sheet.",
    Refers.SHIP: " Add it to the Ships sheet.",
}


def check_references(pack: Json, entries: Iterable[Entry], report: Report) -> None:
    known = _names(pack)
    for key, home in ((Refers.RESOURCE, "manufacturing"), (Refers.GOODS, "stockpile")):
        old = pack["start"][home]  # A card may have changed its deck or its kind.
        pack["start"][home] = {card: old[card] for card in old if card in known[key]}
    for entry in entries:
        for column in entry.values.keys() - entry.faulty:
            if column.refers is None:
                continue
            names, what = known[column.refers], column.refers.value
            for stray in (name for name in _named(entry, column) if key_of(name) not in names):
                if column.beside:
                    reason = f"{quoted(stray)} is not a {what}, so leave this blank."
                else:
                    searched = names if len(report.faults) < MOST_SUGGESTIONS else ()
                    advice = suggestion(key_of(stray), searched, names.__getitem__)
                    advice = advice or ADVICE.get(column.refers, "")
                    reason = f"There is no {what} {quoted(stray)}.{advice}"
                report.fault(entry.place(column), reason)


def _named(entry: Entry, column: Column) -> Iterable[str]:
    value = entry.values[column]
    if column.beside:
        return [entry.name] if value and entry.name else []
    return value if isinstance(value, dict) else [value]


def _names(pack: Json) -> dict[Refers, dict[str, str]]:
    """The names that may be referred to. A card with a faulty deck counts, to be reported once."""
    cards, start = pack["cards"], pack["start"]
    lists = {
        Refers.GOODS: [card for card in cards if card.get("kind", Kind.GOODS) == Kind.GOODS],
        Refers.RESOURCE: [card for card in cards if card.get("deck", Deck.BASIC) == Deck.BASIC],
        Refers.PLAYER: start["players"],
        Refers.SHIP: start["ships"],
    }
    return {
        refers: {key_of(each["name"]): each["name"] for each in listed}
        for refers, listed in lists.items()
    }
