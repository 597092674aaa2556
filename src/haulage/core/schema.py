"""Validation at the edge: pydantic models whose faults read as plain sentences."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)

from haulage.core.faults import MOST_FAULTS_SHOWN, Fault, Invalid, path_of
from haulage.core.refusal import Refusal
from haulage.core.words import closest, counted, quoted, suggestion

LARGEST_NUMBER = 1_000_000
LONGEST_NAME = 80
LONGEST_TEXT = 1000


def plain_text(text: str, *, allowed: str = "") -> str:
    """Refuse control characters, which could rewrite a terminal or break a log's lines."""
    if any(unicodedata.category(char) in ("Cc", "Cs") and char not in allowed for char in text):
        raise Refusal(f"{quoted(text)} holds a line break or another control character.")
    return text


def plain_name(text: str) -> str:
    name = plain_text(text.strip())
    if not name:
        raise Refusal("A name cannot be blank.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"The name {quoted(name)} is longer than {LONGEST_NAME} characters.")
    return name


Name = Annotated[str, AfterValidator(plain_name)]
Text = Annotated[
    str,
    Field(max_length=LONGEST_TEXT),
    AfterValidator(lambda text: plain_text(text, allowed="\r\n\t")),
]
Number = Annotated[int, Field(strict=True, ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Count = Annotated[int, Field(strict=True, ge=0, le=LARGEST_NUMBER)]
Positive = Annotated[int, Field(strict=True, ge=1, le=LARGEST_NUMBER)]
Switch = Annotated[bool, Field(strict=True)]


class Model(BaseModel):
    """A frozen model that refuses unknown keys, lest a misspelt one be dropped in silence."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def read(cls, data: object, place: str = "") -> Self:
        """Validate `data`, which stands at `place` in its file."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise Invalid(located(error.errors(), place)) from None

    def written(self) -> dict[str, Any]:
        """The JSON form, with every default spelt out so that a later one cannot change it."""
        return self.model_dump(mode="json")

    @model_validator(mode="wrap")
    @classmethod
    def _know_every_key(cls, data: object, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """Refuse a misspelt key as one fault, which hides none of the others."""
        known = cls.__pydantic_fields__
        strict = cls.model_config["extra"] == "forbid"
        if not (strict and isinstance(data, dict)) or data.keys() <= known.keys():
            return validate(data)
        unknown = [key for key in data if key not in known][: MOST_FAULTS_SHOWN + 1]
        faults = [
            Fault((), f"{quoted(str(key))} is not a key here.{suggestion(str(key), known)}")
            for key in unknown
        ]
        meant = {closest(str(key), known) for key in unknown} - data.keys()
        try:
            validate({key: data[key] for key in known if key in data})
        except ValidationError as error:
            faults += [fault for fault in located(error.errors()) if not meant & {*fault.path[:1]}]
        raise ValidationError.from_exception_data(
            cls.__name__,
            [
                {"type": "value_error", "loc": at, "input": data, "ctx": {"error": why}}
                for at, why in faults
            ],
        )


def require_none(faults: Iterable[Fault | str]) -> None:
    """Refuse with all the faults at once, so that one round of mending is enough."""
    refusal = Invalid(Fault((), each) if isinstance(each, str) else each for each in faults)
    if refusal.faults:
        raise refusal


def repeats(items: Iterable[str]) -> list[str]:
    return [item for item, count in Counter(items).items() if count > 1]


def describe(errors: Sequence[Mapping[str, Any]]) -> str:
    """Pydantic's errors, one to a line, each with its path."""
    return str(Invalid(located(errors)))


def located(errors: Sequence[Mapping[str, Any]], place: str = "") -> Iterator[Fault]:
    """Pydantic's errors as faults. Those that a validator found further in keep their paths."""
    # A list whose items were refused also looks too short, which would only mislead.
    parents = {error["loc"][:depth] for error in errors for depth in range(len(error["loc"]))}
    for error in errors:
        path = (*path_of(place), *error["loc"])
        if isinstance(inner := error.get("ctx", {}).get("error"), Invalid):
            yield from (Fault(path + rest, reason) for rest, reason in inner.faults)
        elif error["type"] != "too_short" or error["loc"] not in parents:
            yield from (Fault(path, line) for line in _message(error).splitlines())


def _message(error: Mapping[str, Any]) -> str:
    match error["type"]:
        case "value_error":
            return str(error["ctx"]["error"])
        case "missing":
            return "This is missing."
        case "model_type" | "model_attributes_type" | "dict_type":
            return "This should be an object, in curly brackets."
        case "tuple_type" | "list_type":
            return "This should be a list, in square brackets."
        case "greater_than_equal":
            return f"This should be {error['ctx']['ge']} or more, not {error['input']}."
        case "less_than_equal":
            return f"This should be {error['ctx']['le']:,} or less, not {error['input']}."
        case "string_too_long":
            return f"This is longer than {error['ctx']['max_length']:,} characters."
        case "too_short":
            return f"This needs at least {counted(error['ctx']['min_length'], 'item')}."
        case "too_long":
            return f"This may have at most {counted(error['ctx']['max_length'], 'item')}."
    message = error["msg"].replace("Input should", "This should").replace("a valid ", "a ")
    message = message.replace("a integer", "a whole number")
    message = message.replace("a string", "text, in quotes").replace("a boolean", "true or false")
    given = error["input"]
    if isinstance(given, str):
        choices = re.findall(r"'(\w+)'", error.get("ctx", {}).get("expected", ""))
        return f"{message}, not the text {quoted(given)}.{suggestion(given, choices)}"
    return f"{message}, not {given}." if isinstance(given, int | float) else f"{message}."
