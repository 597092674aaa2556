"""A Talathen campaign: its record, and the state that follows from it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy

from haulage.core.chance import Chance
from haulage.core.event import Event, LogEntry
from haulage.core.files import FilePath
from haulage.core.json_files import Json, read_json, write_json
from haulage.core.packs import PackReader
from haulage.core.record import Record, make_record, opening_record
from haulage.core.refusal import Refusal
from haulage.talathen.changes.arithmetic import Bent
from haulage.talathen.changes.lasting import bent
from haulage.talathen.changes.readings import readings
from haulage.talathen.choices import CHOICES, Names
from haulage.talathen.completion import complete
from haulage.talathen.history import Step
from haulage.talathen.keys import GM, find, key_of
from haulage.talathen.moments import Moment, moments_of
from haulage.talathen.notation import parse_order, write_order
from haulage.talathen.opening import opening_state
from haulage.talathen.orders import Order
from haulage.talathen.pack import Pack
from haulage.talathen.prompting import parse_in_sight
from haulage.talathen.referee import RULES_REVISION, apply
from haulage.talathen.rules import Rulings
from haulage.talathen.setup import Setup
from haulage.talathen.sight import cards_in_sight, cards_shown, options_in_sight
from haulage.talathen.state import Phase
from haulage.talathen.undone import Undone
from haulage.talathen.view import Cards, View
from haulage.talathen.viewing import card_faces, view_of

GAME = "talathen"
PACKS = PackReader(Pack, GAME, __package__)
STEPS_KEPT = 12


class Campaign:
    """A campaign, made by `new_campaign` or `load`. Whoever holds one is the GM."""

    def __init__(
        self, pack: Pack, setup: Setup, seed: int | None, revision: int | None = None
    ) -> None:
        self._pack, self._setup = pack, setup
        self._chance = Chance.seeded(seed)
        self.opening = self._state = opening_state(pack, setup, revision or RULES_REVISION)
        self.attempts: Mapping[str, int] = {}  # see `complete`
        self.undone = Undone()
        self._moves: list[str] = []
        self._log: list[LogEntry] = []
        self._public_log: list[LogEntry] = []  # A table asks for it after every move.
        self._latest: tuple[Step, ...] = ()

    @property
    def round(self) -> int:
        return self._state.round

    @property
    def draw_round(self) -> int:
        """The number that this round would have if no round had been renumbered."""
        return self._state.draw_round

    @property
    def phase(self) -> Phase:
        return self._state.phase

    @property
    def rulings(self) -> Rulings:
        return self._state.base_pack.rulings

    @property
    def pack(self) -> Pack:
        """The pack as the GM has written it, without the changes of assets and talents."""
        return self._state.base_pack

    @property
    def edition(self) -> int:
        return self._state.edition

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self._state.players.values())

    @property
    def seats(self) -> tuple[str | None, ...]:
        """The players' keys by seat. One who is removed leaves None, so no other seat moves."""
        return self._state.seats

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(self._moves)

    def view(self, viewer: str | None = None) -> View:
        """What `GM` knows, or the player of that name, or everyone if there is no viewer."""
        return view_of(self._state, self._key(viewer))

    def log(self, viewer: str | None = None) -> tuple[LogEntry, ...]:
        return tuple(self._log if self._key(viewer) == GM else self._public_log)

    def choices(self, viewer: str | None = None) -> dict[str, Names]:
        """What this viewer's orders can name, by its kind."""
        if self._key(viewer) == GM:
            return {kind: choice.names(self._state) for kind, choice in CHOICES.items()}
        return {kind: options_in_sight(self._state, kind) for kind in CHOICES}

    def in_sight(self, viewer: str | None = None) -> dict[str, Names]:
        """The characters, worlds and cards that this viewer may be shown, by their kind."""
        kinds = ("character", "world", "diplomatic", "card")
        names = {kind: CHOICES[kind].names(self._state) for kind in kinds}
        return names if self._key(viewer) == GM else names | {"card": cards_shown(self._state)}

    def card_faces(self, keys: Iterable[str]) -> tuple[Cards, ...]:
        """These cards as they read now, whether or not they are in sight."""
        return card_faces(self._state, keys)

    def first_key(self, key: str, kind: str) -> str:
        """What tells a character, a card or a world from all others, whatever it is renamed."""
        return self._state.first_key(key, kind)

    def readings(self) -> dict[str, dict[str, str]]:
        return readings(self._state)

    def bent(self, dial: str, subject: str = "") -> Bent:
        """A dial's base value with its lasting changes, also for a card that is not in sight."""
        return bent(self._state, dial, subject)

    def steps(self) -> Iterator[Step]:
        """Each move with its states, played again so that playing keeps no history."""
        state = self.opening
        for move in self._moves:
            order = parse_order(move, state)
            step = Step(order, state, *apply(state, order))
            yield step
            state = step.after

    def moments_since(self, played: int) -> list[Moment]:
        """The moments of the moves after the first `played`, or of the last `STEPS_KEPT`."""
        numbered = enumerate(self._latest, len(self._moves) - len(self._latest))
        return [moment for n, step in numbered if n >= played for moment in moments_of(step)]

    def snapshot(self) -> "Campaign":
        """A campaign that stays as it is when this one goes on."""
        twin = copy(self)
        twin._moves, twin._log = list(self._moves), list(self._log)
        twin._public_log = list(self._public_log)
        return twin

    def read(self, order: str, viewer: str | None = GM) -> Order:
        if viewer == GM:
            return parse_order(order, self._state)
        return parse_in_sight(order, self._state, cards_in_sight(self._state))

    def play(self, order: str) -> tuple[Event, ...]:
        """Carry out an order, rolling or dealing if need be; or refuse it and change nothing."""
        if not isinstance(order, str):
            raise Refusal(f"An order is text, not {type(order).__name__}.")
        given = self.read(order)
        completed = complete(self._state, given, self._chance, self.attempts)
        if completed != given:
            completed = self.undone.repeat(self._state, completed, self._chance)
        # Through the notation, so that only what a record can say is ever played.
        return self._replay(write_order(completed))

    def record(self) -> Json:
        return make_record(GAME, self._state.rules_revision, self._pack, self._setup, self._moves)

    def save(self, path: FilePath) -> None:
        write_json(path, self.record())

    def _replay(self, move: str) -> tuple[Event, ...]:
        order, before = parse_order(move, self._state), self._state
        self._state, happened = apply(before, order)
        events = tuple(event for event in happened if event.text)
        self._latest = (*self._latest, Step(order, before, self._state, events))[-STEPS_KEPT:]
        entry = LogEntry(len(self._moves), before.round, events)
        self._log.append(entry)
        self._public_log.append(entry.public())
        self._moves.append(write_order(order))
        return events

    def _key(self, viewer: str | None) -> str | None:
        if viewer is None:
            return None
        # Only the exact word opens the GM's view: never a name that starts like it.
        return GM if key_of(viewer) == GM else find(viewer, self._state.players, "player")


