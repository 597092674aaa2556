"""Choosing a turn, and playing on."""

from haulage.bots.logistico.kernel.beams import scrambled
from haulage.bots.logistico.kernel.compiling import compiled, entry
from haulage.bots.logistico.kernel.forecast import survey_table
from haulage.bots.logistico.kernel.layout import (
    Board,
    Lineup,
    Position,
    Search,
    Style,
    Weights,
)
from haulage.bots.logistico.kernel.rules import pass_turn, run_ending
from haulage.bots.logistico.kernel.search import list_endings, list_other_stops
from haulage.bots.logistico.kernel.survey import begin_survey
from haulage.bots.logistico.kernel.valuation import judge


@compiled
def _judge_endings(
    board: Board, position: Position, style: Style, weights: Weights, search: Search
) -> None:
    for index in range(search.first_ending, search.ending_count):
        ending = search.endings[index]
        rough = ending.worth - ending.surprise
        ending.surprise = (1 - style.doubt) * (
            judge(board, position, weights, search, ending) - rough
        )
        ending.worth = rough + ending.surprise


@entry
def choose(board: Board, position: Position, style: Style, weights: Weights, search: Search) -> int:
    """Leave the turn's best endings in the search, each with its worth, and say which is best."""
    list_endings(board, position, style, search)
    if style.plans:
        _judge_endings(board, position, style, weights, search)
        list_other_stops(board, position, style, search)
        _judge_endings(board, position, style, weights, search)
    best = 0
    for index in range(search.ending_count):
        ending = search.endings[index]
        ending.worth += style.noise * scrambled(ending.key ^ style.seed) / 2.0**64
        if ending.worth > search.endings[best].worth:
            best = index
    return best


@entry
def end_turn(position: Position, search: Search, ending: int) -> None:
    run_ending(position, search, search.endings[ending])


@entry
def pass_on(board: Board, position: Position) -> None:
    pass_turn(board, position)


@compiled
def survey_seat(board: Board, position: Position, style: Style, search: Search, seat: int) -> None:
    """Survey a seat between two rounds, ready for `prospects`."""
    begin_survey(board, position, style, search.survey, seat, 0)
    survey_table(board, position, style, search.survey)


@entry
def play_on(
    board: Board, position: Position, lineup: Lineup, weights: Weights, search: Search, round: int
) -> None:
    """Play to the end of a round, or of the game if that comes first."""
    while not position.over and position.this_round <= round:
        best = choose(board, position, lineup.styles[position.seat], weights, search)
        run_ending(position, search, search.endings[best])
        pass_turn(board, position)
