"""The page on which a problem is tried: its frame, and the parts that each click brings."""

from typing import Annotated, NamedTuple

from fastapi import Response
from markupsafe import Markup
from pydantic import BaseModel, Field
from starlette.background import BackgroundTasks

from haulage import bots
from haulage.bots.logistico.attempts import Verdict
from haulage.bots.logistico.reasons import told_of
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.svg import Element, element
from haulage.logistico.drawing import icons, targets
from haulage.logistico.drawing.layout import Layout, lay_out
from haulage.logistico.drawing.routes import draw_route
from haulage.logistico.drawing.trails import draw_work
from haulage.logistico.foresight import position_after
from haulage.logistico.narration import phrases
from haulage.logistico.notation import Move, parse_move
from haulage.logistico.referee import players_after
from haulage.logistico.round import storage_due
from haulage.logistico.view import own_turn
from haulage.table.caches import Memo
from haulage.table.logistico.board import chart_lanes, draw_places, place_ids
from haulage.table.logistico.draft import Draft
from haulage.table.logistico.next_turn import NextTurn
from haulage.table.logistico.offers import options
from haulage.table.logistico.photos import Photos
from haulage.table.logistico.pointing import Marks, marks_at
from haulage.table.logistico.practice.click_list import draw_clicks
from haulage.table.logistico.practice.problem import Problem
from haulage.table.logistico.practice.solver import Solver
from haulage.table.web.rendering import page, render

NO_TABLE = {"hints_allowed": False, "resting": False}  # what a draft's template asks of its game

Notation = Annotated[str, Field(max_length=5000)]

_memo = Memo()


class Attempt(BaseModel):
    """All that a practice page holds of its own."""

    draft: Notation = ""
    click: Notation = ""
    listing: bool = False  # whether the list of clicks is open
    tried: Notation = ""  # the last turn that was confirmed
    asked: bool = False  # for the answer


class Pointing(BaseModel):
    draft: Notation = ""
    target: Notation


class Told(NamedTuple):
    """A whole turn, to tell and to draw."""

    move: Move
    phrases: list[str]
    profit: int
    route: Element
    work: list[Element]  # the outlines of what it loads and delivers to


def frame(solver: Solver, problem: Problem, photos: Photos) -> Response:
    """The page, with the board drawn once. Updates fill in the rest."""
    view, layout = problem.view, lay_out(problem.view.pack)
    response = page(
        "practice/page.html",
        solver=solver,
        problem=problem,
        view=view,
        pack=view.pack,
        icons=icons,
        terrain=photos.board(layout),
        size=layout.size,
        places=place_ids(layout),
    )
    response.background = meanwhile = BackgroundTasks()
    meanwhile.add_task(bots.warm_up)
    meanwhile.add_task(chart_lanes, layout)
    return response


async def update(solver: Solver, problem: Problem, attempt: Attempt) -> Json:
    """The page's parts. They hold nothing of the answer until it is found or asked for."""
    verdict = await solver.verdict(problem, parse_move(attempt.tried)) if attempt.tried else None
    over = attempt.asked or (verdict is not None and verdict.mark.right)
    answer = await solver.explanation(problem) if over else None
    return await solver.run(_draw, problem, attempt, verdict, answer)


def marks(problem: Problem, pointing: Pointing) -> Marks:
    draft = _next_turn(problem, Attempt(draft=pointing.draft)).draft
    return marks_at(_memo, draft.reopened, position_after(draft.turn), pointing.target)


def _draw(
    problem: Problem, attempt: Attempt, verdict: Verdict | None, answer: bots.Hint | None
) -> Json:
    view, layout = problem.view, lay_out(problem.view.pack)
    next = _next_turn(problem, Attempt() if answer else attempt)
    draft, turn = next.draft, next.draft.turn
    tried = _told(layout, problem, parse_move(attempt.tried)) if verdict else None
    played = _told(layout, problem, problem.played) if problem.played else None
    best = _told(layout, problem, answer.move) if answer else None
    inputs = {"problem": problem, "view": view, "turn": turn, "icons": icons, "answer": answer}
    parts = {
        "verdict": render("practice/verdict.html", **inputs, verdict=verdict, tried=tried),
        "turn": render(
            "practice/answer.html",
            **inputs,
            verdict=verdict,
            best=best,
            played=played,
            reason=answer.reason if problem.own else told_of(turn.player.name, answer.reason),
        )
        if answer
        else _draft_panel(inputs, next, attempt.listing),
        "hand": render("practice/about.html", **inputs, played=played),
        "route": tried.route if answer and tried else _route(layout, draft),
        "advised": str(element("g", *best.work, best.route, class_="answer")) if best else "",
        **_figures(problem, draft),
        **draw_places(_memo, layout, view, None if answer else draft),
    }
    return {
        "parts": {id: str(markup).strip() for id, markup in parts.items()},
        "draft": next.move,
        "refusal": next.refusal,
        "vehicle": targets.vehicle(turn.seat, turn.vehicle),
        "aboard": turn.aboard,
        "mark": verdict and verdict.mark,
        "over": answer is not None,
    }


def _next_turn(problem: Problem, attempt: Attempt) -> NextTurn:
    draft, refusal = Draft.of(own_turn(problem.view), parse_move(attempt.draft).steps), ""
    try:
        draft = draft.reopened.after(attempt.click) if attempt.click else draft
    except Refusal as refused:
        refusal = str(refused)
    return NextTurn(
        draft=draft,
        queue=[],
        due=True,
        covered=False,
        queued=False,
        change="",
        refusal=refusal,
        lesson=None,
        held=False,
    )


def _draft_panel(inputs: Json, next: NextTurn, listing: bool) -> str:
    draft, turn = next.draft, next.draft.turn
    return render(
        "practice/turn.html",
        **inputs,
        game=NO_TABLE,
        advice=(),
        next=next,
        phrases=phrases(draft.stages),
        options=list(options(turn)),
        storage=storage_due(turn.rules, players_after(turn)[turn.seat]),
        listing=listing,
        clicks=[],
        click_buttons=Markup(draw_clicks(draft.reopened)) if listing else "",
    )


def _figures(problem: Problem, draft: Draft) -> dict[str, str]:
    """The prices, and each player's money and cargo."""
    view, turn = problem.view, draft.turn
    prices = {"rules": turn.rules, "final": view.final, "round": view.round, "taken": turn.actions}
    return {"prices": render("logistico/prices.html", **prices)} | {
        f"player-{seat}": render(
            "logistico/player.html",
            key=seat,
            player=player,
            cargo=turn.cargo if seat == turn.seat else player.cargo,
            bot=None,
            you=problem.own and seat == turn.seat,
            pack=view.pack,
            icons=icons,
        )
        for seat, player in enumerate(view.players)
    }


def _told(layout: Layout, problem: Problem, move: Move) -> Told:
    draft = Draft.of(own_turn(problem.view), move.steps)
    work = list(draw_work(layout, draft.stages, drafting=False))
    return Told(move, phrases(draft.stages), draft.turn.profit, _route(layout, draft), work)


def _route(layout: Layout, draft: Draft) -> Element:
    return draw_route(layout, draft.turn.vehicle, [stage.place for stage in draft.stages])
