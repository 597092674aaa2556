"""Phase 3: runs, escorts and the despair die (T17 to T21)."""

from typing import assert_never

from haulage.core.refusal import Refusal
from haulage.core.words import counted, listed
from haulage.dice.symbols import Roll
from haulage.talathen.books import Books, credit_words, require_phase
from haulage.talathen.changes.lasting import in_force
from haulage.talathen.changes.subjects import at_market
from haulage.talathen.crew import assigning, free_rerolls, require_at_liberty, spare_fighters
from haulage.talathen.effects import resolve
from haulage.talathen.gain import counted_successes
from haulage.talathen.keys import CREDITS
from haulage.talathen.orders import (
    Accept,
    Ask,
    Despair,
    DespairResult,
    Launch,
    Recall,
    Refuse,
    Reroll,
    Send,
    Smuggle,
    SmugglerOrder,
)
from haulage.talathen.pack import Pack
from haulage.talathen.pools import counted_roll, decided, roll_words, smuggling_pool
from haulage.talathen.state import STOCKPILE, SUPPLY, Phase, Run, Stage, State, less
from haulage.talathen.worlds import Fate

NO_ESCORT = "No escorting fighter is left to allow a reroll."
AWAITS = {
    Stage.PLANNED: "has yet to make the smuggling roll",
    Stage.FAILED: "has yet to roll the despair die",
    Stage.DESPAIRING: "has yet to reroll the despair die, or accept it",
    Stage.THROUGH: "has got through already",
    Stage.STOPPED: "has finished this round's run",
}


def smuggle(books: Books, order: SmugglerOrder) -> None:
    require_phase(books.state, Phase.SMUGGLERS, "Smuggling")
    if isinstance(order, Launch):
        _launch(books)
        return
    state, who = books.state, order.smuggler
    match order:
        case Send():
            _send(books, order)
        case Recall():
            _require_assigning(state)
            run_at(state, who, Stage.PLANNED)
            books.set_now(runs={key: run for key, run in state.now.runs.items() if key != who})
            books.say(f"{state.characters[who].name} stays home.")
        case Smuggle():
            _roll(books, order, run_at(state, who, Stage.PLANNED))
        case Despair():
            _despair(books, who, run_at(state, who, Stage.FAILED), decided(order.result))
        case Reroll():
            run = _pay_for_reroll(books, order, run_at(state, who, Stage.DESPAIRING))
            _despair(books, who, run, decided(order.result))
        case Accept():
            _meet_fate(books, who, run_at(state, who, Stage.DESPAIRING))
        case Ask():
            _ask(books, who, run_at(state, who, Stage.DESPAIRING))
        case Refuse():
            _refuse(books, who, run_at(state, who, Stage.DESPAIRING))
        case _:
            assert_never(order)


def run_at(state: State, smuggler: str, stage: Stage) -> Run:
    name, run = state.characters[smuggler].name, state.now.runs.get(smuggler)
    if run is None:
        raise Refusal(f"{name} has not been sent anywhere this round.", "T17")
    if run.stage is not stage:
        raise Refusal(f"{name} {AWAITS[run.stage]}.", "T19" if stage is Stage.PLANNED else "T20")
    return run


def earnings(roll: Roll, pack: Pack) -> int:
    """A credit for each triumph, and for each whole pair of successes (T19)."""
    successes = max(0, counted_successes(roll, pack.rulings))
    return roll.triumphs + successes // pack.rules.successes_per_credit


def require_all_settled(state: State) -> None:
    for smuggler, run in state.now.runs.items():
        if not run.stage.settled:
            raise Refusal(f"{state.characters[smuggler].name} {AWAITS[run.stage]}.", "T19")


