"""A Talathen table without sockets, played by names."""

from haulage.table.play.games import host_game
from haulage.table.play.table import Table, create_table
from haulage.table.play.talathen.actions import set_auto_advance
from haulage.table.play.talathen.undo import go_back
from haulage.table.storage.viewer import Role, Viewer


class Seated:
    def __init__(self, store, game, seed=7):
        seats = {name: Viewer(Role.SEAT, seat) for seat, name in enumerate(game.names)}
        self.viewers = {"GM": Viewer(Role.HOST), "watch": Viewer(Role.WATCH), **seats}
        hosted = host_game(game.record(), seed, {})
        self.store, self.first = store, len(game.moves)
        self.table = Table(store, create_table(store, hosted, seed, [*self.viewers.values()]))

    def restart(self):
        self.table = Table(self.store, self.table.number)

    def give(self, who, text, **more):
        return self.table.play(self.viewers[who].token, text, self.state.version, **more)

    def lapse(self, who):
        with self.table.changing() as state:
            phrase = state.hosted.lapse(self.viewers[who].seat, state.play)
            state.play_standing_moves()
        return phrase

    def auto_advance(self, on=True):
        with self.table.changing() as state:
            set_auto_advance(state, self.viewers["GM"], on)

    def undo(self, steps=1):
        with self.table.changing() as state:
            go_back(state, self.viewers["GM"], state.version, state.played - steps, anew=False)

    @property
    def state(self):
        with self.table.reading() as state:
            return state

    @property
    def view(self):
        return self.state.hosted.game.view()

    @property
    def at(self):
        return self.view.round, self.view.phase

    @property
    def awaited(self):
        return [self.state.names[seat] for seat in self.state.awaited]

    @property
    def moves(self):
        """Those made at this table, without their rolls and deals."""
        return [move.partition(" = ")[0] for move in self.state.hosted.game.moves[self.first :]]

    @property
    def notices(self):
        return [notice.text for notice in self.state.hosted.notices]