def new_campaign(
    seed: int | None = None,
    *,
    players: Sequence[str] = (),
    pack: FilePath | None = None,
    rulings: Mapping[str, object] | None = None,
) -> Campaign:
    """Start from the built-in pack, unless `pack` names a file. `players` share its crew."""
    if isinstance(players, str):
        raise Refusal('Give the players as a list, such as ["Ann", "Bo"].')
    chosen = load_pack(pack).with_rulings(rulings or {})
    return Campaign(chosen, chosen.start.played_by(players) if players else chosen.start, seed)


def load(path: FilePath, seed: int | None = None) -> Campaign:
    """Open a saved campaign. A record holds no seed: `seed` is for the rolls still to come."""
    return from_record(read_json(path), seed)


def load_pack(path: FilePath | None = None) -> Pack:
    return PACKS.load() if path is None else read_pack(read_json(path))


def read_pack(data: Json) -> Pack:
    """A pack file's pack, or a campaign's present one. A damaged record still gives its first."""
    opening = PACKS.read(data)
    try:
        return from_record(data).pack if data.get("moves") else opening
    except Refusal:
        return opening


def from_record(data: Json, seed: int | None = None) -> Campaign:
    with opening_record():
        record = Record.of(GAME, RULES_REVISION, data)
        pack, setup = Pack.read(record.pack, "pack"), Setup.read(record.setup, "setup")
        campaign = Campaign(pack, setup, seed, record.rules_revision)
    record.replay(campaign._replay)
    return campaign
