"""Going back: the GM to before any step, and a buyer to before their own last one."""

import time
from collections import Counter
from itertools import islice
from typing import NamedTuple

from haulage.core.event import LogEntry
from haulage.core.refusal import Refusal
from haulage.core.words import counted
from haulage.table.play.talathen.campaign_table import CampaignTable
from haulage.table.play.talathen.extras import Undo
from haulage.table.play.talathen.hosted import GM_ONLY, HostedTalathen, State
from haulage.table.play.talathen.standing import open_round
from haulage.table.refusals import Forbidden
from haulage.table.storage.viewer import Viewer
from haulage.talathen import Campaign
from haulage.talathen.completion import draw_name
from haulage.talathen.history import revelation
from haulage.talathen.undone import is_drawn

NEW = "will be new, at the GM's wish"
SAME = "will come out the same, except where a die or a card has been added or taken away"


class UndoPreview(NamedTuple):
    """What going back would undo."""

    played: int  # how many moves would stand
    round: int
    undone: list[str]  # a public sentence for each step
    seen: list[str]  # what the players cannot be made to forget
    draws: list[str]  # the names of the table's rolls and deals


def preview(campaign: Campaign, played: int) -> UndoPreview:
    if not 0 <= played < len(campaign.moves):
        raise Refusal("There is no such step to take back.")
    steps = list(campaign.steps())[played:]
    return UndoPreview(
        played=played,
        round=steps[0].before.round,
        undone=[step.headline for step in steps],
        seen=list(dict.fromkeys(filter(None, map(revelation, steps)))),
        draws=[draw_name(step.before, step.order) for step in steps if is_drawn(step)],
    )


def go_back(state: State, viewer: Viewer, version: int, played: int, anew: bool) -> None:
    """Keep only the first `played` moves. `anew` asks for new results of the rolls and deals."""
    viewer.require_host(GM_ONLY)
    state.require_version(viewer, version)
    extras, undo = state.hosted.extras, preview(state.hosted.game, played)
    text = f"The GM went back {counted(len(undo.undone), 'step')}, to before: “{undo.undone[0]}”"
    if undo.draws:
        text += f" The table's rolls and deals since then, if made again, {NEW if anew else SAME}."
    place = {"played": played, "round": undo.round}
    extras.undos = (
        *(
            each if each.played <= played else each.model_copy(update=place)
            for each in extras.undos
        ),
        Undo(played=played, round=undo.round, text=text, at=time.time()),
    )
    if anew:
        extras.attempts = dict(Counter(extras.attempts) + Counter(undo.draws))
        extras.undone = extras.undone.forgetting(undo.draws)
    else:
        extras.undone = extras.undone.remembering(islice(state.hosted.game.steps(), played, None))
    extras.buying = None
    state.rewind(played)
    _take_back_extras(state.hosted)


def last_own_step(table: HostedTalathen, viewer: Viewer) -> LogEntry | None:
    """The purchase that this viewer may take back, or what they have done in the buying since."""
    moves = table.moves_to_take_back(viewer.seat) if table.name_of(viewer) else ()
    return table.game.log()[moves[-1]] if moves else None


def take_back(state: State, viewer: Viewer, version: int) -> None:
    """Undo the viewer's last step of buying. By its `version`, a request sent twice undoes one."""
    if (name := state.hosted.name_of(viewer)) is None:
        raise Forbidden("This link is for watching, so it has bought nothing.")
    state.require_version(viewer, version)
    step, buying = last_own_step(state.hosted, viewer), state.hosted.extras.buying
    if not (step and buying):
        raise Refusal("You have no purchase to take back, or play has gone on since.")
    state.rewind(step.move)
    table, earlier = state.hosted, buying.moves[:-1]
    _take_back_extras(table)
    table.extras.buying = buying.model_copy(update={"moves": earlier}) if earlier else None
    if viewer.seat is not None:  # A pass that the purchase had taken up does not come back.
        table.set_passed(str(table.game.seats[viewer.seat]), ())
    who = "The GM" if viewer.is_host else name
    state.announce(f"{who} took back: “{step.events[0].text}”")


def _take_back_extras(table: CampaignTable) -> None:
    """Drop the passes and notices of undone moves. An undone deal's left orders wait again."""
    extras, played = table.extras, table.played
    extras.passes = tuple(each for each in extras.passes if each.played <= played)
    extras.notices = tuple(each for each in extras.notices if each.played <= played)
    extras.left_orders = tuple(
        each.model_copy(update={"tried": each.round < open_round(table)})
        for each in extras.left_orders
    )
    extras.attended, extras.just_undone = min(extras.attended, table.game.draw_round), True
