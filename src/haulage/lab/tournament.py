"""Logistico bots against each other, rotating through the seats."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from haulage import catalog
from haulage.core.chance import Chance
from haulage.core.files import Json
from haulage.logistico.deal import deal
from haulage.logistico.game import Game
from haulage.logistico.pack import Pack


@dataclass(frozen=True)
class Outcome:
    """By entrant, not by seat."""

    wins: tuple[Fraction, ...]
    money: tuple[int, ...]
    rounds: int


@dataclass(frozen=True)
class Tournament:
    pack: Pack
    bots: tuple[str, ...]
    seed: int
    records: Path | None = None

    def __post_init__(self) -> None:
        """Refuse now what would fail in every game."""
        for name in self.bots:
            catalog.bot(name)
        deal(self.pack, self.bots, Chance.seeded(self.seed))

    def play(self, number: int) -> Outcome:
        count, chance = len(self.bots), Chance.seeded(self.seed).of(number)
        seats = [(entrant + number) % count for entrant in range(count)]
        entrants = [seats.index(seat) for seat in range(count)]
        names = [f"{self.bots[entrant]} {entrant + 1}" for entrant in entrants]
        game = Game(self.pack, deal(self.pack, names, chance.of("deal")))
        bot_seed = chance.of("bots").number()
        while (seat := game.seat) is not None:
            game.play(catalog.bot(self.bots[entrants[seat]])(game.view(seat), bot_seed))
        if self.records:
            game.save(self.records / f"logistico-{self.seed}-{number:05}.json")
        end = game.view()
        return Outcome(
            wins=tuple(Fraction(seat in end.winners, len(end.winners)) for seat in seats),
            money=tuple(end.players[seat].money for seat in seats),
            rounds=end.round,
        )

    def results(self, outcomes: Iterable[Outcome]) -> Json:
        """A shared win is split, so the shares add up to one."""
        wins, money = [Fraction()] * len(self.bots), [0] * len(self.bots)
        games = rounds = 0
        for outcome in outcomes:
            wins = [total + won for total, won in zip(wins, outcome.wins, strict=True)]
            money = [total + made for total, made in zip(money, outcome.money, strict=True)]
            games, rounds = games + 1, rounds + outcome.rounds
        return {
            "bots": list(self.bots),
            "win_share": [float(total / games) for total in wins],
            "mean_money": [total / games for total in money],
            "mean_rounds": rounds / games,
        }
