"""Quick games played beside each game of a tournament, to see what would have been otherwise."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul

from haulage.bots.logistico.searcher import play_unrefereed
from haulage.bots.logistico.styles import UNREFEREED
from haulage.core.chance import Chance
from haulage.core.refusal import Refusal
from haulage.lab.logistico.scores import leads, wins_by_seat
from haulage.lab.tally import Key, Ratio
from haulage.lab.tournament import Tournament, win_shares
from haulage.logistico.deal import deal
from haulage.logistico.pack import Pack
from haulage.logistico.setup import Setup, opening_state

STAND_IN = "planner"
NOISE = 2  # Logi by which a bot may misjudge a turn, so that one deal gives different games


@dataclass(frozen=True)
class Trials:
    tournament: Tournament

    @cached_property
    def bot(self) -> str:
        """The bot in every seat: the tournament's own, if it has only one and that is quick."""
        first, *others = set(self.tournament.bots)
        return STAND_IN if others or first not in UNREFEREED else first

    @cached_property
    def _rotating(self) -> Pack:
        return self.tournament.pack.with_rules({"rotating_start": True})

    def row(self, number: int) -> dict[Key, float | Ratio]:
        pack, setup = self.tournament.pack, self.tournament.setup(number)
        chance = self.tournament.chance(number).of("trials")
        row = self._replays(setup, chance, number % len(setup.players))
        for players in range(pack.rules.fewest_players, pack.rules.most_players + 1):
            if players != len(setup.players) and (other := _dealt(pack, players, chance)):
                money, rounds = self._play(pack, other, chance)
                row |= wins_by_seat("wins", money) | {("rounds with", players): rounds}
        if not pack.rules.rotating_start:
            money, _ = self._play(self._rotating, setup, chance)
            row |= wins_by_seat("wins when rotating", money)
        return row

    def _replays(self, setup: Setup, chance: Chance, seat: int) -> dict[Key, float | Ratio]:
        """The same deal twice; and the first game again, without one seat's cards."""
        pack = self.tournament.pack
        one, two = (self._play(pack, setup, chance.of(time), NOISE)[0] for time in (1, 2))
        first, second = leads(one), leads(two)
        row: dict[Key, float | Ratio] = {
            "same winner": float(sum(map(mul, win_shares(one), win_shares(two)))),
            "leads repeated": Ratio(
                _dot(first, second), (_dot(first, first) + _dot(second, second)) / 2
            ),
        }
        if cards := len(setup.players[seat].cards):
            players = list(setup.players)
            players[seat] = players[seat].model_copy(update={"cards": ()})
            without = setup.model_copy(update={"players": tuple(players)})
            money, _ = self._play(pack, without, chance.of(1), NOISE)
            row["card worth"] = (one[seat] - money[seat]) / cards
        return row

    def _play(
        self, pack: Pack, setup: Setup, chance: Chance, noise: float = 0
    ) -> tuple[list[int], int]:
        style = UNREFEREED[self.bot]
        styles = [{**style, "noise": max(style["noise"], noise)}] * len(setup.players)
        return play_unrefereed(opening_state(pack, setup), styles, chance.of("bots").number())


def _dealt(pack: Pack, players: int, chance: Chance) -> Setup | None:
    try:
        return deal(pack, [f"Seat {seat + 1}" for seat in range(players)], chance.of(players))
    except Refusal:  # The map has too few cards for so many.
        return None


def _dot(these: Sequence[float], those: Sequence[float]) -> float:
    return float(sum(map(mul, these, those)))
