"""Everything has a name for people, and a key made from it for orders: `safe-transports`."""

import re
import string
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from haulage.core.faults import Fault
from haulage.core.refusal import Refusal
from haulage.core.schema import Model, Name, Number, repeats
from haulage.core.words import listed, quoted, slip_suggestion, suggestion

# Words that orders use where a name could stand.
CREDITS = "credits"
LOCAL, PRODUCTION = "local", "production"
NOBODY = "none"
GM = "gm"

SEPARATORS = re.compile(rf"[\s{re.escape(string.punctuation)}“”]+")
MOST_CHOICES_SHOWN = 12
ALIKE = "case and punctuation do not tell them apart"


@lru_cache(maxsize=8192)
def key_of(name: str) -> str:
    folded = unicodedata.normalize("NFC", re.sub("['‘’]", "", name).casefold())
    return SEPARATORS.sub("-", folded).strip("-")


def usable_key(name: str) -> str:
    key = key_of(name)
    if not key:
        raise Refusal(f"The name {quoted(name)} needs a letter or a digit.")
    if key in (NOBODY, GM):
        raise Refusal(f"Orders use the word {quoted(key)}, so it cannot be a name.")
    return key


def _usable_name(name: str) -> str:
    usable_key(name)
    return name


def _without_twins(data: object) -> object:
    if isinstance(data, dict) and (twins := repeats(key_of(str(name)) for name in data)):
        raise Refusal(f"{quoted(twins[0])} stands here twice. {ALIKE.capitalize()}.")
    return data


KeyedName = Annotated[Name, AfterValidator(_usable_name)]
Key = Annotated[Name, AfterValidator(usable_key)]
NO_TWINS = BeforeValidator(_without_twins)
Changes = Annotated[dict[Key, Number], NO_TWINS]


class Named(Model):
    name: KeyedName

    @property
    def key(self) -> str:
        return key_of(self.name)


def clashes(place: str, names: Iterable[str], reserved: Collection[str] = ()) -> Iterator[Fault]:
    keys = [key_of(name) for name in names]
    for key in repeats(keys):
        yield Fault.at(place, f"Two are called {quoted(key)}; {ALIKE}.")
    for key in keys:
        if key in reserved:
            yield Fault.at(
                place, f"Orders use the word {quoted(key)}, so it cannot be a name here."
            )


def strays(place: str, keys: Iterable[str], known: Collection[str], kind: str) -> Iterator[Fault]:
    for key in keys:
        if key not in known:
            yield Fault.at(place, f"There is no {kind} {quoted(key)}.{slip_suggestion(key, known)}")


def find(typed: str, known: Collection[str], kind: str) -> str:
    """The key that is meant: by a whole name, or by its first words if no other starts so."""
    key = key_of(typed)
    if key in known:
        return key
    starting = [other for other in known if other.startswith(f"{key}-")]
    if len(starting) == 1:
        return starting[0]
    if starting:
        choices = listed(starting[:MOST_CHOICES_SHOWN], "or")
        raise Refusal(f"{quoted(typed)} could be {choices}: give more of the name.")
    choices = f" Choose {listed(known, 'or')}." if 0 < len(known) <= MOST_CHOICES_SHOWN else ""
    raise Refusal(f"There is no {kind} {quoted(typed)}.{suggestion(key, known) or choices}")
