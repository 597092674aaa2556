"""What the lab asks of a game: to play one seeded game, and to say what many of them show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from haulage.core.json_files import Json
from haulage.core.schema import Model
from haulage.core.words import some_of
from haulage.lab.dials import settings_words
from haulage.lab.report import Report
from haulage.lab.tally import Key, Row, Tally

Pack = TypeVar("Pack", bound=Model, covariant=True)

MOST_NAMED = 6  # settings in one sentence


class Demand(NamedTuple):
    """What the other commands ask for. A part left out is as in the campaign, or as usual."""

    requests: int | None = None  # in each round
    cards: int | None = None  # in each request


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
    demand: Demand | None = None  # With none, no new request is filed.
    settings: tuple[str, ...] = ()  # changes to make first, as `--set` takes them
    campaign: str = ""  # the name of the record's campaign

    def what_if(self, *settings: str) -> Self:
        return replace(self, settings=(*self.settings, *settings))

    def words_for(self, *settings: str) -> list[str]:
        """Each setting in the game's words, to follow "with"."""
        return settings_words(self.pack, settings, running=self.record is not None)

    @property
    def source(self) -> str:
        """What is played, in a sentence."""
        campaign = f"The campaign “{self.campaign}”" if self.campaign else "The campaign"
        pack = f"pack “{getattr(self.pack, 'name', '')}”"
        played = f"{campaign} as it stood, with the {pack}" if self.record else f"The {pack}"
        if words := self.words_for(*self.settings):
            played += f", {'and ' if self.record else ''}with {some_of(words, MOST_NAMED)}"
        return f"{played}, on seed {self.seed}."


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


@dataclass(frozen=True)
class Rows:
    """A study's rows, as a batch. From a later `first`, they are of games not played before."""

    study: Study
    first: int = 0

    def __call__(self, number: int) -> Row:
        return self.study.play(self.first + number).row
