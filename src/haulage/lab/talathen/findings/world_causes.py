"""Why a world gets no runs. A cause is tested by where the adviser would fly without it."""

from collections.abc import Callable, Sequence
from random import Random

from haulage.bots.talathen.options import crews
from haulage.core.words import counted, listed, some_of
from haulage.lab.report import Remedy
from haulage.lab.talathen.findings import decks, spending, worths
from haulage.lab.talathen.findings.evidence import Evidence
from haulage.lab.talathen.findings.remedies import distinct, new_numbers
from haulage.lab.talathen.findings.unused import MOST_NAMED, Cause
from haulage.talathen.cards import DEALT_DECKS, Deck
from haulage.talathen.rules import Risk
from haulage.talathen.worlds import TradeWorld

WORLDS_TO_A_SHIP = 3  # With this many, even a good world can be passed over.
USUAL_BOXES = 3
CLOSED = "closed-world"  # The GM closed it, so it is not called dead.

Worlds = Sequence[TradeWorld]
Explanation = Callable[[Evidence, Worlds], Cause]


def grounded(evidence: Evidence) -> Cause | None:
    """The cause, if the command starts with no way to fly a run."""
    start = evidence.opening
    if not start.pack.worlds:
        words = "the pack has no trade worlds"
    elif not any(world.open for world in start.pack.worlds):
        return _closed(evidence, start.pack.worlds)
    elif all(ship.held for ship in start.ships.values()):
        words = "the command has no ship to fly"
    elif not any(each.fit_in(evidence.objective.last) for each in start.characters.values()):
        words = "nobody is fit to fly a ship"
    else:
        return None
    return Cause(words, certain=True)


def causes_of(evidence: Evidence, keys: Sequence[str]) -> dict[str, Cause]:
    """The cause for each of these worlds. Those that share one share its remedies."""
    if cause := grounded(evidence):
        return dict.fromkeys(keys, cause)
    alike: dict[Explanation, list[TradeWorld]] = {}
    for world in map(evidence.opening.pack.world.__getitem__, keys):
        alike.setdefault(_explanation(evidence, world), []).append(world)
    causes: dict[str, Cause] = {}
    for explain, worlds in alike.items():
        causes |= dict.fromkeys((world.key for world in worlds), explain(evidence, worlds))
    return causes


def _explanation(evidence: Evidence, world: TradeWorld) -> Explanation:
    tally, pack, boxes = evidence.tally, evidence.pack, _boxes(world)
    if not world.open:
        return _closed
    if not boxes:
        return _no_boxes
    dealt = "dealt", world.key
    if tally.occasions(dealt) and tally.mean(dealt).value < sum(boxes.values()) / 2:
        return _short_decks
    valuation = evidence.valuation(evidence.middle_round)
    if not any(valuation.surplus(key) for deck in boxes for key in pack.copies[deck]):
        return _no_worth if worths.none_stated(evidence) else _poor_cards
    if worths.none_stated(evidence) and any(
        _is_flown(each, world, alone=True) for each in worths.with_worths_stated(evidence)
    ):
        return _no_worth  # Without worths, how the worlds compare says nothing.
    if not _is_flown(evidence, world, alone=True):
        return _risk
    if _crews(evidence) * WORLDS_TO_A_SHIP <= sum(each.open for each in pack.worlds):
        return _few_ships
    safer = world.model_copy(update={"risk": Risk.LOW})
    return _risk if safer != world and _is_flown(evidence, safer) else _better_worlds


def _is_flown(evidence: Evidence, world: TradeWorld, *, alone: bool = False) -> bool:
    """Whether the adviser would send a run to such a world, before any card is face up."""
    brief = evidence.median(evidence.middle_round)
    others = () if alone else (each for each in brief.pack.worlds if each.key != world.key)
    closed = (w.model_copy(update={"open": False}) for w in brief.pack.worlds if w.key != world.key)
    pack = brief.pack.but(worlds=(world, *(closed if alone else others)))
    sends = evidence.adviser.sends(brief._replace(pack=pack), Random(0))
    return any(send.world == world.key for send in sends)


def _closed(evidence: Evidence, worlds: Worlds) -> Cause:
    return Cause("nobody can be sent to a closed world", certain=True, kind=CLOSED)


def _no_boxes(evidence: Evidence, worlds: Worlds) -> Cause:
    words = "a world with no boxes is dealt no cards"
    return Cause(words, _better_stocked(evidence, worlds))


