"""Logistico bots against each other, rotating through the seats."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from haulage import catalog
from haulage.bots.logistico.searcher import play_unrefereed
from haulage.bots.logistico.styles import UNREFEREED
from haulage.core.chance import Chance
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.lab.tally import Key, Tally
from haulage.logistico.deal import deal
from haulage.logistico.game import Game
from haulage.logistico.pack import Pack
from haulage.logistico.setup import Setup, opening_state


@dataclass(frozen=True)
class Outcome:
    """One game's result, by entrant and not by seat."""

    wins: tuple[Fraction, ...]
    money: tuple[int, ...]
    rounds: int


class BotFailure(Refusal):
    """A bot raised an error, or made an illegal move."""

    record: Json  # the game up to that turn


@dataclass(frozen=True)
class Tournament:
    pack: Pack
    bots: tuple[str, ...]  # each a level, or a user's `FILE.py:FUNCTION`
    seed: int

    def __post_init__(self) -> None:
        """Refuse now what would fail in every game."""
        for name in self.bots:
            catalog.any_bot(name)
        self.setup(0)

    @property
    def needs_referee(self) -> bool:
        """Whether some bot cannot play a whole game inside the kernel, which is far quicker."""
        return not all(name in UNREFEREED for name in self.bots)

    def setup(self, number: int) -> Setup:
        return deal(self.pack, self._names(self._entrants(number)), self.chance(number).of("deal"))

    def chance(self, number: int) -> Chance:
        return Chance.seeded(self.seed).of(number)

    def play(self, number: int) -> Outcome:
        setup = self.setup(number)
        if self.needs_referee:
            return self.outcome(number, *ending(self.refereed(number, setup)))
        return self.outcome(number, *self.unrefereed(number, setup))

    def refereed(self, number: int, setup: Setup) -> Game:
        game, entrants = Game(self.pack, setup), self._entrants(number)
        bot_seed = self.chance(number).of("bots").number()
        while (seat := game.seat) is not None:
            _play_turn(game, self.bots[entrants[seat]], bot_seed)
        return game

    def unrefereed(self, number: int, setup: Setup) -> tuple[list[int], int]:
        """The `ending` of the very same game."""
        styles = [UNREFEREED[self.bots[entrant]] for entrant in self._entrants(number)]
        bot_seed = self.chance(number).of("bots").number()
        return play_unrefereed(opening_state(self.pack, setup), styles, bot_seed)

    def outcome(self, number: int, money: Sequence[int], rounds: int) -> Outcome:
        entrants, wins = self._entrants(number), win_shares(money)
        seats = [entrants.index(entrant) for entrant in range(len(entrants))]
        return Outcome(tuple(wins[s] for s in seats), tuple(money[s] for s in seats), rounds)

    def row(self, outcome: Outcome) -> dict[Key, float]:
        row: dict[Key, float] = {
            "rounds": outcome.rounds,
            "last income row": outcome.rounds == len(self.pack.rules.income),
        }
        for entrant, (won, money) in enumerate(zip(outcome.wins, outcome.money, strict=True), 1):
            row |= {("bot wins", entrant): float(won), ("bot money", entrant): money}
        return row

    def results(self, outcomes: Iterable[Outcome]) -> Json:
        return self.standings(Tally(map(self.row, outcomes)))

    def standings(self, tally: Tally) -> Json:
        entrants = range(1, len(self.bots) + 1)
        shares = [tally.share(("bot wins", entrant)) for entrant in entrants]
        return {
            "bots": list(self.bots),
            "win_share": [share.value for share in shares],
            "win_interval": [[share.low, share.high] for share in shares],
            "mean_money": [tally.mean(("bot money", entrant)).value for entrant in entrants],
            "mean_rounds": tally.mean("rounds").value,
            "last_row_share": tally.mean("last income row").value,
        }

    def _entrants(self, number: int) -> list[int]:
        """The entrant in each seat."""
        return [(seat - number) % len(self.bots) for seat in range(len(self.bots))]

    def _names(self, entrants: Iterable[int]) -> list[str]:
        labels = [name if name in catalog.BOTS else "own bot" for name in self.bots]
        return [f"{labels[entrant]} {entrant + 1}" for entrant in entrants]


def ending(game: Game) -> tuple[list[int], int]:
    """Each seat's money, and the last round."""
    return [player.money for player in game.view().players], game.round


def win_shares(money: Sequence[int]) -> list[Fraction]:
    """Each seat's share of the win. They add up to one."""
    most = max(money)
    return [Fraction(own == most, money.count(most)) for own in money]


def _play_turn(game: Game, name: str, seed: int) -> None:
    bot, view = catalog.any_bot(name), game.view(game.seat)
    if name in catalog.BOTS:
        game.play(bot(view, seed))
        return
    trouble = "failed"
    try:
        move = bot(view, seed)
        trouble = f"moved illegally with {quoted(str(move))}"
        game.play(move)
    except Refusal as refusal:
        failure = BotFailure(f"In round {game.round}, {name} {trouble}. {refusal}")
        failure.record = game.record()
        raise failure from refusal
