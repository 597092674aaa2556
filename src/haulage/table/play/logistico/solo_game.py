"""A game of one person against bots of one level."""

from typing import NamedTuple

from haulage.logistico.game import Game, dealt
from haulage.logistico.pack import Pack
from haulage.table.storage.viewer import Role, Viewer

NAMES = ("Ann", "Bo", "Cleo", "Dev", "Edda")


class SoloGame(NamedTuple):
    pack: Pack
    players: int
    seat: int  # the person's
    rival: str
    seed: int  # of the deal, and of its table

    @property
    def seats(self) -> list[Viewer]:
        bots = (None if seat == self.seat else self.rival for seat in range(self.players))
        return [Viewer(Role.SEAT, bot=bot) for bot in bots]

    def deal(self, name: str = NAMES[0]) -> Game:
        """The game at its start. The names change nothing else."""
        names = [each for each in (*NAMES[1:], NAMES[0]) if each.casefold() != name.casefold()]
        names.insert(self.seat, name)
        return dealt(self.pack, names[: self.players], self.seed)
