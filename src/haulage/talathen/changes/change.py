"""A change and its notation, `DIAL [of SUBJECT] by N` or `to VALUE`: the middle of `adjust`."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from annotated_types import MaxLen
from pydantic import PlainSerializer, PlainValidator

from haulage.core.refusal import Refusal
from haulage.core.schema import LARGEST_NUMBER, LONGEST_TEXT, plain_text
from haulage.core.words import quoted, slip_for, spoken, suggestion
from haulage.dice.pool import Pool
from haulage.talathen import values
from haulage.talathen.dials import DIALS, Dial
from haulage.talathen.dice_changes import (
    DiceChange,
    fixed_symbols,
    parse_dice_changes,
    write_dice_changes,
)
from haulage.talathen.keys import NOBODY, key_of, usable_key

# The subjects that are no names.
CHOSEN, THIS, ALL = "chosen", "this", "all"
PRONOUNS = (CHOSEN, THIS, ALL)
MOST_CHANGES = 20
POOLS = ("pool", "some_pool")
EXAMPLES = 'Write a change like "income by +1", "cost of common by -1" or "open of Naboo to no".'
BEYOND_DIALS = (
    "What no dial reaches belongs in the free text, which reminds the GM to apply it. "
    'A counter, as in "counter of Glory by +1", keeps a number and does nothing by itself.'
)

QUOTED = r'"(?:[^"\\]|\\.)*"'
AS_TYPED = str.maketrans("“”„–—−", '"""---')  # what a spreadsheet makes of quotes and a minus
FORM = re.compile(r"(?:adjust )?(?P<dial>.+?)(?P<rest> (?:of|by|to) .+)", re.IGNORECASE)
# The last "by" or "to" counts, so that a subject may be called "Call to Arms".
REST = re.compile(
    rf"(?: of (?P<subject>.+))? (?P<how>by|to) (?P<value>{QUOTED}|[^\"]+)", re.IGNORECASE
)
PART = re.compile(rf"(?:{QUOTED}|[^;\r\n])+")
DECK = re.compile(
    r"(?:all |the )?(?P<deck>common|illicit|rebel|basic) (?:cards|deck|resources)", re.IGNORECASE
)
NEEDS_QUOTES = re.compile(r'["“”„–—−;]|\s\s|\.$|\b(?:by|to)\b', re.IGNORECASE)

PERCENT = re.compile(r" ?(?:%|percent)$|^percent ", re.IGNORECASE)  # Adjust's form puts it first.
MOST_PERCENT = 1000


@dataclass(frozen=True, slots=True)
class Proportion:
    """A difference that is a share of the value, as in `by -50%`."""

    percent: int

    def __str__(self) -> str:
        return f"{self.percent:+}%"

    def of(self, amount: int) -> int:
        """The difference that it makes. What is added or taken is rounded down."""
        share = amount * abs(self.percent) // 100
        return share if self.percent > 0 else -share


Difference = int | Proportion | tuple[DiceChange, ...]


@dataclass(frozen=True, slots=True)
class Change:
    """A dial turned `to` a value or `by` a difference. Names stand as they were written."""

    dial: str
    subject: str = ""
    value: Any = None
    difference: Difference | None = None

    @property
    def raises(self) -> bool:
        """Whether it is a difference that can only make a number larger."""
        by = self.difference
        return by.percent > 0 if isinstance(by, Proportion) else isinstance(by, int) and by > 0

    def __str__(self) -> str:
        subject = self.subject if self.subject in PRONOUNS else _written_name(self.subject)
        head = f"{self.dial} of {subject}" if subject else self.dial
        if self.difference is not None:
            return f"{head} by {write_difference(self.difference)}"
        kind = DIALS[self.dial].value
        if kind == "talents":
            return f"{head} to {write_talents(self.value)}"
        return f"{head} to {spoken(self.value) if kind in READERS else _written_name(self.value)}"


def parse_change(typed: object) -> Change:
    if not isinstance(typed, str):
        raise Refusal(f"A change is text. {EXAMPLES}")
    change = _parsed(plain_text(_tidied(_short(typed))))
    _short(str(change))  # A record has its dice spelt out, and must be read again.
    return change


def split_changes(text: str) -> list[str]:
    """The changes of a list that has semicolons or line breaks between them."""
    straight = text if '"' in text else text.translate(AS_TYPED)
    return [part.strip() for part in PART.findall(straight) if part.strip()]


def join_changes(changes: Iterable[Change]) -> str:
    return "; ".join(map(str, changes))


