"""Who is owed what at a round's end: the other commands, the contracts, and the players."""

from collections.abc import Iterator

from haulage.core.words import counted, listed
from haulage.talathen.books import item_words
from haulage.talathen.card_words import effect_passage
from haulage.talathen.changes.subjects import target_names
from haulage.talathen.effects import asked
from haulage.talathen.history import Span
from haulage.talathen.state import STAFF, Held, Phase, State
from haulage.talathen.terms import last_round
from haulage.talathen.view import View


def owed(span: Span) -> Iterator[str]:
    state = span.closing
    yield from _requests(span)
    yield from _falling_due(state)
    if held := state.at(STAFF):
        yield f"The chief of staff holds {item_words(state.pack, held)}."
    yield from _players(span.public.closing)


def penalty(state: State, contract: Held) -> str:
    """What a contract does if its term runs out, as a sentence."""
    effect = state.pack.card[contract.card].otherwise
    return str(effect_passage(state.pack, effect, names=target_names(state, contract.targets)))


def _requests(span: Span) -> Iterator[str]:
    """Each request that was open at some time in the round, as it last stood."""
    states = [span.opening, *(step.after for step in span.steps)]
    last_seen = {number: state for state in states for number in state.requests}
    had_their_turn = {
        number
        for step in span.steps
        if (step.before.phase, step.after.phase) == (Phase.STAFF, Phase.END)
        for number in step.after.requests
    }
    for number, state in last_seen.items():
        request, earlier = state.requests[number], span.opening.requests.get(number)
        title, lacks = f"“{request.title}”", item_words(state.pack, request.missing)
        if not request.missing:
            if earlier is None or earlier.missing:
                yield f"{title} got all that it asked for: {item_words(state.pack, request.items)}."
        elif number not in span.closing.requests:
            yield f"{title} was dropped, still short of {lacks}."
        elif number in had_their_turn:
            yield f"{title} fell short, and lacks {lacks}."
        else:
            yield f"{title} is waiting for {lacks}."


def _falling_due(state: State) -> Iterator[str]:
    """The contracts that cost something when their terms end, or that end with the next round."""
    for contract in state.contracts:
        card, last = state.pack.card[contract.card], last_round(state, contract)
        if last is None:
            continue
        otherwise = penalty(state, contract)
        asks = f"{card.name} asks for {item_words(state.pack, asked(card))} by the end of round"
        if card.asks and otherwise:
            yield f"{asks} {last}. Otherwise: {otherwise}"
        elif otherwise:
            yield f"{card.name} falls due at the end of round {last}: {otherwise}"
        elif card.asks and last <= state.round + 1:
            yield f"{asks} {last}."


def _players(view: View) -> Iterator[str]:
    for player in view.players.values():
        clout = [f"{player.clout} clout"] if player.clout else []
        credits = [f"{counted(player.credits, 'credit')} saved"] if player.credits else []
        if clout or credits:
            yield f"{player.name} has {listed(clout + credits)}."
