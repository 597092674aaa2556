"""Which dice a character rolls (T2, T3, T13, T19)."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from haulage.core.refusal import Refusal
from haulage.dice.faces import Die
from haulage.dice.pool import MOST_DICE, NO_DICE, Pool, several
from haulage.dice.possible import can_show
from haulage.dice.symbols import Roll, tally_words
from haulage.talathen.cards import RollKind
from haulage.talathen.changes.lasting import in_force
from haulage.talathen.dice_changes import DiceChange, changed, fixed_symbols
from haulage.talathen.pack import Pack
from haulage.talathen.rules import Risk, Rules
from haulage.talathen.state import Action, Edge, State

Decided = TypeVar("Decided")
MOST_ROLLED = 100  # with support and the GM's changes


def against(pack: Pack, action: Action) -> Pool:
    hard = action is Action.SUPPORT
    difficulty = pack.rules.support_difficulty if hard else pack.rulings.mental_difficulty
    return several(Die.DIFFICULTY, difficulty)


def mental_pool(
    state: State, officer: str, action: Action, changes: Iterable[DiceChange] = ()
) -> Pool:
    pool = in_force(state).characters[officer].mental + against(state.pack, action)
    return changed(pool + edge_dice(state.edges, RollKind.MENTAL, state.round), changes)


def smuggling_pool(
    state: State, smuggler: str, world: str, changes: Iterable[DiceChange] = ()
) -> Pool:
    state = in_force(state)
    pack, skill = state.pack, state.characters[smuggler].smuggling
    lent = lent_to_runs(state.now.support, state.edges, state.round)
    return changed(run_dice(pack.rules, skill, pack.world[world].risk, lent), changes)


def run_dice(rules: Rules, skill: Pool, risk: Risk, lent: Pool) -> Pool:
    """The pool of a smuggling roll, before the GM's changes (T19)."""
    return skill + several(Die.DIFFICULTY, rules.risk.of(risk)) + lent


def lent_to_runs(support: Pool, edges: Iterable[Edge], round: int) -> Pool:
    """The dice that every smuggler gets this round, from the Director (T13) and from cards."""
    return support + edge_dice(edges, RollKind.SMUGGLING, round)


def decided(outcome: Decided | None) -> Decided:
    """An order's outcome, which a record must hold, so that replaying never draws."""
    if outcome is None:
        raise Refusal('In a record, this order needs "=" and what chance decided.')
    return outcome


def require_rollable(pool: Pool) -> None:
    if not 0 < len(pool.dice) <= MOST_ROLLED:
        reason = f"A roll has 1 to {MOST_ROLLED} dice, and this has {len(pool.dice)}."
        raise Refusal(f"{reason}{_how_to_trim(pool)}", "T3")


def _how_to_trim(pool: Pool) -> str:
    """Advice with a change that the GM can type as it stands, if the pool is too large."""
    if (excess := len(pool.dice) - MOST_ROLLED) <= 0:
        return ""
    [(die, count)] = Counter(pool.dice).most_common(1)
    return f' The GM can take some off, as in "with -{min(excess, count, MOST_DICE)}{die}".'


def counted_roll(rolled: Roll, pool: Pool, changes: Iterable[DiceChange]) -> Roll:
    """Check a roll against its pool, and add the fixed symbols."""
    require_rollable(pool)
    if rolled.faces and sorted([die for die, _ in rolled.faces]) != sorted(pool.dice):
        raise Refusal(f"Those faces are not of this roll's dice, which are {pool.words}.", "T3")
    return rolled.plus(fixed_symbols(changes)) if changes else rolled


def roll_words(rolled: Roll, pool: Pool, roll: Roll) -> str:
    """The counted roll, and how it came about."""
    how = str(rolled)
    if not rolled.faces:
        doubt = "" if can_show(pool, rolled) else ", which those dice cannot show"
        how = f"typed in for {pool} as {rolled}{doubt}"
    added = f", with {tally_words(roll.added)} added" if roll.added else ""
    return f"{roll.words} ({how}{added})"


def edge_dice(edges: Iterable[Edge], kind: RollKind, round: int) -> Pool:
    lent = NO_DICE
    for edge in edges:
        if edge.kind is kind and edge.round == round:
            lent += edge.dice
    return lent
