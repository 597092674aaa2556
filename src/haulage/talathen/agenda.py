"""What is still open in a phase, as a view shows it."""

from collections.abc import Iterator
from typing import NamedTuple

from haulage.core.words import counted, listed, some_of
from haulage.talathen.powers import Powers
from haulage.talathen.state import Phase, Stage
from haulage.talathen.view import COMMAND, View

AWAITED = {
    Stage.PLANNED: "has yet to roll",
    Stage.FAILED: "must roll the despair die",
    Stage.DESPAIRING: "must reroll or accept",
}
MUST_ASK = "must ask for a fighter, or accept"


class Open(NamedTuple):
    text: str
    player: str | None  # whose it is, besides the GM's
    matter: str = ""  # what a pass gives up. It stays the same while the text changes.
    blocks: bool = False  # the phase cannot end; otherwise it would only go unused


def agenda(view: View) -> list[Open]:
    by_phase = {
        Phase.REPLENISH: _leftovers,
        Phase.COMMANDERS: _officers,
        Phase.SMUGGLERS: _runs,
        Phase.PURCHASES: _purchases,
        Phase.STAFF: _handing_over,
    }
    return list(by_phase[view.phase](view)) if view.phase in by_phase else []


def loose_ends(view: View) -> Iterator[Open]:
    """What else is open where phases move on by themselves, since no GM is there to ask."""
    director, handed = Powers(view).director, view.staff or view.staff_credits
    if view.can_be_sent and view.free_ships and view.free_worlds:
        if not (view.runs or unsent(view)):
            yield Open("A smuggler can be sent in a free ship", director, "send")
    elif view.phase is Phase.STAFF:
        if handed and view.stockpile:
            yield Open("The command can hand over more", director, "hand")
        elif view.treasury and not (handed or view.stockpile):
            yield Open("The command can hand over credits", director, "hand")
    elif handed and (
        view.phase is Phase.END or (view.phase is Phase.REPLENISH and view.rulings.keep_leftovers)
    ):
        yield Open("The chief of staff has supplies to spend", view.chief, "spend")


def unsent(view: View) -> list[str]:
    """The names of the smugglers at home who could still fly their usual ships somewhere."""
    at_home = (view.characters[key] for key in view.can_be_sent if key not in view.runs)
    return [each.name for each in at_home if each.ship in view.free_ships and view.free_worlds]


def holds_up_buyers(view: View) -> bool:
    """Whether another player with credits cannot buy until the director has finished (T26)."""
    if view.phase is not Phase.PURCHASES or view.command_done:
        return False
    director = Powers(view).director
    return any(each.can_give for key, each in view.players.items() if key != director)


def _leftovers(view: View) -> Iterator[Open]:
    if (view.staff or view.staff_credits) and not view.rulings.keep_leftovers:
        text = "The chief of staff has leftovers, which the deal takes away"
        yield Open(text, view.chief, "spend")


def _officers(view: View) -> Iterator[Open]:
    for key, officer in view.officers.items():
        character = view.characters[key]
        if officer.choice:
            yield Open(f"{character.name} must settle a roll", character.player, blocks=True)
        elif officer.actions:
            yield Open(f"{character.name} has an action", character.player, " ".join(officer.posts))


def _runs(view: View) -> Iterator[Open]:
    director = Powers(view).director
    if view.can_offer and view.offered is None and (unsent(view) or view.runs):
        yield Open(
            "The fighter commander has yet to offer escorts", view.fighter_commander, "offer"
        )
    if idle := unsent(view):
        yield Open(f"{listed(idle)} can be sent", director, "send")
    if view.can_be_sent and view.runs:
        yield Open("The runs await their launch", director, blocks=True)
        return
    for key, run in view.runs.items():
        if run.asked and view.fighter_commander:
            text = f"{view.characters[key].name} asks the fighter commander for a fighter"
            yield Open(text, view.fighter_commander, blocks=True)
        elif not run.stage.settled:
            smuggler = view.characters[key]
            costs_fighter = run.escort and not run.free_rerolls
            must_ask = costs_fighter and view.fighter_commander not in (None, smuggler.player)
            due = MUST_ASK if must_ask and run.stage is Stage.DESPAIRING else AWAITED[run.stage]
            yield Open(f"{smuggler.name} {due}", smuggler.player, blocks=True)


def _purchases(view: View) -> Iterator[Open]:
    director, buyers = Powers(view).director, set[str]()
    for market in view.markets.values():
        here = {buyer for card in market.cards for buyer in card.buyers}
        buyers |= here
        if market.room and COMMAND in here:
            yield Open(f"The ship at {market.name} has room for {market.room}", director, "buy")
    if COMMAND in buyers:
        yield Open(f"The command has {counted(view.treasury, 'credit')} to spend", director, "buy")
    elif holds_up_buyers(view):
        yield Open("The command has yet to finish buying", director, "buy")
    for contract in view.contracts:
        if contract.can_fulfil:
            yield Open(
                f"{contract.card.name} can be fulfilled", director, f"fulfil {contract.card.key}"
            )
    for key, player in view.players.items():
        if player.can_give and (key in buyers or not view.command_done):
            credits = counted(player.credits, "credit")
            yield Open(f"{player.name} has {credits} to give or spend", key, "credits")


def _handing_over(view: View) -> Iterator[Open]:
    director = Powers(view).director
    if ready := [f"“{request.title}”" for request in view.requests if request.at_hand]:
        yield Open(f"The stockpile has supplies for {some_of(ready, 2)}", director, "hand")
    elif view.stockpile and not (view.staff or view.staff_credits):
        yield Open("The chief of staff holds nothing", director, "hand")
    for key, player in view.players.items():
        if player.cards:
            yield Open(f"{player.name} has cards to place", key, "place")
