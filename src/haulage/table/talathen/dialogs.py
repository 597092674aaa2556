"""The dialogs that open over the board: the GM's tools, orders with limits, and the reports."""

from dataclasses import replace
from typing import Literal

from haulage import sheets
from haulage.core.linechart import Line, line_chart
from haulage.core.words import listed
from haulage.sheets import settings
from haulage.sheets.tabs import CREW, PLAYERS, SHIPS, SQUADRONS
from haulage.table.play.talathen import pictures
from haulage.table.play.talathen.view import CampaignView
from haulage.table.talathen.odds_text import OfficerOdds
from haulage.table.talathen.rulings import RULINGS
from haulage.table.web.rendering import render
from haulage.talathen import View, report
from haulage.talathen.agenda import agenda
from haulage.talathen.cards import Kind
from haulage.talathen.checks import box_warnings
from haulage.talathen.dials import DIALS
from haulage.talathen.limits import FORMS
from haulage.talathen.notation import write_order
from haulage.talathen.orders import Repack
from haulage.talathen.phases.commanders import POSTS, TITLES
from haulage.talathen.powers import Powers
from haulage.talathen.state import Action

Dialog = Literal[
    "adjust",
    "back",
    "rulings",
    "limit",
    "leave",
    "recap",
    "report",
    "handover",
    "economy",
    "pictures",
]
Inputs = dict[str, object]
FOR_NEW_CAMPAIGNS = [tab.title for tab in (CREW, PLAYERS, SHIPS, SQUADRONS, settings.RULINGS)]


def draw(dialog: Dialog, about: str, campaign: CampaignView) -> str:
    tools = {"adjust": _adjust, "back": _back, "rulings": _rulings, "pictures": _pictures}
    reports = {"recap": _recap, "report": _report, "handover": _hand_over, "economy": _economy}
    forms = {"limit": _limit, "leave": _leave}
    if dialog in tools:
        campaign.require_gm()
    inputs = (tools | forms | reports)[dialog](campaign, about)
    shared = {"dialog": dialog, "about": about, "view": campaign.view, "gm": campaign.gm}
    return render(f"talathen/dialogs/{dialog}.html", **shared, **inputs)


def repack(campaign: CampaignView, content: bytes, name: str) -> str:
    """What a sheet or a pack would change, with the order that makes the change."""
    pack, view = campaign.pack(), campaign.view
    reading = sheets.read_cards(content, name, pack)
    order = write_order(Repack(reading.pack))
    lost = [
        f"{view.resources[key]} is no longer a resource, so its manufacturing of {value} is lost."
        for key, value in view.manufacturing.items()
        if value and key not in reading.pack.resources
    ]
    warnings = [*reading.warnings, *lost, *box_warnings(reading.pack)]
    _, *changes = campaign.try_order(order)
    inputs = {"warnings": warnings, "changes": changes, "order": order}
    return render("talathen/dialogs/pack.html", scope=_scope(reading), **inputs)


def _scope(reading: sheets.Reading) -> str:
    """What a running campaign takes from a pack or a sheet, and what it passes over."""
    if not reading.covers:
        return f"The pack becomes “{reading.pack.name}”."
    unused = [title.lower() for title in reading.covers if title in FOR_NEW_CAMPAIGNS]
    taken = tuple(title for title in reading.covers if title not in FOR_NEW_CAMPAIGNS)
    sets = replace(reading, covers=taken).scope("the campaign's pack")
    passed = f"Only a new campaign would take your {listed(unused)}." if unused else ""
    return f"{sets} {passed}".strip()


def _adjust(campaign: CampaignView, _: str) -> Inputs:
    cards, view = campaign.pack().card, campaign.view
    choices = campaign.choices() | {
        "running": {each.card.key: each.card.name for each in view.contracts},
        "stacked": {
            f"{card.key} from {key}": f"{market.name}: {card.name}"
            for key, market in view.markets.items()
            if market.risk
            for card in (*market.cards, *market.hidden)
        },
        "contract": {key: card.name for key, card in cards.items() if card.kind is Kind.CONTRACT},
        "yes_no": {"yes": "yes", "no": "no"},
    }
    return {"dials": DIALS, "choices": choices, "readings": campaign.readings()}


