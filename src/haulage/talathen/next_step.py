"""The step that brings a round nearer its end, in the words of the GM's amber button."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from haulage.talathen.agenda import Open
from haulage.talathen.orders import (
    Accept,
    Close,
    Deal,
    Decline,
    Despair,
    Launch,
    Next,
    Order,
    Refuse,
    Smuggle,
)
from haulage.talathen.state import Phase, Stage
from haulage.talathen.view import COMMAND, Choice, View, Voyage

ONWARD = {
    Phase.COMMANDERS: "On to the smugglers",
    Phase.SMUGGLERS: "On to the purchases",
    Phase.PURCHASES: "On to the chief of staff",
    Phase.STAFF: "On to the end phase",
}


class Give(NamedTuple):
    """An order that the rules accept now. A `question` is put first if it takes away a choice."""

    label: str
    order: Order
    question: str | None = None


class Settle(NamedTuple):
    """An officer's roll that can be settled in more ways than one."""

    label: str
    officer: str


def next_step(view: View, agenda: Sequence[Open]) -> Give | Settle:
    """What blocks the phase comes first. `agenda` is what is open, less what has been passed."""
    for key, officer in view.officers.items():
        if officer.choice:
            return _for_roll(view, key, officer.choice)
    if view.can_be_sent and view.runs:
        unused = (each for each in agenda if not each.blocks)
        return Give("Launch the runs", Launch(), _skipping(unused))
    # A run that waits for the fighter commander comes last, which leaves them time to answer.
    for key, run in sorted(view.runs.items(), key=lambda each: each[1].asked):
        if not run.stage.settled:
            return _for_run(view, key, run)
    if _rich_players_wait(view):
        cards = (card for market in view.markets.values() for card in market.cards)
        could_buy = any(COMMAND in card.buyers for card in cards)
        unused = (each for each in agenda if could_buy and each.matter == "buy")
        return Give("Finish the buying", Close(), _skipping(unused))
    if view.phase is Phase.REPLENISH:
        return Give(f"Deal round {view.round}", Deal(), _skipping(agenda))
    return Give(ONWARD.get(view.phase, f"End round {view.round}"), Next(), _skipping(agenda))


def _for_roll(view: View, key: str, choice: Choice) -> Give | Settle:
    name = view.characters[key].name
    if choice.resources or any(quote.affordable for quote in choice.quotes):
        return Settle(f"Settle {name}'s roll…", key)
    return Give(f"Decline {name}'s roll", Decline(key), _in_place_of(view, key))


def _for_run(view: View, key: str, run: Voyage) -> Give:
    name, question = view.characters[key].name, _in_place_of(view, key)
    if run.stage is Stage.PLANNED:
        return Give(f"Roll {name}'s run", Smuggle(key), question)
    if run.stage is Stage.FAILED:
        return Give(f"Roll {name}'s despair die", Despair(key), question)
    if run.free_rerolls:
        question = "A free reroll is left. Go on all the same?"
    elif run.escort:
        question = "A fighter could still be lost for a reroll. Go on all the same?"
    if run.asked and view.fighter_commander:
        return _refusal(view, key, view.players[view.fighter_commander].name)
    return Give(f"Accept “{view.despair[run.despair[-1]].name}” for {name}", Accept(key), question)


def _refusal(view: View, key: str, commander: str) -> Give:
    name, result = view.characters[key].name, view.despair[view.runs[key].despair[-1]].name
    question = f"{commander} has not answered, and “{result}” would stand. Refuse all the same?"
    return Give(f"Refuse {name} a fighter", Refuse(key), question)


def _rich_players_wait(view: View) -> bool:
    """Whether anybody has credits of their own, to spend once the command has finished (T26)."""
    buying = view.phase is Phase.PURCHASES and not view.command_done
    return buying and any(player.can_give for player in view.players.values())


def _skipping(unused: Iterable[Open]) -> str | None:
    told = "".join(f"{each.text}. " for each in unused)
    return f"{told}Go on all the same?" if told else None


def _in_place_of(view: View, character: str) -> str | None:
    player = view.characters[character].player
    return f"That is {view.players[player].name}'s to do. Do it for them?" if player else None
