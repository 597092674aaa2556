"""The full log of a round, the hand-over list and the recap. They tell what everyone knows."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from haulage.core.chat import as_messages, bullets, section
from haulage.core.words import counted, listed
from haulage.talathen.agenda import agenda
from haulage.talathen.hand_over import Handed
from haulage.talathen.history import Round
from haulage.talathen.keys import CREDITS
from haulage.talathen.state import Phase
from haulage.talathen.view import Cards, View


def full_log(round: Round, remarks: Iterable[str] = ()) -> list[str]:
    """A round's log as Markdown messages. `remarks` are what the table has to add."""
    lines = [f"## Talathen logistics, round {round.opening.round}: the full log"]
    for phase, steps in groupby(round.steps, key=lambda step: step[0]):
        told = [texts for _, texts in steps if texts]
        if phase is Phase.REPLENISH:
            told = [[text] for texts in told for text in texts]
        lines += section(phase.label, bullets(map(" ".join, told)))
    lines += section("At the table", bullets(remarks))
    lines += section("The books", bullets(standing(round.closing, round.opening)))
    return as_messages(lines)


def hand_over(round: int, handed: Iterable[Handed]) -> list[str]:
    """What a round handed to the chief of staff and what became of it, as Markdown messages."""
    lines = [_handed_words(each) for each in handed] or ["Nothing has been handed over."]
    return as_messages([f"## For the chief of staff, round {round}", *bullets(lines)])


def left_off(view: View) -> Iterator[str]:
    """Where the campaign stands, for a group that has forgotten everything."""
    due = "The next step is the deal" if view.phase is Phase.REPLENISH else view.phase.cue[:-1]
    yield f"Round {view.round}. {due}."
    yield from (f"{each.text}." for each in agenda(view))
    yield from _open_requests(view)
    yield from standing(view, view)


def standing(view: View, before: View) -> Iterator[str]:
    yield (
        f"The treasury holds {_since(view.treasury, before.treasury)}, "
        f"and income is {_since(view.income, before.income)}."
    )
    made = (f"{view.resources[key]} {value}" for key, value in view.manufacturing.items() if value)
    yield f"Manufacturing: {listed(made)}."
    yield f"The stockpile: {listed(card_names(view.stockpile))}."
    credits = [counted(view.staff_credits, "credit")] if view.staff_credits else []
    if held := card_names(view.staff) + credits:
        yield f"The chief of staff holds {listed(held)}."
    for contract in view.contracts:
        term = f", to round {contract.last_round}" if contract.last_round else ""
        yield f"Contract: {contract.card.name}{term}. {contract.card.does}"
    for asset in view.assets:
        term = f", to round {asset.last_round}" if asset.last_round else ""
        yield f"{asset.card.kind.title()}: {asset.card.name}{term}. {asset.card.does}"
    if view.counters:
        yield f"Counters: {listed(f'{name} {count}' for name, count in view.counters.items())}."
    for player in view.players.values():
        if player.credits or player.clout:
            yield f"{player.name} has {counted(player.credits, 'credit')} and {player.clout} clout."
    yield from _casualties(view)


def copies(name: str, count: int) -> str:
    return name if count == 1 else f"{count} × {name}"


def card_names(cards: Iterable[Cards]) -> list[str]:
    return [copies(card.name, card.count) for card in cards]


def _handed_words(handed: Handed) -> str:
    card, count = handed.card, handed.count
    what = f"{count} × {card.name}" if card else counted(count, "credit")
    return f"{what}: {handed.outcome} {handed.does}" if handed.outcome else f"{what}. {handed.does}"


def _open_requests(view: View) -> Iterator[str]:
    for request in view.requests:
        lacks = [
            counted(count, "credit") if key == CREDITS else copies(request.names[key], count)
            for key, count in request.missing.items()
        ]
        if lacks:
            yield f"Request {request.number}, “{request.title}”, lacks {listed(lacks)}."


def _casualties(view: View) -> Iterator[str]:
    for character in view.characters.values():
        if character.captured:
            yield f"{character.name} is captured."
        elif character.wounded_until >= view.round:
            yield f"{character.name} is wounded through round {character.wounded_until}."
    yield from (f"{ship.name} is held by the Empire." for ship in view.ships.values() if ship.held)
    if view.squadrons:
        yield f"Fighters: {listed(f'{s.name} {s.fighters}' for s in view.squadrons.values())}."


def _since(now: int, before: int) -> str:
    return str(now) if now == before else f"{now} (from {before})"
