"""What the GM can do at a Talathen table, besides giving orders and going back."""

import re

from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_TEXT
from haulage.table.play.talathen.extras import Trust
from haulage.table.play.talathen.hosted import GM_ONLY, State
from haulage.table.storage.viewer import Viewer

# A paste may bring them along, and its writer could not see them to take them out.
UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def set_trust(state: State, viewer: Viewer, trust: Trust) -> None:
    viewer.require_host(GM_ONLY)
    state.hosted.extras.trust = trust


def set_whole_card_list(state: State, viewer: Viewer, on: bool) -> None:
    viewer.require_host(GM_ONLY)
    state.hosted.extras.whole_card_list = on


def set_auto_advance(state: State, viewer: Viewer, on: bool) -> None:
    viewer.require_host(GM_ONLY)
    extras = state.hosted.extras
    if on != extras.auto_advance:
        extras.auto_advance, extras.just_undone = on, False
        state.announce(f"Phases {'now' if on else 'no longer'} move on by themselves.")
        state.play_standing_moves()


def set_gm_words(state: State, viewer: Viewer, round: int, words: str) -> None:
    """Keep the GM's words for the dispatch of a round, which goes by `Campaign.draw_round`."""
    viewer.require_host(GM_ONLY)
    game, extras = state.hosted.game, state.hosted.extras
    if not game.opening.draw_round <= round <= game.draw_round:
        raise Refusal("These words are for a round that the campaign is not in and has not had.")
    if len(words) > LONGEST_TEXT:
        raise Refusal(f"Your words have {len(words):,} characters, and {LONGEST_TEXT:,} fit.")
    kept = extras.gm_words | {round: UNPRINTABLE.sub(" ", words)}
    extras.gm_words = {key: each for key, each in kept.items() if each}
