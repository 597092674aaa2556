"""The orders that only a table takes, and no record holds: `pass`, `leave` and `withdraw`."""

from collections.abc import Callable
from contextlib import suppress

from haulage.core.refusal import Refusal
from haulage.core.words import listed
from haulage.table.play.talathen.campaign_table import CampaignTable
from haulage.table.play.talathen.extras import LeftOrder
from haulage.table.play.talathen.standing import open_round
from haulage.table.refusals import Forbidden
from haulage.talathen import View
from haulage.talathen.keys import find
from haulage.talathen.limits import FORMS, Limit
from haulage.talathen.notation import write_order
from haulage.talathen.orders import Act, Order
from haulage.talathen.passing import defaults
from haulage.talathen.phases.commanders import POSTS, TITLES
from haulage.talathen.powers import Powers

USAGES = {"pass": "pass [PLAYER]", "leave": "leave ACTION", "withdraw": "withdraw OFFICER"}


def give_pass(table: CampaignTable, view: View, named: str, play: Callable[[str], None]) -> None:
    """Pass for the viewer, or for the player named. With nothing open, it changes nothing."""
    powers = Powers(view)
    if powers.gm and not named:
        raise Refusal('Say who passes: "pass PLAYER". To end the phase, the order is "next".')
    player = find(named, view.players, "player") if named else str(view.viewer)
    name = view.players[player].name
    if not powers.speaks_for(player):
        raise Forbidden(f"That is for {name} to decide.")
    if any(each.player == player for each in table.agenda):
        settled = pass_for(table, player, play)
        table.extras.attended = table.game.draw_round
        passes = f"The GM passes for {name}" if powers.gm else f"{name} passes"
        table.announce(f"{passes}{settled}.")


def settles_by_passing(view: View, line: str) -> bool:
    """Whether this line is a pass for which the table would give orders."""
    verb, _, named = line.strip().partition(" ")
    with suppress(Refusal):
        if verb.lower() == "pass":
            player = find(named.strip(), view.players, "player") if named else str(view.viewer)
            return any(defaults(view, player))
    return False


def pass_for(table: CampaignTable, player: str, play: Callable[[str], None]) -> str:
    """Settle what others would wait for, and give up the rest. It gives the end of a sentence."""
    done, matters = [], {each.matter for each in table.agenda if each.player == player}
    while default := next(defaults(table.public_view, player), None):
        play(write_order(default.order))
        done.append(default.text)
    matters.update(each.matter for each in table.agenda if each.player == player)
    table.set_passed(player, tuple(sorted(matters.union(table.passed.get(player, ())))))
    table.extras.just_undone, table.extras.buying = False, None
    return f", and the table {listed(done)}" if done else ""


def leave(table: CampaignTable, view: View, order: Order, limit: Limit | None) -> None:
    """Keep an action for the next commanders' phase, in place of any left for that officer."""
    if not isinstance(order, Act) or order.changes or order.roll:
        raise Refusal(
            "Only an officer's action can be left, with no dice, "
            'as in "leave invest, and pay up to 4".'
        )
    if objection := Powers(view).objection(order):
        raise Forbidden(objection)
    action, officer = order.action, view.officers.get(order.officer)
    if not (officer and {*officer.posts} & {*POSTS[action]}):
        raise Refusal(
            f"{view.characters[order.officer].name} cannot order {TITLES[action]}.", "T10"
        )
    if action in FORMS and not limit:
        raise Refusal(f'Say what to do after the roll: "leave {FORMS[action]}".')
    _drop(table, order.officer)
    left = LeftOrder(round=open_round(table), officer=order.officer, action=action, limit=limit)
    table.extras.left_orders += (left,)


def withdraw(table: CampaignTable, view: View, named: str) -> None:
    """Drop an officer's left order. With none it changes nothing, so it is safe to send again."""
    if not named:
        raise Refusal(f'OFFICER is missing. The order is "{USAGES["withdraw"]}".')
    officer = find(named, view.characters, "character")
    if not Powers(view).plays(officer):
        raise Forbidden(f"You do not play {view.characters[officer].name}.")
    _drop(table, officer)


def waiting_orders(table: CampaignTable) -> dict[str, LeftOrder]:
    """The orders left for the next commanders' phase, by officer."""
    round = open_round(table)
    return {each.officer: each for each in table.extras.left_orders if each.round == round}


def _drop(table: CampaignTable, officer: str) -> None:
    old = waiting_orders(table).get(officer)
    table.extras.left_orders = tuple(each for each in table.extras.left_orders if each != old)
