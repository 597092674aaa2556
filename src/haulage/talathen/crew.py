"""Who and what is fit for duty (T17, T18, T21), and what follows when that changes."""

from haulage.core.refusal import Refusal
from haulage.core.words import counted
from haulage.talathen.books import Books
from haulage.talathen.changes.lasting import in_force, rebent
from haulage.talathen.state import Items, Run, Stage, State, less


def require_at_liberty(state: State, key: str) -> None:
    character = state.characters[key]
    if character.captured:
        raise Refusal(f"{character.name} is captured, and does nothing until freed.", "T21")


def require_posts_allowed(state: State) -> None:
    holders = list(state.posts.values())
    for key in holders:
        if holders.count(key) > 1 and not state.pack.rulings.several_posts:
            name = state.characters[key].name
            raise Refusal(f"{name} would hold two posts: empty one of them first.", "T10")


def rich_characters(state: State) -> dict[str, int]:
    """How many rich characters each player has at liberty, if any (T21)."""
    characters = in_force(state).characters.values()
    players = [c.player for c in characters if c.rich and not c.captured]
    return {player: players.count(player) for player in players if player}


def assigning(state: State) -> bool:
    """Whether runs may still be assigned, which is until anyone rolls (T17)."""
    stages = {run.stage for run in state.now.runs.values()}
    return not state.now.launched and stages <= {Stage.PLANNED}


def spare_fighters(state: State, key: str, besides: str | None = None) -> int:
    """A squadron's fighters that escort no run, leaving one smuggler's run aside."""
    squadron = in_force(state).squadrons[key]
    busy = sum([run.escort.get(key, 0) for who, run in state.now.runs.items() if who != besides])
    offered = (
        (state.now.offered or {}).get(key, 0) if state.fighter_commander else squadron.fighters
    )
    return max(0, min(squadron.fighters, offered) - busy) if squadron.free else 0


def free_rerolls(state: State, run: Run) -> int:
    """How many more times a run may reroll the despair die without losing a fighter (T20)."""
    left = state.pack.rules.free_rerolls - run.free_rerolls_used
    return left if left > 0 else 0


def stand_down(books: Books) -> None:
    """Drop the offers, runs and escorts that a change to the crew has made impossible."""
    if not (books.state.now.offers or books.state.now.runs):
        return
    state = in_force(rebent(books.state))
    offers = {
        officer: offer
        for officer, offer in state.now.offers.items()
        if officer in state.characters and not state.characters[officer].captured
    }
    for officer in state.now.offers:
        if officer not in offers and officer in state.characters:
            books.say(f"{state.characters[officer].name}'s roll goes unused.")
    fighters: Items = {key: squadron.fighters for key, squadron in state.squadrons.items()}
    if state.fighter_commander and state.now.offered is not None and assigning(state):
        fighters = _within(fighters, state.now.offered)
    runs = {}
    for smuggler, run in state.now.runs.items():
        left = _what_is_left(state, smuggler, run, fighters)
        if left != run and (fate := _loss_words(run, left)):
            books.say(f"The run to {state.pack.world[run.world].name} {fate}.")
        if left:
            fighters = less(fighters, left.escort)
            runs[smuggler] = left
    books.set_now(offers=offers, runs=runs)


def _loss_words(run: Run, left: Run | None) -> str:
    if left is None:
        return "is called off"
    if left.stage is not run.stage:
        return "ends here"
    if left.escort != run.escort and not run.stage.settled:
        return f"now has {counted(sum(left.escort.values()), 'fighter')}"
    return ""


def _within(fighters: Items, most: Items) -> Items:
    return {key: min(n, most[key]) for key, n in fighters.items() if n and most.get(key)}


def _what_is_left(state: State, smuggler: str, run: Run, fighters: Items) -> Run | None:
    """A run without what it has lost. Only a plan can be called off, never a rolled run."""
    whole = smuggler in state.characters and run.ship in state.ships
    escort = _within(run.escort, fighters) if run.escort else run.escort
    if run.stage is not Stage.PLANNED:
        stage = run.stage if whole else Stage.STOPPED
        asked = run.asked and whole and bool(escort) and not free_rerolls(state, run)
        intact = (escort, stage, asked) == (run.escort, run.stage, run.asked)
        return run if intact else run._replace(escort=escort, stage=stage, asked=asked)
    if not (whole and state.characters[smuggler].fit_in(state.round)) or state.ships[run.ship].held:
        return None
    if not state.pack.world[run.world].open:
        return None
    escort = {key: count for key, count in escort.items() if state.squadrons[key].free}
    return run._replace(escort=escort, squadrons=tuple(escort))
