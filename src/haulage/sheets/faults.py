"""What is wrong in a spreadsheet, and in which cell."""

from dataclasses import dataclass, field
from string import ascii_uppercase

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import counted, quoted

MOST_SHOWN = 1000


@dataclass(frozen=True)
class Place:
    """A place in a sheet. Rows and columns count from 1."""

    sheet: str
    row: int | None = None
    column: int | None = None
    heading: str = ""

    @property
    def letter(self) -> str:
        letters, number = "", self.column or 0
        while number:
            number, last = divmod(number - 1, len(ascii_uppercase))
            letters = ascii_uppercase[last] + letters
        return letters

    def __str__(self) -> str:
        row = f", row {self.row}" if self.row else ""
        column = f", column {self.letter}" if self.column else ""
        heading = f" ({self.heading})" if self.heading else ""
        return f"Sheet {quoted(self.sheet)}{row}{column}{heading}"


@dataclass(frozen=True)
class Remark:
    place: Place
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"

    def written(self) -> Json:
        place = {"sheet": self.place.sheet, "row": self.place.row}
        return place | {
            "column": self.place.letter or None,
            "heading": self.place.heading or None,
            "message": self.text,
        }


class FaultySheet(Refusal):
    """A refusal with every fault at once, so that one round of mending is enough."""

    def __init__(self, faults: list[Remark]) -> None:
        self.faults, self.unshown = faults[:MOST_SHOWN], len(faults[MOST_SHOWN:])
        more = [f"And {counted(self.unshown, 'more fault')}."] if self.unshown else []
        super().__init__("\n".join([*map(str, self.faults), *more]))


@dataclass
class Report:
    """A sheet's faults, which stop its use, and warnings of what was skipped or assumed."""

    faults: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)

    def fault(self, place: Place, text: str) -> None:
        self.faults.append(Remark(place, text))

    def warn(self, place: Place, text: str) -> None:
        self.warnings.append(Remark(place, text))

    def require_no_fault(self) -> None:
        if self.faults:
            raise FaultySheet(sorted(self.faults, key=_reading_order))


def _reading_order(remark: Remark) -> tuple[str, int, int]:
    return remark.place.sheet, remark.place.row or 0, remark.place.column or 0
