"""The workbook's own help: its columns, and how to write a change."""

from collections.abc import Iterator

from haulage.core.words import listed
from haulage.sheets.columns import Column
from haulage.sheets.tabs import CARDS, DESPAIR, EFFECT, LISTS
from haulage.talathen.dials import DIALS, NOUNS, Dial

ADVICE = (
    "Change, add or delete rows, then give this file to Haulage, which shows what it understood.",
    "A sheet replaces that whole part of the pack. Delete a sheet to leave its part as it is. "
    "A running campaign merges the rows into its pack by their names, unless you say otherwise.",
    "Columns may be moved, and you may add your own. Only those marked as needed must stay.",
)
CHANGES = {
    "How to write one": "Write a dial from the list below, then whose it is if it asks for that, "
    'and then "by" and a difference, or "to" and a value. Put a semicolon or a line break between '
    "two changes. They go under Does, On signing, Otherwise and Talents.",
    "Examples": "treasury by -2; cost of common by -1; risk of chosen by -1; open of this to no; "
    "smuggling of all by +b; wounded of chosen to 0; counter of Glory by +1",
    "Percentages": 'An amount can change by a share of itself, as in "stockpile of Fuel by -50%". '
    "What is added or taken is rounded down.",
    "Whose": 'A name, or "all", or "chosen" for the buyer to pick, or "this" for the world where '
    'the card lies or the smuggler who is there. In a talent, "this" is the character. '
    'In place of a character, a post such as "Head of Finances" means whoever holds it.',
    "Once, or lasting": "The changes of an asset, a talent or an event with a term last, and are "
    "taken back when it ends. All others happen once each time that the card acts, and stay.",
}
VALUES = {
    "count": "by +1",
    "risk": "by -1",
    "yes_no": "to yes",
    "pool": "by +b",
    "some_pool": "by +b",
    "someone": "to CHARACTER",
    "some_ship": "to SHIP",
    "some_player": "to PLAYER",
}


def guide_rows() -> Iterator[tuple[str, str | None, str]]:
    yield from (("All", None, line) for line in ADVICE)
    for tab in LISTS:
        for column in tab.columns:
            # "Otherwise: effect" and its like share one row.
            if ":" not in column.heading and (tab is CARDS or column not in EFFECT):
                yield tab.title, column.heading, _explanation(column)
        if tab is CARDS:
            yield (
                tab.title,
                "Otherwise: effect",
                'Add such a column for free text. Any heading from "Effect" to "To squadron" may '
                'follow "On signing:" or "Otherwise:".',
            )
    yield DESPAIR.title, "Does, and those after it", "As for cards."
    yield from (("Changes", topic, text) for topic, text in CHANGES.items())
    yield from (("Dials", name, _usage(name, d)) for name, d in DIALS.items() if d.value in VALUES)


def _explanation(column: Column) -> str:
    choices = column.form.choices
    offered = f"{listed(choices, 'or').capitalize()}. " if choices else ""
    absent = " Add this column if you need it." if column.rare else ""
    return f"{'Needed. ' if column.required else ''}{offered}{column.meaning}{absent}"


def _usage(name: str, dial: Dial) -> str:
    whose = f" of {NOUNS[dial.subject].upper()}" if dial.subject else ""
    once = "" if dial.lasts else " It cannot last."
    return f"{dial.label}: {name}{whose} {VALUES[dial.value]}.{once}"
