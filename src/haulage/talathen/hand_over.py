"""What each round handed to the chief of staff, and what became of it. Everyone knows all of it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from haulage.core.words import listed
from haulage.talathen import orders
from haulage.talathen.books import Moved
from haulage.talathen.card_words import Passage, card_passages
from haulage.talathen.cards import Card
from haulage.talathen.history import Step
from haulage.talathen.keys import CREDITS
from haulage.talathen.pack import Pack
from haulage.talathen.state import STAFF, STOCKPILE, Phase, State


@dataclass
class Handed:
    """The copies of one card, or the credits, that a round handed over."""

    card: Card | None  # None for credits
    passages: tuple[Passage, ...]
    count: int = 0
    fates: Counter[str] = field(default_factory=Counter)  # of those that he no longer holds

    @property
    def does(self) -> str:
        return " ".join(map(str, self.passages))

    @property
    def outcome(self) -> str:
        """`1 spent (“a raid”) and 2 still held.`; nothing, while he holds them all."""
        fates = [f"{count} {fate}" for fate, count in self.fates.items()]
        if held := self.count - self.fates.total():
            fates.append(f"{held} still held")
        return f"{listed(fates)}." if self.fates else ""


def hand_overs(opening: State, steps: Iterable[Step]) -> dict[int, list[Handed]]:
    """The list of each round that has come to its hand-over, or in which he got something.

    He holds a round's cards until the next deal (T29), so that is when the next list begins.
    """
    round, lists = opening.draw_round, dict[int, dict[str, Handed]]()
    numbers = {round: opening.round}  # Of two rounds with one number, the later is listed.
    for step in steps:
        moves = [e for e in step.events if isinstance(e, Moved) and STAFF in (e.source, e.target)]
        if isinstance(step.order, orders.Deal):  # What a card hands him now is the new round's.
            if step.before.at(STAFF):
                _enter(lists[round], [moves.pop(0)], step)
            round = step.after.draw_round
        if moves or step.after.phase is Phase.STAFF:
            handed = lists.setdefault(round, {})
            _follow_exchanges(handed, [move for move in moves if move.exchanged])
            _enter(handed, [move for move in moves if not move.exchanged], step)
        if isinstance(step.order, orders.Adjust | orders.Revise):
            _follow_edits(lists.get(round, {}), step)
        numbers[step.after.draw_round] = step.after.round
    return {numbers[round]: list(handed.values()) for round, handed in lists.items()}


def _enter(handed: dict[str, Handed], moves: list[Moved], step: Step) -> None:
    for move in moves:
        for item, count in move.items.items():
            if move.source == STAFF:
                handed[item].fates[_fate(step, move)] += count
            else:
                handed.setdefault(item, _entry(step.after.pack, item)).count += count


def _follow_exchanges(handed: dict[str, Handed], moves: list[Moved]) -> None:
    """A card that is redefined or renamed is exchanged for one of another name."""
    for out, back in zip(moves[::2], moves[1::2], strict=True):
        [old], [new] = out.items, back.items
        entry = handed.pop(old)
        if earlier := handed.get(new):  # a card that had this name before
            entry.count, entry.fates = entry.count + earlier.count, entry.fates + earlier.fates
        handed[new] = entry


def _follow_edits(handed: dict[str, Handed], step: Step) -> None:
    """What he still holds is listed as it now reads."""
    pack = step.after.base_pack
    for key in step.after.cards_at(STAFF) if pack is not step.before.base_pack else ():
        handed[key] = replace(_entry(pack, key), count=handed[key].count, fates=handed[key].fates)


def _entry(pack: Pack, item: str) -> Handed:
    card = None if item == CREDITS else pack.card[item]
    return Handed(card, card_passages(pack, card) if card else ())


def _fate(step: Step, move: Moved) -> str:
    """An order makes its own move first, and the cards that it sets off make the others."""
    own = move is next(event for event in step.events if isinstance(event, Moved))
    match step.order:
        case orders.Spend(_, note) if own:
            return f"spent (“{note}”)"
        case orders.Use(number) if own:
            return f"spent (“{step.before.requests[number].title}”)"
        case orders.Adjust("handed", reason):
            return f"taken by the GM (“{reason}”)"
        case orders.Keep() | orders.Discard() | orders.Deal() if own and step.before.at(STAFF):
            return "returned to the stockpile" if move.target == STOCKPILE else "given up unspent"
    return "lost to a card"