def _send(books: Books, order: Send) -> None:
    """Plan a smuggler's run, or change their plan."""
    state, smuggler = books.state, books.state.characters[order.smuggler]
    _require_assigning(state)
    require_at_liberty(state, order.smuggler)
    if not smuggler.fit_in(state.round):
        until = smuggler.wounded_until
        raise Refusal(f"{smuggler.name} is wounded, and misses runs through round {until}.", "T21")
    ship = order.ship or smuggler.ship
    if ship is None:
        raise Refusal(f'{smuggler.name} has no usual ship: name one, with "in".', "T17")
    run = Run(order.world, ship, order.escort, squadrons=tuple(order.escort))
    _require_free(state, order.smuggler, run)
    _update(books, order.smuggler, run)
    if books.narrated:
        books.say(f"{smuggler.name} is sent {_plan_words(state, run)}.")


def _plan_words(state: State, run: Run) -> str:
    escort = [f"{count} of {state.squadrons[key].name}" for key, count in run.escort.items()]
    guard = f"escorted by {listed(escort)}" if escort else "unescorted"
    return f"to {state.pack.world[run.world].name} in {state.ships[run.ship].name}, {guard}"


def _launch(books: Books) -> None:
    _require_assigning(books.state)
    if not books.state.now.runs:
        raise Refusal("Nobody has been sent yet.", "T17")
    books.set_now(launched=True)
    books.say("The runs are launched, and the smugglers may roll.")


def _require_assigning(state: State) -> None:
    if not assigning(state):
        raise Refusal("The runs are under way, so the assignments stand.", "T17")


def require_world(state: State, world: str, smuggler: str | None = None) -> None:
    if not state.pack.world[world].open:
        raise Refusal(f"{state.pack.world[world].name} is closed to smugglers.", "T17")
    for key, run in state.now.runs.items():
        if run.world == world and key != smuggler:
            rival = state.characters[key].name
            raise Refusal(f"{rival} is going to {state.pack.world[world].name}.", "T17")


def require_ship(state: State, ship: str, smuggler: str | None = None) -> None:
    name = state.ships[ship].name
    if in_force(state).ships[ship].held:
        raise Refusal(f"{name} is held by the Empire.", "T21")
    for key, run in state.now.runs.items():
        if run.ship == ship and key != smuggler:
            raise Refusal(f"{state.characters[key].name} is flying {name}.", "T17")


def _require_free(state: State, smuggler: str, run: Run) -> None:
    state = in_force(state)
    require_world(state, run.world, smuggler)
    require_ship(state, run.ship, smuggler)
    for key, count in run.escort.items():
        squadron = state.squadrons[key]
        if not squadron.free:
            raise Refusal(f"Fighter command cannot spare {squadron.name}.", "T18")
        if count > (spare := spare_fighters(state, key, besides=smuggler)):
            fighters = counted(spare, "fighter")
            if state.fighter_commander:
                offers = f"offers {fighters} of {squadron.name} for this run"
                raise Refusal(f"The fighter commander {offers}, not {count}.", "T18")
            raise Refusal(f"{squadron.name} has {fighters} to spare, not {count}.", "T18")


def _roll(books: Books, order: Smuggle, run: Run) -> None:
    state, rolled = books.state, decided(order.roll)
    pool = smuggling_pool(state, order.smuggler, run.world, order.changes)
    roll = counted_roll(rolled, pool, order.changes)
    name, world = state.characters[order.smuggler].name, state.pack.world[run.world].name
    stage = Stage.THROUGH if roll.passed else Stage.FAILED
    _update(books, order.smuggler, run._replace(stage=stage, roll=roll))
    if books.narrated:
        fares = "gets through" if roll.passed else "fails to get"
        books.say(f"{name} {fares} to {world}: {roll_words(rolled, pool, roll)}.")
    if roll.passed:
        earned = earnings(roll, state.pack)
        books.move({CREDITS: earned}, SUPPLY, STOCKPILE, f"The run earns {credit_words(earned)}.")


