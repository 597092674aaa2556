"""Help with an order that is not yet given: its completions, and a roll read back in words."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.dice.pool import Pool
from haulage.dice.possible import can_show
from haulage.dice.symbols import tally_words
from haulage.table.play.talathen.table_orders import USAGES
from haulage.table.play.talathen.view import CampaignView
from haulage.table.talathen.odds_text import OfficerOdds, SmugglerOdds
from haulage.table.talathen.requests import to_choose_for
from haulage.table.web.rendering import render
from haulage.talathen import View
from haulage.talathen.changes.subjects import picks
from haulage.talathen.choices import Names
from haulage.talathen.dice_changes import changed, fixed_symbols
from haulage.talathen.limits import FORMS, split_limit
from haulage.talathen.orders import Act, Buy, Order, Sign, Smuggle, Spend, Use
from haulage.talathen.phases.commanders import TITLES
from haulage.talathen.pools import require_rollable
from haulage.talathen.prompting import MOST_OFFERED, Prompt, prompt
from haulage.talathen.state import Action

GONE = "That roll is not open any more."
CHOOSING = re.compile(r"(?P<order>[^:]+) choosing (?P<chosen>[^:]*)", re.IGNORECASE)


def completions(campaign: CampaignView, line: str) -> Json:
    choices = campaign.choices()
    offer = _prompt(line, choices | {"targets": _next_choice(campaign, line, choices)})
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


def _next_choice(campaign: CampaignView, line: str, choices: Mapping[str, Names]) -> Names:
    """What may come next after "choosing", which depends on the order's cards."""
    if not (found := CHOOSING.fullmatch(line)):
        return {}
    noted = "" if line.lstrip().lower().startswith(("buy", "use")) else ": a note"
    try:
        menus = _menus(campaign, campaign.read(found["order"] + noted), choices)
    except Refusal:
        return {}
    return next(islice(menus, found["chosen"].count(","), None), {})


def _menus(campaign: CampaignView, order: Order, choices: Mapping[str, Names]) -> Iterator[Names]:
    """The options for each of an order's choices, in turn."""
    view = campaign.view
    match order:
        case Buy(card=key, market=market):
            cards = [card for card in view.markets[market].cards if card.key == key]
        case Spend(items=items):
            held = {card.key: card for card in view.staff}
            known = [(held[key], count) for key, count in items.items() if key in held]
            cards = [card for card, count in known for _ in range(min(count, card.count))]
        case Use(request=number):
            cards = [c for r in view.requests if r.number == number for c in to_choose_for(view, r)]
        case Sign(card=key) if campaign.gm:
            return (choices[need.kind] for need in picks(campaign.pack().card[key]))
        case _:
            cards = []
    return (pick.options for card in cards for pick in card.picks)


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
