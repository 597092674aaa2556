"""Where the GM has put the trade worlds on the map. A place follows its world's new name."""

from collections.abc import Mapping

from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.table.play.talathen.campaign_table import CampaignTable
from haulage.table.play.talathen.extras import Place
from haulage.table.play.talathen.hosted import GM_ONLY, State
from haulage.table.storage.viewer import Viewer


def places_at(table: CampaignTable) -> dict[str, Place]:
    """The places of the worlds that have one, by their present keys."""
    game, stored = table.game, table.extras.places
    firsts = {key: game.first_key(key, "world") for key in (game.pack.world if stored else ())}
    return {key: stored[first] for key, first in firsts.items() if first in stored}


def set_places(state: State, viewer: Viewer, places: Mapping[str, Place | None]) -> None:
    """Move these worlds, and leave the others. None gives a world its usual place again."""
    viewer.require_host(GM_ONLY)
    game, extras = state.hosted.game, state.hosted.extras
    for key in places:
        if key not in game.pack.world:
            raise Refusal(f"There is no trade world {quoted(key)} now. It may have been renamed.")
    changed = {game.first_key(key, "world"): place for key, place in places.items()}
    extras.places = {key: place for key, place in {**extras.places, **changed}.items() if place}
