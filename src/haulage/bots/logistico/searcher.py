"""The kernel at work on one seat's view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from random import Random
from threading import get_ident
from typing import NamedTuple

from haulage.bots.logistico import styles
from haulage.bots.logistico.encoding import COLOURS, VEHICLES, encoding_of
from haulage.bots.logistico.kernel.layout import (
    NONE,
    ROUNDS,
    Guess,
    Lineup,
    Node,
    Playout,
    Position,
    Search,
)
from haulage.bots.logistico.preview import preview
from haulage.bots.logistico.rivals import MANNERS, Beliefs
from haulage.bots.logistico.styles import Settings, style_of
from haulage.bots.logistico.warmup import load_kernel
from haulage.bots.logistico.weights import fitted_weights
from haulage.logistico.hidden_cards import HiddenCards
from haulage.logistico.jobs import Job
from haulage.logistico.notation import Move
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.state import State
from haulage.logistico.view import View, own_turn


class Choice(NamedTuple):
    """A turn that the search has found."""

    move: Move
    profit: int
    worth: float  # the profit and the prospects, by the valuation alone
    after: Position  # before the turn is passed on


class Delivery(NamedTuple):
    """A rival's delivery in a playout."""

    seat: int
    vehicle: Vehicle
    colour: Colour
    source: str | None  # None if the good was not loaded in that turn
    target: str


class Outcome(NamedTuple):
    """What came of one playout."""

    standings: list[float]  # by seat: money and prospects
    over: bool
    storage: int  # that the seat paid at the end of this round
    deliveries: list[Delivery]  # until the same vehicle moves again


class Searcher:
    """The search of one turn. Use it in one thread at a time."""

    def __init__(self, view: View, seed: int) -> None:
        self._view, self._seed, self._turn = view, seed, own_turn(view)
        self._encoding = encoding_of(view.pack)
        self._position = self._encoding.position(view, {self._turn.seat: view.cards})
        self._board, self._weights = self._encoding.board, fitted_weights()
        self._kernel, self._search = load_kernel(), Search.new()
        self._guesses: dict[int, Guess] = {}
        self._beliefs: Beliefs = {}
        self.seat = self._turn.seat

    def best_move(self, settings: Settings) -> Move:
        return self._move(self._choose(settings))

    def choices(self, settings: Settings, most: int, alike: int) -> list[Choice]:
        """The best turns first. At most `alike` of them differ only in where they end."""
        self._choose(settings)
        endings = self._search.endings[: self._search.ending_count]
        kinds, chosen, seen = endings["kind"].tolist(), list[Choice](), Counter[int]()
        for index in (-endings["worth"]).argsort(kind="stable").tolist():
            seen[kinds[index]] += 1
            if seen[kinds[index]] <= alike and len(chosen) < most:
                after, ending = self._position.duplicate(), endings[index]
                self._kernel.end_turn(after, self._search, index)
                chosen.append(Choice(self._move(index), int(ending.profit), ending.worth, after))
        return chosen

    def after(self, move: Move | None) -> Position:
        """Any legal move's position, as a choice holds it. With None, the vehicle stands still."""
        view = preview(self._view, move) if move else self._view
        return self._encoding.position(view, {self.seat: view.cards})

    def plans(self, after: Position) -> Iterator[Job]:
        """What the valuation has in mind after a turn."""
        if not self._search.survey.plans:
            self._choose(styles.PLANNER)
        self._kernel.prospects(self._board, after, self._weights, self._search)
        features, places = self._search.features, self._encoding.places
        for booking in features.bookings[: features.booking_count]:
            source = None if booking.source == NONE else places[booking.source]
            colour = COLOURS[after.demands[booking.target]]
            yield Job(VEHICLES[booking.holder], colour, source, places[booking.target])

    def believe(self, beliefs: Beliefs) -> None:
        """Say how the rivals play in the playouts. Until then, they all play well."""
        self._beliefs, self._guesses = beliefs, {}

    def play_out(self, after: Position, guess: int) -> Outcome:
        """Play on to the end of the next round. The same number of guess brings the same luck."""
        playout, places = self._playout, self._encoding.places
        self._kernel.play_out(self._board, after, self._guess(guess), self._weights, playout)
        noted = playout.deliveries[: playout.delivery_count].tolist()
        deliveries = [
            Delivery(
                seat,
                VEHICLES[vehicle],
                COLOURS[colour],
                None if source == NONE else places[source],
                places[target],
            )
            for seat, vehicle, colour, source, target in noted
        ]
        standings = playout.standings[: len(self._view.players)].tolist()
        return Outcome(standings, bool(playout.position.over), int(playout.storage), deliveries)

    def verdict(self, after: Position, guess: int, turns: int) -> float:
        """The final lead over the average rival, as it looks some of the seat's turns later."""
        lead: float = self._kernel.verdict(
            self._board, after, self._guess(guess), self._weights, self._playout, turns
        )
        return lead

    @cached_property
    def _playout(self) -> Playout:
        return Playout.new()

    @cached_property
    def _hidden(self) -> HiddenCards:
        return HiddenCards(self._view)

    def _guess(self, number: int) -> Guess:
        if number not in self._guesses:
            self._guesses[number] = self._new_guess(number)
        return self._guesses[number]

    def _new_guess(self, number: int) -> Guess:
        chance, guess = Random(f"{self._seed} {number}"), Guess.new()
        for seat, hand in enumerate(self._hidden.draw(chance)):
            if seat != self.seat:
                guess.cards[seat, [self._encoding.numbers[card] for card in hand]] = 1
        guess.lineup.styles[:] = style_of(styles.PLAYOUT, chance.getrandbits(63))
        for seat, odds in self._beliefs.items():
            [manner] = chance.choices(MANNERS, odds)
            guess.lineup.styles[seat] = style_of(manner.settings, chance.getrandbits(63))
        return guess

    def _choose(self, settings: Settings) -> int:
        style = style_of(settings, self._seed)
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
        lineup.styles[seat] = style_of(settings, seed)
    load_kernel().play_on(
        encoding.board, position, lineup, fitted_weights(), _scratch(get_ident()), ROUNDS
    )
    return position.money[: len(seats)].tolist(), int(position.this_round)


@lru_cache(maxsize=1)
def _scratch(thread: int) -> Search:
    """A search's memory, kept from game to game: fresh memory would take a tenth of the time."""
    return Search.new()
