"""The Talathen page: the parts of the command board, made from a view."""

from fastapi import APIRouter
from pydantic import Field

from haulage.core.json_files import Json
from haulage.core.schema import Count
from haulage.dice.faces import Die
from haulage.dice.symbols import NOUNS
from haulage.table.present import Present
from haulage.table.rendering import LogPages, render
from haulage.table.talathen import console, drafting, opening, sheets
from haulage.table.talathen.outlook import Outlook
from haulage.table.talathen.visit import TheVisit, sitting_of
from haulage.table.viewer import Role, Viewer
from haulage.talathen import Phase
from haulage.talathen.agenda import agenda
from haulage.talathen.notation import ORDERS, usage
from haulage.talathen.phases.commanders import TITLES
from haulage.talathen.powers import Powers
from haulage.talathen.rules import Risk

router = APIRouter()
for module in (console, drafting, opening, sheets):
    router.include_router(module.router)


class Showing(LogPages):
    escorts: dict[str, Count] = Field(default_factory=dict)  # being weighed, by smuggler
    sheet: sheets.Sheet | None = None
    about: str = ""  # what the sheet is open at


def frame(now: Present, viewer: Viewer, owner: bool) -> str:
    sitting, gm = sitting_of(now), viewer.role is Role.HOST
    watch = next(each for each in now.viewers if each.role is Role.WATCH)
    return render(
        "talathen/page.html",
        viewer=viewer,
        owner=owner,
        gm=gm,
        name=sitting.name_of(viewer),
        notes=sitting.binder.notes if gm else "",
        shared=watch.token if gm else "",
        dice=Die,
        symbols=NOUNS,
        usages=[usage(verb) for verb in ORDERS],
    )


@router.post("/t/{token}/talathen")
def scene(showing: Showing, visit: TheVisit) -> Json:
    view, trust = visit.view, visit.binder.trust
    still_open = agenda(view)
    mine = [each for each in still_open if view.viewer and each.player == view.viewer]
    context = {
        "view": view,
        "can": Powers(view),
        "real_dice": visit.gm or trust.real_dice,
        "own_pools": visit.gm or trust.own_pools,
        "agenda": still_open,
        "mine": mine,
        "outlook": Outlook(view),
        "escorts": showing.escorts,
        "played": len(visit.campaign.moves),
        "phases": list(Phase),
        "risks": Risk,
        "titles": TITLES,
    } | showing.context(visit.binder.with_undos(visit.campaign.log(visit.name)))
    files = {"desk": f"phases/{view.phase}"}
    files |= {
        part: part for part in ("gauges", "status", "latest", "board", "crew", "stores", "log")
    }
    parts = {part: render(f"talathen/{file}.html", **context) for part, file in files.items()}
    parts["who"] = render("talathen/who.html", gm=visit.gm, name=visit.name)
    parts["sheet-body"] = sheets.draw(showing.sheet, showing.about, visit) if showing.sheet else ""
    return {
        "version": visit.version,
        "phase": visit.status,
        "due": bool(mine),
        "allowed": {key: context[key] for key in ("real_dice", "own_pools")},
        "parts": parts,
    }
