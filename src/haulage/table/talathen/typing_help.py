"""Help with an order that is not yet given: its completions, and a roll read back in words."""

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.dice.pool import Pool
from haulage.dice.possible import can_show
from haulage.dice.symbols import tally_words
from haulage.table.play.talathen.view import CampaignView
from haulage.table.talathen.odds_text import OfficerOdds, SmugglerOdds
from haulage.table.web.rendering import render
from haulage.talathen import View
from haulage.talathen.orders import Act, Order, Smuggle
from haulage.talathen.pools import changed, fixed_symbols, require_rollable
from haulage.talathen.prompting import prompt

GONE = "That roll is not open any more."


def completions(campaign: CampaignView, line: str) -> Json:
    offer = prompt(line, campaign.choices())
    return {"parts": {"prompt": render("talathen/prompt.html", prompt=offer)}}


def read_back(campaign: CampaignView, line: str) -> Json:
    """A roll in words, with what it would bring. Nothing is rolled here."""
    try:
        inputs = _reading(campaign.view, campaign.read(line))
    except Refusal as refusal:
        inputs = {"fault": refusal.reason}
    markup = render("talathen/reading.html", **inputs)
    return {"parts": {"reading": markup}, "doubt": inputs.get("doubt")}


def _reading(view: View, order: Order) -> dict[str, object]:
    if not isinstance(order, Act | Smuggle):
        raise Refusal(GONE)
    pool, added = changed(_open_pool(view, order), order.changes), fixed_symbols(order.changes)
    require_rollable(pool)
    typed = order.roll
    roll = typed.plus(added) if typed else None
    doubted = typed and not can_show(pool, typed)
    inputs: dict[str, object] = {
        "pool": pool,
        "added": tally_words(added) if added else "",
        "roll": roll,
        "typed": typed and (typed.words if typed.net else tally_words(typed.symbols)),
        "doubt": f"These dice ({pool.words}) cannot show that." if doubted else None,
        "rulings": view.rulings,
    }
    if isinstance(order, Smuggle):
        escort = sum(view.runs[order.smuggler].escort.values())
        return inputs | {"run": SmugglerOdds(view).run(pool, escort, added)}
    if roll:
        return inputs | {"forecasts": OfficerOdds(view).result(order.action, roll)}
    return inputs | {"forecasts": OfficerOdds(view).action(order.action, pool, added)}


def _open_pool(view: View, order: Act | Smuggle) -> Pool:
    if isinstance(order, Act):
        officer = view.officers.get(order.officer)
        pool = officer.actions.get(order.action) if officer else None
    else:
        pool = view.runs[order.smuggler].pool if order.smuggler in view.runs else None
    if pool is None:
        raise Refusal(GONE)
    return pool
