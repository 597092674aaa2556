"""A draft: what the GM has typed into a form, and what it was opened on. The browser keeps it."""

from typing import Annotated

from pydantic import BaseModel, Field

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.schema import Model
from haulage.core.words import quoted
from haulage.table.talathen.pack_editor.forms import FORMS, Form, FormName
from haulage.table.talathen.pack_editor.reading import Reader
from haulage.table.talathen.pack_editor.rows import Fields
from haulage.talathen import Campaign
from haulage.talathen.keys import find

MOST_FIELDS = 2000


class Draft(BaseModel):
    name: FormName
    key: str = ""  # of what it changes, unless it adds something
    opened: Json | None = None  # what it changes or duplicates, as that was
    fields: Annotated[Fields, Field(max_length=MOST_FIELDS)]

    @classmethod
    def open(cls, campaign: Campaign, about: str) -> "Draft":
        """The draft for `card KEY`, `world KEY` and so on. With no key it is for a new one."""
        typed_name, _, typed_key = about.partition(" ")
        name = next((name for name in FORMS if name == typed_name), None)
        if name is None or not (typed_key or FORMS[name].blank):
            raise Refusal(f"There is no form for {quoted(about)}.")
        form = FORMS[name]
        if not typed_key:
            return cls(name=name, fields=form.blank)
        present = form.present(campaign)
        thing = present[key := find(typed_key, present, form.noun)]
        return cls(name=name, key=key, opened=thing.written(), fields=form.fields(thing))

    @property
    def form(self) -> Form:
        return FORMS[self.name]

    @property
    def about(self) -> str:
        return f"{self.name} {self.key}".strip()

    def present(self, campaign: Campaign) -> Model | None:
        """What it changes, as that is now."""
        return self.form.present(campaign).get(self.key)

    def is_outdated(self, campaign: Campaign) -> bool:
        """Whether what it changes has changed, or gone, since it was opened."""
        now, then = self.present(campaign), self._original()
        return bool(self.key) and not (now and then and now.written() == then.written())

    def data(self, reader: Reader) -> Json:
        """What would be saved. Whatever the GM has not touched stays exactly as it was."""
        typed = self.form.data(reader)
        if not (original := self._original()):
            return typed
        untouched = self.form.data(Reader(self.form.fields(original))).items()
        return original.written() | {k: v for k, v in typed.items() if (k, v) not in untouched}

    def updated(self, campaign: Campaign) -> "Draft":
        """The GM's changes, made to the thing as it is now. If that is gone, they add it again."""
        now, then = self.present(campaign), self._original()
        if not (now and then):
            return self.model_copy(update={"key": ""})
        before, fields = _by_part(self.form.fields(then)), _by_part(self.form.fields(now))
        typed = _by_part(self.fields)
        fields |= {p: typed.get(p, {}) for p in before | typed if typed.get(p) != before.get(p)}
        flat = {name: text for part in fields.values() for name, text in part.items()}
        return self.model_copy(update={"opened": now.written(), "fields": flat})

    def duplicate(self) -> "Draft":
        name = f"{self.fields.get('name', '')} (copy)"
        return self.model_copy(update={"key": "", "fields": self.fields | {"name": name}})

    def _original(self) -> Model | None:
        return None if self.opened is None else self.form.model.read(self.opened)


def _by_part(fields: Fields) -> dict[str, Fields]:
    """The filled fields, by the part of the thing that they belong to, such as its `effect`."""
    parts: dict[str, Fields] = {}
    for name, text in fields.items():
        if text:
            parts.setdefault(name.partition(".")[0], {})[name] = text
    return parts