def _short_decks(evidence: Evidence, worlds: Worlds) -> Cause:
    words = "the decks have too few cards to fill even half of the boxes there"
    options = distinct(decks.filling(evidence, _decks(worlds), times) for times in (1, 2))
    return Cause(words, options or _better_stocked(evidence, worlds), ("dry-deck",))


def _no_worth(evidence: Evidence, worlds: Worlds) -> Cause:
    return worths.cause(evidence)


def _poor_cards(evidence: Evidence, worlds: Worlds) -> Cause:
    pack, options = evidence.pack, []
    dealt = _decks(worlds)
    times = round(evidence.valuation(evidence.middle_round).values.rate) + 2
    if raised := {k: times * max(c.cost, 1) for k, c in pack.goods.items() if c.deck in dealt}:
        names = listed(dealt)
        words = f"a worth of {times} times the cost for the {names} goods"
        options.append(new_numbers(pack, "worth", raised, words))
    options += _better_stocked(evidence, worlds)
    words = "no card that is dealt there is a better buy than what a credit gets anyway"
    return _contested(evidence, words, options)


def _risk(evidence: Evidence, worlds: Worlds) -> Cause:
    options, risks = [], list(Risk)
    if risky := [world for world in worlds if world.risk is not Risk.LOW]:
        lower = {world.name: risks[risks.index(world.risk) - 1] for world in risky}
        if Risk.MEDIUM in lower.values():
            settings = tuple(f"worlds.{name}.risk={risk}" for name, risk in lower.items())
            options.append(Remedy(f"one step less of risk for {_names(risky)}", settings))
        options.append(Remedy(f"low risk for {_names(risky)}", _low_risk(risky)))
    words = f"no difficulty for runs at low risk{f', {_names(risky)} among them' * bool(risky)}"
    options.append(Remedy(words, ("rules.risk.low=0", *_low_risk(risky))))
    return _contested(evidence, "the risk is too high for the cards that are dealt there", options)


def _few_ships(evidence: Evidence, worlds: Worlds) -> Cause:
    open = counted(sum(world.open for world in evidence.pack.worlds), "open world")
    ships = counted(_crews(evidence), "ship")
    return Cause(f"the command can fly only {ships} to {open}, and others offer more")


def _better_worlds(evidence: Evidence, worlds: Worlds) -> Cause:
    words = f"other worlds, such as {_busiest(evidence).name}, offer more for the risk"
    return _contested(evidence, words, _better_stocked(evidence, worlds))


def _contested(evidence: Evidence, words: str, options: Sequence[Remedy]) -> Cause:
    """A cause that lies in how the worlds compare, which a few rounds cannot show to be a fault."""
    return Cause(words, () if evidence.short else options, (spending.TIGHT,))


def _better_stocked(evidence: Evidence, worlds: Worlds) -> list[Remedy]:
    """Remedies that give the worlds the boxes of the busiest, and then more at less risk."""
    pack = evidence.pack
    fullest = max(DEALT_DECKS, key=lambda deck: sum(pack.copies[deck].values()))
    model = _boxes(_busiest(evidence)) or {fullest: USUAL_BOXES}

    def remedy(more: int, risk_words: str = "", *risk: str) -> Remedy:
        boxes = {deck: count + more for deck, count in model.items()}
        words = listed(f"{count} {deck}" for deck, count in boxes.items())
        noun = "box" if sum(boxes.values()) == 1 else "boxes"
        settings = (f"worlds.{w.name}.boxes.{d}={n}" for w in worlds for d, n in boxes.items())
        return Remedy(f"{words} {noun}{risk_words} for {_names(worlds)}", (*settings, *risk))

    return [remedy(0), remedy(1, " and low risk", *_low_risk(worlds))]


def _low_risk(worlds: Worlds) -> tuple[str, ...]:
    return tuple(f"worlds.{world.name}.risk={Risk.LOW}" for world in worlds)


def _boxes(world: TradeWorld) -> dict[Deck, int]:
    return {deck: count for deck in DEALT_DECKS if (count := world.boxes.of(deck))}


def _decks(worlds: Worlds) -> list[Deck]:
    return [deck for deck in DEALT_DECKS if any(world.boxes.of(deck) for world in worlds)]


def _busiest(evidence: Evidence) -> TradeWorld:
    return max(evidence.pack.worlds, key=lambda world: evidence.tally.total(("runs", world.key)))


def _crews(evidence: Evidence) -> int:
    return len(crews(evidence.median(evidence.middle_round)))


def _names(worlds: Worlds) -> str:
    return some_of([world.name for world in worlds], MOST_NAMED)