def _back(campaign: CampaignView, about: str) -> Inputs:
    known = about in map(str, range(campaign.table.played))
    return {"undo": campaign.undo_preview(int(about)) if known else None}


def _rulings(campaign: CampaignView, _: str) -> Inputs:
    switches = {"trust": campaign.trust, "auto_advance": campaign.auto_advance}
    return {"rulings": RULINGS, "pack": campaign.pack().name, **switches}


def _pictures(campaign: CampaignView, about: str) -> Inputs:
    """Everything that can have a picture. `about` is a kind and a key, which then comes first."""
    names, (kind, _, key) = campaign.picture_subjects(), about.partition(" ")
    kinds = ("world", "diplomatic") if kind == "world" else (kind,)
    return {
        "names": names,
        "chosen": next(((each, key) for each in kinds if key in names.get(each, ())), None),
        "cards": campaign.pack().card,
        "pictures": campaign.pictures,
        "usage": campaign.picture_usage(),
        "limits": pictures,
        "token": campaign.table.viewer.token,
    }


def _limit(campaign: CampaignView, about: str) -> Inputs:
    view = campaign.view
    able = [(a, key) for key, each in view.officers.items() for a in each.actions if a in FORMS]
    return _own_actions(view, able, about) | {"odds": OfficerOdds(view)}


def _leave(campaign: CampaignView, about: str) -> Inputs:
    officers = campaign.view.officers.items()
    able = [(a, key) for key, each in officers for a in Action if {*each.posts} & {*POSTS[a]}]
    return _own_actions(campaign.view, able, about) | {"round": campaign.open_round}


def _own_actions(view: View, able: list[tuple[Action, str]], about: str) -> Inputs:
    """The viewer's actions, by their orders. `about` is one of those, or an officer."""
    own = {f"{action} {key}": (action, key) for action, key in able if Powers(view).plays(key)}
    fitting = (order for order, (_, key) in own.items() if about in (order, key))
    return {"own": own, "chosen": next(fitting, next(iter(own), None)), "titles": TITLES}


def _recap(campaign: CampaignView, _: str) -> Inputs:
    rounds = campaign.rounds()
    told = [" ".join(texts) for round in rounds for _, texts in round.steps if texts]
    first, *lines = report.left_off(rounds[-1].closing)
    passed = {f"{each.text}." for each in agenda(campaign.view) if each not in campaign.agenda}
    lines = [line for line in lines if line not in passed]
    return {"first": first, "lines": lines, "told": told}


def _report(campaign: CampaignView, about: str) -> Inputs:
    every = {str(round.opening.round): round for round in campaign.rounds()}
    begun = [number for number, round in every.items() if round.closing.phase != "replenish"]
    chosen = about if about in every else (begun or list(every))[-1]
    undos = [undo.text for undo in campaign.undos if str(undo.round) == chosen]
    messages = report.round_report(every[chosen], undos)
    return {"numbers": list(every), "chosen": chosen, "messages": messages}


def _hand_over(campaign: CampaignView, about: str) -> Inputs:
    lists = campaign.hand_overs() or {campaign.view.round: []}
    chosen = {str(number): number for number in lists}.get(about, max(lists))
    messages = report.hand_over(chosen, lists[chosen])
    return {"numbers": list(lists), "chosen": chosen, "handed": lists[chosen], "messages": messages}


def _economy(campaign: CampaignView, _: str) -> Inputs:
    every = campaign.rounds()
    views = [every[0].opening, *(round.closing for round in every)]
    labels = ["start", *(str(round.opening.round) for round in every)]
    series = {
        "Treasury": [view.treasury for view in views],
        "Income": [view.income for view in views],
        "Manufacturing, in all": [sum(view.manufacturing.values()) for view in views],
        "Cards in the stockpile": [sum(card.count for card in view.stockpile) for view in views],
    }
    charts = {
        name: line_chart(f"{name}, by round", labels, [Line(name, "", values)])
        for name, values in series.items()
    }
    return {"charts": charts, "series": series, "token": campaign.table.viewer.token}
