"""The games that a table can host, and loading a table's state from the store."""

from haulage import catalog
from haulage.core.json_files import Json
from haulage.table.play.hosted_game import HostedGame
from haulage.table.play.logistico.hosted import HostedLogistico
from haulage.table.play.table_settings import Settings
from haulage.table.play.table_state import AnyState, TableState
from haulage.table.play.talathen.hosted import HostedTalathen
from haulage.table.refusals import Damaged
from haulage.table.storage.store import Store

HOSTED: dict[str, type[HostedGame]] = {
    each.name: each for each in (HostedLogistico, HostedTalathen)
}


def host_game(record: Json, seed: int, extras: Json) -> HostedGame:
    return HOSTED[catalog.game_of_record(record)].open(record, seed, extras)


def load_state(store: Store, table: int) -> AnyState:
    """The table as the store holds it. Damage can take any form, so any error is `Damaged`."""
    try:
        stored = store.load(table)
        state = TableState(
            host_game(stored.record, stored.seed, stored.extras),
            seed=stored.seed,
            viewers=stored.viewers,
            version=stored.version,
            oldest_version=stored.oldest_version,
            times=stored.times,
            origin=stored.origin,
            settings=Settings.model_validate(stored.settings),
            saved_notices=stored.notices,
            messages=stored.messages,
            notes=stored.notes,
            waits=stored.waits,
            pictures=stored.pictures,
        )
        # Where players can join, whoever lacks a seat is given one.
        if len(state.seats) < len(state.hosted.seat_names) and not state.hosted.can_join:
            raise ValueError("A player has no seat.")
    except Exception as cause:
        raise Damaged from cause
    return state