def parse_difference(dial: Dial, text: str) -> Difference:
    if PERCENT.search(text):
        return _proportion(dial, PERCENT.sub("", text))
    if dial.value in ("count", "risk"):
        return values.whole_number(re.sub(r"^([-+]) ", r"\1", text), -LARGEST_NUMBER)
    if dial.value not in POOLS:
        raise Refusal(f'{dial.label} is not a number: adjust it with "to".')
    if re.fullmatch(r"[-+−]?[0-9]+", text):
        raise Refusal(f'{dial.label} is not a number: name the dice, as in "by +b" or "to ygg".')
    if fixed_symbols(changes := parse_dice_changes(text)):
        raise Refusal(f"{dial.label} holds dice, and no symbols.")
    return changes


def write_difference(difference: Difference) -> str:
    if isinstance(difference, Proportion):
        return str(difference)
    return f"{difference:+}" if isinstance(difference, int) else write_dice_changes(difference)


def deck_or_name(subject: str) -> str:
    """A deck by its one word, however it is spoken of. Any other subject stays as it is."""
    found = DECK.fullmatch(subject)
    return found["deck"].lower() if found else subject


def parse_talents(text: str) -> tuple[Change, ...]:
    listed = values.unquoted(text)
    talents = [] if key_of(listed) == NOBODY else split_changes(listed)
    if len(talents) > MOST_CHANGES:
        raise Refusal(f"A character has at most {MOST_CHANGES} talents.")
    return tuple(map(parse_change, talents))


def write_talents(talents: Iterable[Change]) -> str:
    return values.in_quotes(join_changes(talents) or NOBODY)


READERS: dict[str, Callable[[str], Any]] = {
    "count": lambda text: values.whole_number(text, 0),
    "yes_no": values.yes_no,
    "pool": Pool.parse,
    "some_pool": values.some_pool,
    "risk": values.risk,
    "talents": parse_talents,
}
Does = Annotated[
    tuple[
        Annotated[
            Change,
            PlainValidator(parse_change, json_schema_input_type=str),
            PlainSerializer(str, return_type=str),
        ],
        ...,
    ],
    MaxLen(MOST_CHANGES),
]


def _proportion(dial: Dial, number: str) -> Proportion:
    if not dial.is_amount:
        raise Refusal(f"{dial.label} is no amount, so it cannot change by a percentage.")
    typed = re.sub(r"^([-+]) ", r"\1", number.translate(AS_TYPED))
    if not (re.fullmatch(r"[-+]?[0-9]{1,4}", typed) and -100 <= int(typed) <= MOST_PERCENT):
        raise Refusal(
            f"{quoted(f'{number}%')} is not a whole percentage from -100% to +{MOST_PERCENT}%."
        )
    return Proportion(int(typed))


def _short(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"A change has at most {LONGEST_TEXT} characters.")
    return text


def _parsed(text: str) -> Change:
    if not ((head := FORM.fullmatch(text)) and (rest := REST.fullmatch(head["rest"]))):
        raise Refusal(f'{quoted(text)} is not a change: it needs "by" or "to". {EXAMPLES}')
    name = _dial(head["dial"])
    dial, subject = DIALS[name], _subject(name, rest["subject"])
    if rest["how"].lower() == "by":
        return Change(name, subject, difference=parse_difference(dial, rest["value"]))
    return Change(name, subject, READERS.get(dial.value, _named_value)(rest["value"]))


def _tidied(text: str) -> str:
    """The text with plain spaces and signs, and no full stop. A name in quotes stays as it is."""
    parts = re.split(f"({QUOTED})", text)
    parts[::2] = (re.sub(r"\s+", " ", part).translate(AS_TYPED) for part in parts[::2])
    return "".join(parts).strip().removesuffix(".")


def _dial(typed: str) -> str:
    if (name := key_of(typed)) in DIALS:
        return name
    advice = "" if slip_for(name, DIALS) else f" {BEYOND_DIALS}"
    raise Refusal(f"There is no dial {quoted(typed)}.{suggestion(name, DIALS)}{advice}")


def _subject(name: str, typed: str | None) -> str:
    kind = DIALS[name].subject
    if kind and not typed:
        raise Refusal(f'Say whose, as in "{name} of NAME by +1".')
    if typed and not kind:
        raise Refusal(f'"{name}" takes no "of".')
    if not typed or typed.lower() in PRONOUNS:
        return (typed or "").lower()
    subject = values.new_name(deck_or_name(typed) if kind == "priced" else typed)
    if kind == "counter":
        usable_key(subject)
    return subject.title() if subject in PRONOUNS else subject


def _named_value(text: str) -> str:
    if text.lower() in PRONOUNS:
        raise Refusal(f'{quoted(text)} can only stand after "of". After "to", give a name.')
    return NOBODY if key_of(text) == NOBODY else values.new_name(text)


def _written_name(name: str) -> str:
    unclear = NEEDS_QUOTES.search(name) or DECK.fullmatch(name) or name.lower() in PRONOUNS
    return values.in_quotes(name) if unclear else name
