"""The state in which a campaign opens."""

from haulage.core.schema import require_none
from haulage.talathen.changes.lasting import rebent
from haulage.talathen.keys import CREDITS
from haulage.talathen.pack import Pack
from haulage.talathen.setup import Setup, Standing
from haulage.talathen.state import STOCKPILE, State, purse


def opening_state(pack: Pack, setup: Setup, revision: int) -> State:
    require_none(pack.setup_faults(setup, "setup"))
    holdings = {purse(player): {CREDITS: credits} for player, credits in setup.credits.items()}
    state = State(
        pack=pack,
        base_pack=pack,
        rules_revision=revision,
        round=setup.round,
        income=setup.income,
        manufacturing={key: setup.manufacturing.get(key, 0) for key in pack.resources},
        holdings=holdings | {STOCKPILE: {CREDITS: setup.treasury, **setup.stockpile}},
        players={player.key: player for player in setup.players},
        characters={character.key: character for character in setup.characters},
        posts=dict(setup.posts),
        ships={ship.key: ship for ship in setup.ships},
        squadrons={squadron.key: squadron for squadron in setup.squadrons},
        diplomacy={key: setup.diplomacy.get(key, Standing()) for key in pack.diplomatic_world},
    )
    return rebent(state)
