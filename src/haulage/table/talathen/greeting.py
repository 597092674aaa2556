"""The greeting of a player who is new to a Talathen table, and how to play."""

from fastapi import APIRouter

from haulage.core.json_files import Json
from haulage.table.play.talathen.view import CampaignView
from haulage.table.refusals import Forbidden
from haulage.table.talathen.routes import TheContext
from haulage.table.web.rendering import render
from haulage.talathen.action_words import action_words
from haulage.talathen.phases.commanders import POSTS, TITLES
from haulage.talathen.view import View

router = APIRouter(prefix="/t/{token}/talathen")


@router.get("/greeting")
def greeting(context: TheContext) -> Json:
    campaign = context.read(CampaignView)
    table, view = campaign.table, campaign.view
    if table.viewer.seat is None or campaign.name is None:
        raise Forbidden("Only a seat is greeted.")
    markup = render("talathen/greeting.html", table=table, view=view, parts=_parts_played(view))
    return {"markup": markup}


@router.get("/how")
def how_to_play(context: TheContext) -> Json:
    view = context.read(CampaignView).view
    actions = {"does": action_words(view), "titles": TITLES, "posts": POSTS}
    return {"markup": render("talathen/how.html", view=view, **actions)}


def _parts_played(view: View) -> list[str]:
    """The viewer's characters, each with any posts and ship, and then their offices."""
    parts = []
    for key, character in view.characters.items():
        if character.player == view.viewer:
            roles = (
                [post.label for post in view.officers[key].posts] if key in view.officers else []
            )
            roles += ["smuggler"] if character.ship else []
            parts.append(f"{character.name} ({', '.join(roles)})" if roles else character.name)
    offices = {"the chief of staff": view.chief, "the fighter commander": view.fighter_commander}
    return [*parts, *(office for office, player in offices.items() if player == view.viewer)]
