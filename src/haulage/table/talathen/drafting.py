"""Help with an order that is not yet given: its completions, and a roll read back in words."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.dice.pool import Pool
from haulage.dice.possible import can_show
from haulage.dice.symbols import tally_words
from haulage.table.rendering import render
from haulage.table.talathen.outlook import Outlook
from haulage.table.talathen.visit import TheVisit
from haulage.talathen import View
from haulage.talathen.notation import LONGEST_ORDER
from haulage.talathen.orders import Act, Order, Smuggle
from haulage.talathen.pools import changed, fixed_symbols, require_rollable
from haulage.talathen.prompting import prompt

router = APIRouter(prefix="/t/{token}/talathen")
GONE = "That roll is not open any more."


class Draft(BaseModel):
    line: Annotated[str, Field(max_length=LONGEST_ORDER)]


@router.post("/prompt")
def complete(draft: Draft, visit: TheVisit) -> Json:
    offer = prompt(draft.line, visit.campaign.choices(visit.name))
    return {"parts": {"prompt": render("talathen/prompt.html", prompt=offer)}}


@router.post("/reading")
def read_back(draft: Draft, visit: TheVisit) -> Json:
    """Nothing is rolled here."""
    try:
        context = _reading(visit.view, visit.campaign.read(draft.line, visit.name))
    except Refusal as refusal:
        context = {"fault": refusal.reason}
    markup = render("talathen/reading.html", **context)
    return {"parts": {"reading": markup}, "doubt": context.get("doubt")}


def _reading(view: View, order: Order) -> dict[str, object]:
    if not isinstance(order, Act | Smuggle):
        raise Refusal(GONE)
    pool, added = changed(_open_pool(view, order), order.changes), fixed_symbols(order.changes)
    require_rollable(pool)
    outlook, typed = Outlook(view), order.roll
    roll = typed.plus(added) if typed else None
    doubted = typed and not can_show(pool, typed)
    context: dict[str, object] = {
        "pool": pool,
        "added": tally_words(added) if added else "",
        "roll": roll,
        "typed": typed and (typed.words if typed.net else tally_words(typed.symbols)),
        "doubt": f"These dice ({pool.words}) cannot show that." if doubted else None,
        "rulings": view.rulings,
    }
    if isinstance(order, Smuggle):
        escort = sum(view.runs[order.smuggler].escort.values())
        return context | {"run": outlook.run(pool, escort, added)}
    if roll:
        return context | {"forecasts": outlook.result(order.action, roll)}
    return context | {"forecasts": outlook.action(order.action, pool, added)}


def _open_pool(view: View, order: Act | Smuggle) -> Pool:
    if isinstance(order, Act):
        officer = view.officers.get(order.officer)
        pool = officer.actions.get(order.action) if officer else None
    else:
        pool = view.runs[order.smuggler].pool if order.smuggler in view.runs else None
    if pool is None:
        raise Refusal(GONE)
    return pool
