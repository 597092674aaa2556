"""The dialogs that open over the board: the GM's tools, orders with limits, and the reports."""

from typing import Literal

from haulage.core.linechart import Line, line_chart
from haulage.table.play.talathen import pictures
from haulage.table.play.talathen.view import CampaignView
from haulage.table.talathen import adjust, requests
from haulage.table.talathen.numbers import Numbers
from haulage.table.talathen.odds_text import OfficerOdds
from haulage.table.talathen.rulings import RULINGS
from haulage.table.web.rendering import render
from haulage.talathen import View, report
from haulage.talathen.agenda import agenda
from haulage.talathen.cards import Deck
from haulage.talathen.limits import FORMS
from haulage.talathen.phases.commanders import POSTS, TITLES
from haulage.talathen.powers import Powers
from haulage.talathen.state import Action

Dialog = Literal[
    "adjust",
    "back",
    "rulings",
    "card",
    "cards",
    "settle",
    "limit",
    "leave",
    "request",
    "recap",
    "report",
    "log",
    "handover",
    "economy",
    "pictures",
]
Inputs = dict[str, object]


def draw(dialog: Dialog, about: str, campaign: CampaignView, owner: bool) -> str:
    tools = {"adjust": adjust.inputs, "back": _back, "rulings": _rulings, "pictures": _pictures}
    reports = {"recap": _recap, "handover": _hand_over, "economy": _economy}
    forms = {"limit": _limit, "leave": _leave, "settle": _settle, "request": requests.form_inputs}
    cards = {"card": _card, "cards": _cards}
    if dialog in tools:
        campaign.require_gm()
    inputs = (tools | forms | cards | reports)[dialog](campaign, about)
    shared = {"dialog": dialog, "about": about, "view": campaign.view, "gm": campaign.gm}
    shared |= {"token": campaign.table.viewer.token, "owner": owner}
    return render(f"talathen/dialogs/{dialog}.html", **shared, **inputs)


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
    }


def _card(campaign: CampaignView, about: str) -> Inputs:
    return {"card": campaign.card(about), "numbers": Numbers.of(campaign.view, campaign.pictures)}


def _cards(campaign: CampaignView, _: str) -> Inputs:
    numbers, whole = Numbers.of(campaign.view, campaign.pictures), campaign.whole_card_list
    return {"listing": campaign.card_list(), "whole": whole, "numbers": numbers, "decks": Deck}


def _settle(campaign: CampaignView, about: str) -> Inputs:
    view = campaign.view
    officer = view.officers.get(about) if Powers(view).plays(about) else None
    return {"officer": officer, "odds": OfficerOdds(view), "titles": TITLES}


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


def _hand_over(campaign: CampaignView, about: str) -> Inputs:
    lists = campaign.hand_overs() or {campaign.view.round: []}
    chosen = {str(number): number for number in lists}.get(about, max(lists))
    messages = report.hand_over(chosen, lists[chosen])
    numbers = {number: number for number in lists}
    return {"numbers": numbers, "chosen": chosen, "handed": lists[chosen], "messages": messages}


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
    return {"charts": charts, "series": series}
