"""Logistico bots against each other, rotating through the seats."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from haulage import catalog
from haulage.bots.logistico.styles import UNREFEREED
from haulage.bots.logistico.thinker import play_unrefereed
from haulage.core.chance import Chance
from haulage.core.files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.lab.intervals import wilson_interval
from haulage.logistico.deal import deal
from haulage.logistico.game import Game
from haulage.logistico.pack import Pack
from haulage.logistico.setup import opening_state


@dataclass(frozen=True)
class Outcome:
    """By entrant, not by seat."""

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
    records: Path | None = None

    def __post_init__(self) -> None:
        """Refuse now what would fail in every game."""
        for name in self.bots:
            catalog.any_bot(name)
        deal(self.pack, self._names(range(len(self.bots))), Chance.seeded(self.seed))

    def play(self, number: int) -> Outcome:
        count, chance = len(self.bots), Chance.seeded(self.seed).of(number)
        seats = [(entrant + number) % count for entrant in range(count)]
        entrants = [seats.index(seat) for seat in range(count)]
        seated = [self.bots[entrant] for entrant in entrants]
        setup = deal(self.pack, self._names(entrants), chance.of("deal"))
        bot_seed = chance.of("bots").number()
        if not self.records and all(name in UNREFEREED for name in seated):
            styles = [UNREFEREED[name] for name in seated]
            money, rounds = play_unrefereed(opening_state(self.pack, setup), styles, bot_seed)
        else:
            game = Game(self.pack, setup)
            while (seat := game.seat) is not None:
                _play_turn(game, seated[seat], bot_seed)
            if self.records:
                game.save(self.records / f"logistico-{self.seed}-{number:05}.json")
            money, rounds = [player.money for player in game.view().players], game.round
        most = max(money)
        return Outcome(
            wins=tuple(Fraction(money[seat] == most, money.count(most)) for seat in seats),
            money=tuple(money[seat] for seat in seats),
            rounds=rounds,
        )

    def results(self, outcomes: Iterable[Outcome]) -> Json:
        """A shared win is split, so the shares add up to one."""
        wins, money = [Fraction()] * len(self.bots), [0] * len(self.bots)
        games = rounds = longest = 0
        for outcome in outcomes:
            wins = [total + won for total, won in zip(wins, outcome.wins, strict=True)]
            money = [total + made for total, made in zip(money, outcome.money, strict=True)]
            games, rounds = games + 1, rounds + outcome.rounds
            longest += outcome.rounds == len(self.pack.rules.income)
        shares = [float(total / games) for total in wins]
        return {
            "bots": list(self.bots),
            "win_share": shares,
            "win_interval": [list(wilson_interval(share, games)) for share in shares],
            "mean_money": [total / games for total in money],
            "mean_rounds": rounds / games,
            "last_row_share": longest / games,
        }

    def _names(self, entrants: Iterable[int]) -> list[str]:
        labels = [name if name in catalog.BOTS else "own bot" for name in self.bots]
        return [f"{labels[entrant]} {entrant + 1}" for entrant in entrants]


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
