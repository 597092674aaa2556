"""The moves that need nobody: a limit's settlement, left orders, and the way to the next phase.

Each generator yields ordinary orders, and expects one to be played before it is asked for the next.
"""

from collections.abc import Iterator

from haulage.core.refusal import Refusal
from haulage.table.play.talathen.campaign_table import CampaignTable
from haulage.table.play.talathen.extras import LeftOrder
from haulage.talathen import GM, Phase
from haulage.talathen.limits import Limit, require_possible, settlement
from haulage.talathen.notation import write_order
from haulage.talathen.orders import Act
from haulage.talathen.phases.commanders import TITLES


def standing_moves(table: CampaignTable) -> Iterator[str]:
    """All that is due. Each is tried first, so that none can fail the order that it follows."""
    while True:
        for left in table.extras.left_orders:
            if not left.tried and left.round < open_round(table):
                yield from _carry_out(table, left)
        if not table.extras.auto_advance or table.agenda or why_resting(table):
            return
        dealing = table.game.phase is Phase.REPLENISH
        try:
            table.game.snapshot().play(move := "deal" if dealing else "next")
        except Refusal:
            return  # The GM is awaited, and learns the reason by trying.
        yield move
        table.announce(f"Nothing was open, so the table {'dealt' if dealing else 'went on'}.")


def why_resting(table: CampaignTable) -> str | None:
    """Why this phase waits for the GM, even where phases move on by themselves."""
    if table.extras.just_undone:
        return "you have just gone back"
    if table.game.view(GM).reminders:
        return "a card's text is yours to apply"
    if table.game.phase is Phase.END and table.extras.attended != table.game.draw_round:
        return "no player has acted in this round"
    return None


def open_round(table: CampaignTable) -> int:
    """The round for which orders can be left: the first that has yet to be dealt."""
    return table.game.draw_round + (table.game.phase is not Phase.REPLENISH)


def settle_by_limit(table: CampaignTable, officer: str, limit: Limit) -> Iterator[str]:
    if settled := settlement(table.public_view, officer, limit):
        yield write_order(settled.order)
        table.announce(settled.why)


def _carry_out(table: CampaignTable, left: LeftOrder) -> Iterator[str]:
    extras, view = table.extras, table.public_view
    tried = left.model_copy(update={"tried": True})
    extras.left_orders = tuple(tried if each == left else each for each in extras.left_orders)
    name = view.characters[left.officer].name if left.officer in view.characters else left.officer
    what = f"The order left for {name}, {TITLES[left.action]},"
    move = write_order(Act(left.action, left.officer))
    try:
        if (table.game.draw_round, view.phase) != (left.round, Phase.COMMANDERS):
            raise Refusal("Its phase is over.")
        if left.officer not in view.officers:
            raise Refusal("No officer has that name now.")
        if left.limit:
            require_possible(view, left.action, left.limit)
        table.game.snapshot().play(move)
    except Refusal as refusal:
        table.announce(f"{what} was not carried out. {refusal.reason}")
        return
    yield move
    table.announce(f"{what} was rolled.")
    if left.limit:
        yield from settle_by_limit(table, left.officer, left.limit)
