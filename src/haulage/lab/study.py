"""What the lab asks of a game: to play one seeded game, and to say what many of them show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from haulage.core.json_files import Json
from haulage.core.schema import Model
from haulage.lab.report import Report
from haulage.lab.tally import Key, Row, Tally

Pack = TypeVar("Pack", bound=Model, covariant=True)


@dataclass(frozen=True)
class Brief(Generic[Pack]):
    """What to play. A study is made from this alone, and refuses what would fail in every game."""

    pack: Pack
    seed: int = 0
    bots: tuple[str, ...] = ()  # or policies; none means the game's usual ones
    rounds: int | None = None  # the last round of a campaign
    record: Json | None = None  # a campaign to play on from, whose present pack is `pack`
    thorough: bool = True  # Otherwise a study may leave out what is slow and only a page shows.
    early: float = 1  # how many times as much a campaign's first supply counts as its last


class Played(NamedTuple):
    row: Row
    record: Callable[[], Json]  # called only if the game is to be kept


class Measure(NamedTuple):
    """A plain number in every row, which a sweep compares between packs."""

    key: Key
    label: str  # as it stands in a sentence: "the final treasury"
    share: bool = False  # to be written as a percentage


class Study(Protocol):
    """A way to play and report on games. It is pickled, and sent once to each process."""

    @property
    def compared(self) -> Sequence[Measure]:
        """What a sweep compares, the chief measure first. Each widens the others' intervals."""

    def play(self, number: int, /) -> Played:
        """Play a game. Its number and seed fix its luck, on another pack too."""

    def results(self, tally: Tally, /) -> Json:
        """The main figures, for programs."""

    def report(self, tally: Tally, /) -> Report:
        """The report on however many games were finished, from one up."""
