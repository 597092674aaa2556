"""Who and what is fit for duty (T17, T18, T21), and what follows when that changes."""

from collections import Counter

from haulage.core.refusal import Refusal
from haulage.core.words import counted
from haulage.talathen.books import Books
from haulage.talathen.state import Run, Stage, State


def require_at_liberty(state: State, key: str) -> None:
    character = state.characters[key]
    if character.captured:
        raise Refusal(f"{character.name} is captured, and does nothing until freed.", "T21")


def fit_to_run(state: State, key: str) -> bool:
    character = state.characters[key]
    return not character.captured and character.wounded_until < state.round


def rich_characters(state: State, player: str) -> int:
    """The captured receive nothing (T21)."""
    return sum(c.player == player and c.rich and not c.captured for c in state.characters.values())


def spare_fighters(state: State, key: str, besides: str | None = None) -> int:
    """A squadron's fighters that escort no run, leaving one smuggler's run aside."""
    squadron = state.squadrons[key]
    busy = sum(run.escort.get(key, 0) for who, run in state.now.runs.items() if who != besides)
    return max(0, squadron.fighters - busy) if squadron.free else 0


def stand_down(books: Books) -> None:
    """Drop the offers, runs and escorts that a change to the crew has made impossible."""
    state = books.state
    offers = {
        officer: offer
        for officer, offer in state.now.offers.items()
        if officer in state.characters and not state.characters[officer].captured
    }
    fighters = Counter({key: squadron.fighters for key, squadron in state.squadrons.items()})
    runs = {}
    for smuggler, run in state.now.runs.items():
        world = state.pack.world[run.world].name
        if not _can_go_on(state, smuggler, run):
            books.say(f"The run to {world} is called off.")
            continue
        escort = Counter(run.escort) & fighters
        if run.stage is Stage.PLANNED:
            escort = Counter({key: n for key, n in escort.items() if state.squadrons[key].free})
        if escort != Counter(run.escort) and not run.stage.settled:
            books.say(f"The run to {world} now has {counted(escort.total(), 'fighter')}.")
        fighters -= escort
        used = tuple(escort) if run.stage is Stage.PLANNED else run.squadrons
        runs[smuggler] = run._replace(escort=dict(escort), squadrons=used)
    books.set_now(offers=offers, runs=runs)


def _can_go_on(state: State, smuggler: str, run: Run) -> bool:
    if smuggler not in state.characters or run.ship not in state.ships:
        return False
    fit = fit_to_run(state, smuggler) and not state.ships[run.ship].held
    return fit or run.stage is not Stage.PLANNED