def _ask(books: Books, smuggler: str, run: Run) -> None:
    """Ask the fighter commander to give up a fighter for a reroll."""
    state, name = books.state, books.state.characters[smuggler].name
    if state.fighter_commander is None:
        raise Refusal('Nobody is fighter commander, so "reroll" needs nobody\'s leave.', "T20")
    if free_rerolls(state, run):
        raise Refusal(f'{name} has a free reroll, so "reroll" needs nobody\'s leave.', "T20")
    if run.asked:
        raise Refusal(f"{name} has asked already.", "T20")
    if not run.escort:
        raise Refusal(NO_ESCORT, "T20")
    _update(books, smuggler, run._replace(asked=True))
    books.say(f"{name} asks the fighter commander for a fighter, to reroll the despair die.")


def _refuse(books: Books, smuggler: str, run: Run) -> None:
    name = books.state.characters[smuggler].name
    if not run.asked:
        raise Refusal(f"{name} has not asked for a fighter.", "T20")
    books.say(f"The fighter commander will not lose a fighter for {name}.")
    _meet_fate(books, smuggler, run)


def _pay_for_reroll(books: Books, order: Reroll, run: Run) -> Run:
    """Use a free reroll, or else lose a fighter."""
    if not free_rerolls(books.state, run):
        return _lose_fighter(books, run, order.squadron)
    books.say(f"{books.state.characters[order.smuggler].name} uses a free reroll.")
    return run._replace(free_rerolls_used=run.free_rerolls_used + 1)


def _lose_fighter(books: Books, run: Run, key: str | None) -> Run:
    if not run.escort:
        raise Refusal(NO_ESCORT, "T20")
    key = key or next(iter(run.escort))
    squadron = books.state.squadrons[key]
    if key not in run.escort:
        raise Refusal(f"No fighter of {squadron.name} is on this run.", "T20")
    books.amend("squadrons", key, fighters=squadron.fighters - 1)
    books.say(f"A fighter of {squadron.name} is destroyed, to allow a reroll.")
    return run._replace(escort=less(run.escort, {key: 1}), asked=False)


def _despair(books: Books, smuggler: str, run: Run, result: DespairResult) -> None:
    face = books.state.pack.despair_face[result.face]
    if not face.weight:
        raise Refusal(f"{face.name} is not on the despair die at present. Roll again.", "T21")
    how = " (typed in)" if result.typed else ""
    books.say(f"{books.state.characters[smuggler].name}'s despair die shows {face.name}{how}.")
    run = run._replace(stage=Stage.DESPAIRING, despair=(*run.despair, result.face))
    if run.escort or free_rerolls(books.state, run):
        _update(books, smuggler, run)
    else:
        _meet_fate(books, smuggler, run)


def _meet_fate(books: Books, smuggler: str, run: Run) -> None:
    """Carry out the last despair result (T20, T21)."""
    state, face = books.state, books.state.pack.despair_face[run.despair[-1]]
    name = state.characters[smuggler].name
    stage = Stage.THROUGH if face.fate is Fate.VICTORY else Stage.STOPPED
    _update(books, smuggler, run._replace(stage=stage, asked=False))
    match face.fate:
        case Fate.VICTORY:
            books.say(f"{name} gets through after all, but earns no credits.")
        case Fate.ESCAPED:
            books.say(f"{name} escapes unharmed.")
        case Fate.WOUNDED:
            until = state.round + state.pack.rules.wounded_rounds
            books.amend("characters", smuggler, wounded_until=until)
            missed = f"runs through round {until}" if until > state.round else "no run"
            books.say(f"{name} is wounded, and misses {missed}.")
        case Fate.CAPTURED:
            books.amend("characters", smuggler, captured=True)
            books.amend("ships", run.ship, held=True)
            books.say(f"{name} is captured, and {state.ships[run.ship].name} is held.")
        case _:
            assert_never(face.fate)
    resolve(books, face.effect, face.name, at_market(state, run.world))


def _update(books: Books, smuggler: str, run: Run) -> None:
    books.set_now(runs={**books.state.now.runs, smuggler: run})
