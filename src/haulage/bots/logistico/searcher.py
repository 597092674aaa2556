"""The kernel at work on one seat's view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from threading import get_ident
from typing import NamedTuple

from haulage.bots.logistico import styles
from haulage.bots.logistico.encoding import COLOURS, VEHICLES, encoding_of
from haulage.bots.logistico.kernel.layout import NONE, ROUNDS, Lineup, Node, Position, Search, Style
from haulage.bots.logistico.preview import preview
from haulage.bots.logistico.styles import Settings
from haulage.bots.logistico.warmup import load_kernel
from haulage.bots.logistico.weights import fitted_weights
from haulage.logistico.notation import Move
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.state import State
from haulage.logistico.view import View, own_turn


class Candidate(NamedTuple):
    move: Move
    profit: int
    worth: float  # the profit and the prospects, by the valuation alone
    after: Position  # before the turn is passed on


class Plan(NamedTuple):
    """A delivery that the valuation counts on."""

    vehicle: Vehicle
    colour: Colour
    source: str | None  # None if the good is aboard
    target: str


class Guess(NamedTuple):
    """What a seat cannot know: its rivals' cards, and their noise."""

    hands: dict[int, list[int]]
    lineup: Lineup


class Playout(NamedTuple):
    standings: list[float]  # by seat: money and prospects
    over: bool


class Searcher:
    """The search of one turn. Use it in one thread at a time."""

    def __init__(self, view: View, seed: int) -> None:
        self._view, self._seed, self._turn = view, seed, own_turn(view)
        self._encoding = encoding_of(view.pack)
        self._position = self._encoding.position(view, {self._turn.seat: view.cards})
        self._board, self._weights = self._encoding.board, fitted_weights()
        self._kernel, self._search = load_kernel(), Search.new()
        self.seat = self._turn.seat

    def best_move(self, settings: Settings) -> Move:
        return self._move(self._choose(settings))

    def candidates(self, settings: Settings, most: int, alike: int) -> list[Candidate]:
        """The best turns first. At most `alike` of them differ only in where they end."""
        self._choose(settings)
        endings = self._search.endings[: self._search.ending_count]
        errands = self._search.nodes["key"][endings["node"]]
        chosen, seen = list[Candidate](), Counter[tuple[int, bool]]()
        for index in (-endings["worth"]).argsort(kind="stable"):
            kind = errands[index], endings["stop"][index] == NONE
            seen[kind] += 1
            if seen[kind] <= alike and len(chosen) < most:
                after, ending = self._position.duplicate(), endings[index]
                self._kernel.end_turn(after, self._search, index)
                chosen.append(Candidate(self._move(index), int(ending.profit), ending.worth, after))
        return chosen

    def after(self, move: Move) -> Position:
        """Any legal move's position, as a candidate holds it."""
        view = preview(self._view, move)
        return self._encoding.position(view, {self.seat: view.cards})

    def plans(self, after: Position) -> Iterator[Plan]:
        """What the valuation has in mind after one of the `candidates`."""
        self._kernel.prospects(self._board, after, self._weights, self._search)
        features, places = self._search.features, self._encoding.places
        for booking in features.bookings[: features.booking_count]:
            source = None if booking.source == NONE else places[booking.source]
            colour = COLOURS[after.demands[booking.target]]
            yield Plan(VEHICLES[booking.holder], colour, source, places[booking.target])

    def guess(self, number: int) -> Guess:
        """A guess at the unknown, fixed by its number so that candidates meet the same luck."""
        chance, view = Random(f"{self._seed} {number}"), self._view
        unseen = [area for area, _ in view.pack.map.cards if area not in view.cards]
        deck = [self._encoding.numbers[area] for area in chance.sample(unseen, len(unseen))]
        hands = {}
        for seat, player in enumerate(view.players):
            if seat != self.seat:
                hands[seat], deck = deck[: player.card_count], deck[player.card_count :]
        style = _style(styles.PLAYOUT, chance.getrandbits(63))
        return Guess(hands, Lineup.new(styles=style))

    def play_out(self, after: Position, guess: Guess) -> Playout:
        """Let planners play on to the end of the next round."""
        board, weights, search = self._board, self._weights, self._search
        position, lineup = after.duplicate(), guess.lineup
        for seat, hand in guess.hands.items():
            position.cards[seat, hand] = 1
        self._kernel.pass_on(board, position)
        self._kernel.play_on(board, position, lineup, weights, search, self._view.round + 1)
        standings = [self._standing(position, seat) for seat in range(len(self._view.players))]
        return Playout(standings, bool(position.over))

    def _standing(self, position: Position, seat: int) -> float:
        money, seats = float(position.money[seat]), len(self._view.players)
        if position.over:
            return money
        self._kernel.survey_seat(self._board, position, _PLANNER, self._search, seat)
        lead: float = self._kernel.prospects(self._board, position, self._weights, self._search)
        # That is over the average rival. To compare seats, it must be over the average seat.
        return money + lead * (seats - 1) / seats

    def _choose(self, settings: Settings) -> int:
        style = _style(settings, self._seed)
        best: int = self._kernel.choose(
            self._board, self._position, style, self._weights, self._search
        )
        return best

    def _move(self, index: int) -> Move:
        nodes, ending = self._search.nodes, self._search.endings[index]
        path: list[Node] = [nodes[ending.node]]
        while path[0].parent != NONE:
            path.insert(0, nodes[path[0].parent])
        return self._encoding.move(self._turn.board, self._turn.vehicle, path, ending.stop)


def play_unrefereed(state: State, seats: Sequence[Settings], seed: int) -> tuple[list[int], int]:
    """The money and the round at the end of a game that never leaves the kernel."""
    encoding, lineup = encoding_of(state.pack), Lineup.new()
    position = encoding.position(state, dict(enumerate(state.hands)))
    for seat, settings in enumerate(seats):
        lineup.styles[seat] = _style(settings, seed)
    load_kernel().play_on(
        encoding.board, position, lineup, fitted_weights(), _scratch(get_ident()), ROUNDS
    )
    return position.money[: len(seats)].tolist(), int(position.this_round)


@lru_cache(maxsize=1)
def _scratch(thread: int) -> Search:
    """A search's memory, kept from game to game: fresh memory would take a tenth of the time."""
    return Search.new()


def _style(settings: Settings, seed: int) -> Style:
    return Style.new(**settings, seed=seed % 2**63)


_PLANNER = _style(styles.PLANNER, 0)
