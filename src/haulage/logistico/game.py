"""A game of Logistico: its record, and the state that follows from it."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Self

from haulage.core.chance import Chance
from haulage.core.event import Event, LogEntry
from haulage.core.files import FilePath
from haulage.core.json_files import Json, parse_json_text, read_json, write_json
from haulage.core.packs import PackReader
from haulage.core.record import Record, make_record, opening_record
from haulage.core.refusal import Refusal
from haulage.core.words import known_name
from haulage.logistico.cached_notation import read_move
from haulage.logistico.deal import deal
from haulage.logistico.history import History, past_turn, spent_cards
from haulage.logistico.notation import Move
from haulage.logistico.pack import Pack
from haulage.logistico.referee import RULES_REVISION, apply
from haulage.logistico.setup import Setup, opening_state
from haulage.logistico.state import State, with_hands
from haulage.logistico.view import View, view_of

GAME = "logistico"
MAPS = {"five-isles": "pack.json", "three-sisters": "small.json"}
HOUSE_RULES = "house-rules"  # the first map, with the changes in house-rules.json
BUILT_IN = (*MAPS, HOUSE_RULES)
PACKS = PackReader(Pack, GAME, __package__)
read_pack, load_pack = PACKS.read, PACKS.load


class Game:
    """A game of Logistico, made by `new_game`, `load` or a view's `sample`."""

    def __init__(self, pack: Pack, setup: Setup, revision: int | None = None) -> None:
        # A move replaces these and never changes them, so copies of the game can share them.
        self._setup = setup
        self._state = opening_state(pack, setup, revision or RULES_REVISION)
        self._dealt = self._state.hands
        self._history: History = ()
        self._moves: tuple[str, ...] = ()
        self._log: tuple[LogEntry, ...] = ()

    @property
    def round(self) -> int:
        return self._state.round

    @property
    def over(self) -> bool:
        return self._state.over

    @property
    def seat(self) -> int | None:
        """Whose turn is due, from 0; None once the game is over."""
        return self._state.due.seat if self._state.due else None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self._state.players)

    @property
    def moves(self) -> tuple[str, ...]:
        return self._moves

    def view(self, seat: int | None = None, *, played: int | None = None) -> View:
        """What a seat knows, or a spectator if there is none: now, or after `played` moves."""
        if played is None:
            return view_of(self._state, seat, self._history)
        if played not in range(len(self._moves) + 1):
            raise Refusal(f"The positions are 0 to {len(self._moves)}; there is no {played!r}.")
        return view_of(self._state_after(played), seat, self._history[:played])

    def log(self) -> tuple[LogEntry, ...]:
        return self._log

    def play(self, move: Move | str) -> tuple[Event, ...]:
        """Play the turn that is due, or raise a `Refusal` and change nothing."""
        if not isinstance(move, Move | str):
            raise Refusal(f"A move is text or a bot's answer, not {type(move).__name__}.")
        # Through the notation, so that only what a record can say is ever played.
        (parsed, notation), before = read_move(str(move)), self._state
        after, events = apply(before, parsed)
        assert before.due
        seat = before.due.seat
        turn = past_turn(before, after, parsed, notation, before.hands[seat], after.hands[seat])
        self._state = after
        self._history += (turn,)
        self._log += (LogEntry(len(self._moves), before.round, events),)
        self._moves += (notation,)
        return events

    def copy(self) -> Self:
        """The same game, which shares nothing that can change."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()  # With a copy of the pack, the bots would have to learn its map anew.

    def record(self) -> Json:
        state = self._state
        return make_record(GAME, state.rules_revision, state.pack, self._setup, self._moves)

    def save(self, path: FilePath) -> None:
        write_json(path, self.record())

    def _state_after(self, played: int) -> State:
        if played == len(self._history):
            return self._state
        spent = spent_cards(self._history[:played], len(self._dealt))
        hands = tuple(
            tuple(card for card in dealt if card not in used)
            for dealt, used in zip(self._dealt, spent, strict=True)
        )
        return with_hands(self._history[played].before, hands)

    def _repr_svg_(self) -> str:
        return self.view()._repr_svg_()


def state_of(game: Game) -> State:
    """The position with every seat's cards, for playing a game out. Never change it."""
    return game._state


def new_game(
    names: Sequence[str],
    seed: int | None = None,
    *,
    pack: FilePath | None = None,
    rules: Mapping[str, object] | None = None,
) -> Game:
    """Deal a game, on the built-in map unless `pack` names a file. `rules` overrides its rules."""
    if isinstance(names, str):
        raise Refusal('Give the names as a list, such as ["Ann", "Bo"].')
    chosen = load_pack(pack).with_rules(dict(rules)) if rules else load_pack(pack)
    return dealt(chosen, names, seed)


def dealt(pack: Pack, names: Sequence[str], seed: int | None = None) -> Game:
    return Game(pack, deal(pack, names, Chance.seeded(seed)))


def built_in_map(key: str) -> Pack:
    if known_name(key, BUILT_IN, "map") == HOUSE_RULES:
        changes = parse_json_text((files(__package__) / f"{key}.json").read_text("utf-8"))
        return load_pack().with_rules(changes.pop("rules")).model_copy(update=changes)
    return PACKS.built_in(MAPS[key])


def load(path: FilePath) -> Game:
    """Open a saved game, refereeing it from its start."""
    return from_record(read_json(path))


def from_record(data: Json) -> Game:
    with opening_record():
        record = Record.of(GAME, RULES_REVISION, data)
        pack, setup = Pack.read(record.pack, "pack"), Setup.read(record.setup, "setup")
        game = Game(pack, setup, record.rules_revision)
    record.replay(game.play)
    return game
