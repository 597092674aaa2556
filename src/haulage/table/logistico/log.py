"""A move in the log: lines of symbols, each with its figure and with its sentence.

The symbols go by the names that `symbols.html` draws them under.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any, Literal, NamedTuple, assert_never

from markupsafe import Markup

from haulage.core.event import Event, LogEntry
from haulage.logistico.events import Paid
from haulage.logistico.history import PastTurn
from haulage.logistico.narration import turn_events
from haulage.logistico.notation import Give, Go, Load, Rest, Sell, Show, Take, Unload
from haulage.logistico.pieces import Goods
from haulage.logistico.referee import players_after
from haulage.logistico.round import pass_on
from haulage.logistico.state import Due, Position
from haulage.logistico.steps import stages_of
from haulage.logistico.turn import Turn, begin_turn
from haulage.table.web.context import Context
from haulage.table.web.rendering import render

Symbols = tuple[str, ...]  # those that are read together, such as an arrow and its good


class Line(NamedTuple):
    kind: Literal["turn", "storage", "round", "end"]
    lead: str  # the symbol that it begins with
    seat: int | None
    label: str  # a player's name, or a round's number
    steps: Sequence[Symbols]
    figure: int  # what the player gained, what a delivery now earns, or what the winner has
    sentence: str


def draw_entry(
    context: Context[Any], entry: LogEntry, history: Sequence[PastTurn], hinted: Collection[int]
) -> Markup:
    past, hint = history[entry.move], entry.move in hinted

    def draw() -> Markup:
        lines = move_lines(past, hinted=hint)
        return Markup(render("logistico/log_entry.html", move=entry.move, lines=lines))

    return context.memo.get((draw_entry, entry.move), (past, hint), draw)


def move_lines(past: PastTurn, *, hinted: bool = False) -> list[Line]:
    """A turn's line and then, if it ended a round, those of the storage and of what follows."""
    before = past.before
    stages = stages_of(begin_turn(before, past.spent), past.move.steps)
    played = replace(before, players=players_after(stages[-1]), demands=stages[-1].demands)
    after, closing = pass_on(played, Due(past.seat, past.vehicle))
    return [_turn_line(stages, hinted), *(_closing_line(event, after) for event in closing)]


def _turn_line(stages: list[Turn], hinted: bool) -> Line:
    turn = stages[-1]
    steps, sentences = list(_steps(stages)), [event.text for event in turn_events(stages)]
    if hinted:
        steps.append(("hint",))
        sentences.append("With a hint.")
    name = turn.player.name
    return Line("turn", turn.vehicle, turn.seat, name, steps, turn.profit, " ".join(sentences))


def _steps(stages: list[Turn]) -> Iterator[Symbols]:
    """What the vehicle does. Several moves in a row are one arrow, as they are one phrase."""
    for symbols, alike in groupby(_step(before, after) for before, after in pairwise(stages)):
        yield from [symbols] if symbols == ("go",) else alike


def _step(before: Turn, after: Turn) -> Symbols:
    match step := after.steps[-1]:
        case Go():
            return ("go",)
        case Load(colour):
            return "load", f"good-{colour}"
        case Unload(colour) if after.demands == before.demands:
            return "unload", f"good-{colour}"
        case Unload(colour):
            card = ("card",) if after.cards != before.cards else ()
            return f"disc-{colour}", "delivered", *card
        case Give(colour, vehicle):
            return "unload", f"good-{colour}", vehicle
        case Take(colour, vehicle):
            return "load", f"good-{colour}", vehicle
        case Show():
            return ("card",)
        case Sell():
            return "sold", *_goods(after.aboard)
        case Rest():
            return ("rest",)
        case _:
            assert_never(step)


def _closing_line(event: Event, after: Position) -> Line:
    if isinstance(event, Paid):
        player = after.players[event.seat]
        stored = [_goods(goods) for goods in player.cargo.values() if goods]
        return Line("storage", "storage", event.seat, player.name, stored, event.amount, event.text)
    if after.over:
        winners = [after.players[seat] for seat in after.winners]
        names = ", ".join(winner.name for winner in winners)
        return Line("end", "winner", None, names, [], winners[0].money, event.text)
    label, last = str(after.round), [("last",)] if after.final else []
    return Line("round", "round", None, label, last, after.income.delivery, event.text)


def _goods(goods: Goods) -> Symbols:
    return tuple(f"good-{colour}" for colour in goods)
