"""A game of Logistico: its record, and the state that follows from it."""

from collections.abc import Mapping, Sequence
from importlib.resources import files

from haulage.core.chance import Chance
from haulage.core.event import Event, LogEntry
from haulage.core.files import FilePath
from haulage.core.json_files import Json, parse_json_text, read_json, write_json
from haulage.core.packs import PackReader
from haulage.core.record import Record, make_record, opening_record
from haulage.core.refusal import Refusal
from haulage.core.words import known_name
from haulage.logistico.deal import deal
from haulage.logistico.history import PastTurn, past_turn
from haulage.logistico.notation import Move, parse_move
from haulage.logistico.pack import Pack
from haulage.logistico.referee import RULES_REVISION, apply
from haulage.logistico.setup import Setup, opening_state
from haulage.logistico.state import State
from haulage.logistico.view import View, view_of

GAME = "logistico"
MAPS = {"five-isles": "pack.json", "three-sisters": "small.json"}
HOUSE_RULES = "house-rules"  # the first map, with the changes in house-rules.json
BUILT_IN = (*MAPS, HOUSE_RULES)
PACKS = PackReader(Pack, GAME, __package__)
read_pack, load_pack = PACKS.read, PACKS.load


class Game:
    """A game of Logistico, made by `new_game` or `load`."""

    def __init__(self, pack: Pack, setup: Setup, revision: int | None = None) -> None:
        self._setup = setup
        # They share whatever a move leaves alone.
        self._states = [opening_state(pack, setup, revision or RULES_REVISION)]
        self._moves: list[str] = []
        self._log: list[LogEntry] = []
        self._history: tuple[PastTurn, ...] = ()

    @property
    def _state(self) -> State:
        return self._states[-1]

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
        return tuple(self._moves)

    def view(self, seat: int | None = None, *, played: int | None = None) -> View:
        """What a seat knows, or a spectator if there is none: now, or after `played` moves."""
        if played is not None and played not in range(len(self._states)):
            raise Refusal(f"The positions are 0 to {len(self._moves)}; there is no {played!r}.")
        if played is None:
            return view_of(self._state, seat, self._history)
        return view_of(self._states[played], seat, self._history[:played])

    def log(self) -> tuple[LogEntry, ...]:
        return tuple(self._log)

    def play(self, move: Move | str) -> tuple[Event, ...]:
        """Play the turn that is due, or raise a `Refusal` and change nothing."""
        if not isinstance(move, Move | str):
            raise Refusal(f"A move is text or a bot's answer, not {type(move).__name__}.")
        # Through the notation, so that only what a record can say is ever played.
        parsed, round = parse_move(str(move)), self.round
        state, events = apply(self._state, parsed)
        self._history += (past_turn(self._state, parsed, state),)
        self._states.append(state)
        self._log.append(LogEntry(len(self._moves), round, events))
        self._moves.append(str(parsed))
        return events

    def record(self) -> Json:
        state = self._state
        return make_record(GAME, state.rules_revision, state.pack, self._setup, self._moves)

    def save(self, path: FilePath) -> None:
        write_json(path, self.record())

    def _repr_svg_(self) -> str:
        return self.view()._repr_svg_()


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
