"""The sheets that open over the board: the GM's tools, and what leaves the table."""

from typing import Literal

from fastapi import APIRouter, Response

from haulage.core.linechart import Line, line_chart
from haulage.table.rendering import download, render
from haulage.table.talathen.back import WayBack
from haulage.table.talathen.rulings import RULINGS
from haulage.table.talathen.visit import TheVisit, Visit
from haulage.table.viewer import require_host
from haulage.talathen import report
from haulage.talathen.cards import Kind
from haulage.talathen.dials import DIALS
from haulage.talathen.history import Round, rounds
from haulage.talathen.ledger import as_csv, ledger

router = APIRouter()
Sheet = Literal["adjust", "back", "rulings", "recap", "report", "handover", "economy"]
Context = dict[str, object]


def draw(sheet: Sheet, about: str, visit: Visit) -> str:
    tools = {"adjust": _adjust, "back": _back, "rulings": _rulings}
    papers = {"recap": _recap, "report": _report, "handover": _hand_over, "economy": _economy}
    if sheet in tools:
        require_host(visit.viewer, "That is for the GM.")
    context = (tools | papers)[sheet](visit, about)
    shared = {"sheet": sheet, "about": about, "view": visit.view, "gm": visit.gm}
    return render(f"talathen/sheets/{sheet}.html", **shared, **context)


@router.get("/t/{token}/talathen/ledger")
def download_ledger(visit: TheVisit) -> Response:
    lines = ledger(visit.campaign.opening, visit.campaign.steps(), secrets=visit.gm)
    return download(as_csv(lines), "talathen-ledger.csv", "text/csv")


def _adjust(visit: Visit, _: str) -> Context:
    cards, view = visit.campaign.pack.card, visit.view
    choices = visit.campaign.choices(visit.name) | {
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
    return {"dials": DIALS, "choices": choices, "readings": visit.campaign.readings()}


def _back(visit: Visit, about: str) -> Context:
    known = about in map(str, range(len(visit.campaign.moves)))
    return {"way": WayBack.to(visit.campaign, int(about)) if known else None}


def _rulings(visit: Visit, _: str) -> Context:
    return {"rulings": RULINGS, "trust": visit.binder.trust, "pack": visit.campaign.pack.name}


def _recap(visit: Visit, _: str) -> Context:
    told = [" ".join(texts) for round in _rounds(visit) for _, texts in round.steps if texts]
    first, *lines = report.left_off(visit.campaign.view())
    return {"first": first, "lines": lines, "told": told}


def _report(visit: Visit, about: str) -> Context:
    every = {str(round.opening.round): round for round in _rounds(visit)}
    begun = [number for number, round in every.items() if round.closing.phase != "replenish"]
    chosen = about if about in every else (begun or list(every))[-1]
    remarks = [undo.text for undo in visit.binder.undos if str(undo.round) == chosen]
    messages = report.round_report(every[chosen], remarks)
    return {"numbers": list(every), "chosen": chosen, "messages": messages}


def _hand_over(visit: Visit, _: str) -> Context:
    return {"messages": report.hand_over(visit.campaign.view())}


def _economy(visit: Visit, _: str) -> Context:
    every = _rounds(visit)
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
    return {"charts": charts, "series": series, "labels": labels, "token": visit.viewer.token}


def _rounds(visit: Visit) -> list[Round]:
    return list(rounds(visit.campaign.opening, visit.campaign.steps()))
