"""The settings that can be picked, in the game's words and with their present values."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from haulage.lab.dials import Dial, dials_of, label_of
from haulage.lab.label import Label
from haulage.lab.logistico import labels as logistico
from haulage.lab.talathen import labels as talathen
from haulage.lab.talathen.what_if import can_take
from haulage.table.lab.subject import Subject

MOST_LISTED = 400  # in a group


class Setting(NamedTuple):
    dial: Dial
    label: Label

    @property
    def words(self) -> str:
        return self.label.words[0].upper() + self.label.words[1:]

    @property
    def value(self) -> str:
        return self.label.unset if self.dial.value is None else self.dial.typed

    @property
    def options(self) -> list[str]:
        """The other values that it can take, if they are few."""
        every = ("yes", "no") if isinstance(self.dial.value, bool) else self.label.options
        return [str(option) for option in every if option != self.value]

    @property
    def is_number(self) -> bool:
        return self.dial.value is None or self.value.lstrip("-").isdecimal()

    @property
    def is_cost(self) -> bool:
        return self.dial.route[0::2] == ("cards", "cost")


class Group(NamedTuple):
    title: str
    listed: list[Setting]
    left_out: int


def settings_of(subject: Subject) -> Mapping[str, Setting]:
    """What the subject can take at this moment, by the name that a what-if gives."""
    pack, campaign = subject.pack, subject.campaign
    return {
        dial.name: Setting(dial, label)
        for dial in dials_of(pack.written())
        if (label := label_of(pack, dial, running=campaign is not None))
        and (campaign is None or can_take(campaign, dial.route))
    }


def groups(settings: Iterable[Setting], search: str) -> list[Group]:
    """The settings that have every word of a search, under their headings."""
    words = _plain(search).split()
    found: dict[str, list[Setting]] = {title: [] for title in (*talathen.GROUPS, *logistico.GROUPS)}
    for setting in settings:
        text = _plain(setting.label.words) if words else ""
        if all(word in text for word in words):
            found[setting.label.group].append(setting)
    return [
        Group(title, each[:MOST_LISTED], len(each[MOST_LISTED:]))
        for title, each in found.items()
        if each
    ]


def _plain(text: str) -> str:
    """Text without what nobody types into a search: capitals and accents."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
