"""Steps and moves, and the one notation that logs, records and typing share."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from haulage.core.refusal import Refusal
from haulage.core.words import listed, quoted
from haulage.logistico.pieces import Colour, Vehicle

MOST_STEPS = 100
Word = TypeVar("Word", bound=StrEnum)


@dataclass(frozen=True, slots=True)
class Go:
    place: str

    def __str__(self) -> str:
        return f"move {self.place}"


@dataclass(frozen=True, slots=True)
class Load:
    colour: Colour
    area: str | None = None

    def __str__(self) -> str:
        return f"load {self.colour} {self.area or ''}".rstrip()


@dataclass(frozen=True, slots=True)
class Unload:
    colour: Colour
    area: str | None = None

    def __str__(self) -> str:
        return f"unload {self.colour} {self.area or ''}".rstrip()


@dataclass(frozen=True, slots=True)
class Give:
    colour: Colour
    vehicle: Vehicle

    def __str__(self) -> str:
        return f"give {self.colour} {self.vehicle}"


@dataclass(frozen=True, slots=True)
class Take:
    colour: Colour
    vehicle: Vehicle

    def __str__(self) -> str:
        return f"take {self.colour} {self.vehicle}"


@dataclass(frozen=True, slots=True)
class Show:
    area: str

    def __str__(self) -> str:
        return f"show {self.area}"


@dataclass(frozen=True, slots=True)
class Sell:
    def __str__(self) -> str:
        return "sell"


@dataclass(frozen=True, slots=True)
class Rest:
    def __str__(self) -> str:
        return "rest"


Step = Go | Load | Unload | Give | Take | Show | Sell | Rest


@dataclass(frozen=True, slots=True)
class Move:
    """One vehicle's whole turn. `str(move)` is its notation."""

    steps: tuple[Step, ...]

    def __str__(self) -> str:
        return ", ".join(map(str, self.steps))


FORMS = {
    "move": "move PLACE",
    "load": "load COLOUR [AREA]",
    "unload": "unload COLOUR [AREA]",
    "give": "give COLOUR VEHICLE",
    "take": "take COLOUR VEHICLE",
    "show": "show AREA",
    "sell": "sell",
    "rest": "rest",
}


def parse_move(text: str) -> Move:
    if not text.strip():
        return Move(())
    parts = text.split(",", MOST_STEPS)
    require_step_count(len(parts))
    return Move(tuple(_parse_step(part, number) for number, part in enumerate(parts, 1)))


def require_step_count(count: int) -> None:
    if count > MOST_STEPS:
        raise Refusal(f"A turn has at most {MOST_STEPS} steps.")


def _parse_step(text: str, number: int) -> Step:
    words = text.lower().split(maxsplit=3)
    match words:
        case ["move", place]:
            return Go(place)
        case ["load" | "unload" as verb, colour, *area] if len(area) <= 1:
            return (Load if verb == "load" else Unload)(_word(Colour, colour), *area)
        case ["give" | "take" as verb, colour, vehicle]:
            return (Give if verb == "give" else Take)(
                _word(Colour, colour), _word(Vehicle, vehicle)
            )
        case ["show", place]:
            return Show(place)
        case ["sell"]:
            return Sell()
        case ["rest"]:
            return Rest()
        case []:
            raise Refusal(f"Step {number} is empty: there is a comma too many.")
    form = FORMS.get(words[0])
    advice = f'Write it as "{form}"' if form else f"A step starts with {listed(FORMS, 'or')}"
    raise Refusal(f"Step {number}, {quoted(text.strip())}, is not understood. {advice}.")


def _word(kind: type[Word], typed: str) -> Word:
    try:
        return kind(typed)
    except ValueError:
        noun = kind.__name__.lower()
        raise Refusal(f"{quoted(typed)} is not a {noun}: use {listed(kind, 'or')}.") from None
