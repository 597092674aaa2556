"""Help with an order that is not yet given: its completions, and a roll read back in words."""

from collections.abc import Mapping

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.dice.pool import Pool
from haulage.dice.possible import can_show
from haulage.dice.symbols import tally_words
from haulage.table.play.talathen.table_orders import USAGES
from haulage.table.play.talathen.view import CampaignView
from haulage.table.talathen.odds_text import OfficerOdds, SmugglerOdds
from haulage.table.web.rendering import render
from haulage.talathen import View
from haulage.talathen.choices import Names
from haulage.talathen.dice_changes import changed, fixed_symbols
from haulage.talathen.limits import FORMS, split_limit
from haulage.talathen.orders import Act, Order, Smuggle
from haulage.talathen.phases.commanders import TITLES
from haulage.talathen.pools import require_rollable
from haulage.talathen.prompting import MOST_OFFERED, Prompt, prompt
from haulage.talathen.state import Action

GONE = "That roll is not open any more."


def completions(campaign: CampaignView, line: str) -> Json:
    offer = _prompt(line, campaign.choices())
    return {"parts": {"prompt": render("talathen/prompt.html", prompt=offer)}}


def read_back(campaign: CampaignView, line: str) -> Json:
    """A roll in words, with what it would bring. Nothing is rolled here."""
    try:
        inputs = _reading(campaign.view, campaign.read(line))
    except Refusal as refusal:
        inputs = {"fault": refusal.reason}
    markup = render("talathen/reading.html", **inputs)
    return {"parts": {"reading": markup}, "doubt": inputs.get("doubt")}


def _prompt(line: str, choices: Mapping[str, Names]) -> Prompt:
    """The prompt for any order, with the table's own orders and the limits."""
    verb, space, rest = line.lstrip().lower().partition(" ")
    if space and verb == "leave":
        inner = _prompt(rest, choices)
        lines = {word: f"leave {each}" for word, each in inner.lines.items()}
        actions = {word: each for word, each in lines.items() if " " in rest or word in TITLES}
        return Prompt(USAGES[verb], actions)
    if space and verb in USAGES:
        names = choices["player" if verb == "pass" else "character"]
        fitting = [key for key in names if key.startswith(rest)][:MOST_OFFERED]
        return Prompt(USAGES[verb], {key: f"{verb} {key} " for key in fitting})
    if split_limit(line.strip())[1]:
        return Prompt(FORMS.get(Action(verb.partition(",")[0]), ""), {})
    offer = prompt(line, choices)
    if verb and not space:
        own = {word: f"{word} " for word in USAGES if word.startswith(verb) and word != verb}
        return Prompt(offer.usage, offer.lines | own)
    if verb in FORMS and "with" in offer.lines and line.endswith(" "):
        words = "and produce" if verb == Action.OVERTIME else "and pay up to"
        return Prompt(offer.usage, offer.lines | {words: f"{line.rstrip(' ,')}, {words} "})
    return offer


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
