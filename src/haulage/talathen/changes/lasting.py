"""The lasting changes of assets and talents, which are never written into what they bend.

A state holds base values, and `in_force` gives the bent ones. The pack is read too often to be
bent each time, so a state holds it both ways: `pack` is `base_pack` with its lasting changes.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter, is_not

from haulage.core.refusal import Refusal
from haulage.talathen.changes.arithmetic import Bend, Bent, stacking_rank
from haulage.talathen.changes.change import Change
from haulage.talathen.changes.readings import pack_with, reading, state_with
from haulage.talathen.changes.subjects import of_character, subjects_of
from haulage.talathen.dials import DIALS, Point
from haulage.talathen.pack import Pack
from haulage.talathen.state import Lasting, State, Targets

# The parts of a state on which it depends what is bent.
SOURCES = attrgetter("assets", "characters", "posts", "players", "ships", "squadrons", "counters")


def in_force(state: State) -> State:
    """The state with its bent values, to read from and never to go on from."""
    if not state.bends:
        return state
    values = {point: bent(state, *point).value for point in state.bends}
    return state_with(state, values).but({"bends": {}})


def bent(state: State, name: str, subject: str = "") -> Bent:
    dial = DIALS[name]
    bends = (state.pack_bends if dial.in_pack else state.bends).get((name, subject), ())
    return Bent(dial, reading(state, name, subject), bends)


def bent_words(state: State, name: str, subject: str, base: object) -> str:
    """What to add to a sentence that gives a new base value, if the board will show another."""
    value = replace(bent(state, name, subject), base=base)
    return f" (now {value})" if value.bends else ""


def with_pack(state: State, pack: Pack) -> State:
    unbent = {"base_pack": pack, "pack": pack, "pack_bends": {}, "pack_lasting": ()}
    return rebent(state.but(unbent))


def rebent(state: State) -> State:
    """The state with its lasting changes worked out anew. One of them may bend every card."""
    lasting = list(_lasting(state))
    in_pack = tuple(each for each in lasting if DIALS[each.bend.change.dial].in_pack)
    bends = _bends(state, (each for each in lasting if not DIALS[each.bend.change.dial].in_pack))
    if bends != state.bends:
        state = state.but({"bends": bends})
    if in_pack == state.pack_lasting:
        return state
    pack_bends = _bends(state, in_pack)
    state = _with_pack_bends(state.but({"pack_lasting": in_pack}), pack_bends)
    if state.pack.can_despair:
        return state
    # A die must have a face, so it is rolled as it was.
    return _with_pack_bends(state, {at: b for at, b in pack_bends.items() if at[0] != "weight"})


def _with_pack_bends(state: State, bends: Mapping[Point, tuple[Bend, ...]]) -> State:
    state = state.but({"pack_bends": bends})
    values = {point: bent(state, *point).value for point in state.pack_bends}
    return state.but({"pack": pack_with(state.base_pack, values)})


def may_bend_otherwise(before: State, after: State) -> bool:
    return any(map(is_not, SOURCES(before), SOURCES(after)))


def _bends(state: State, lasting: Iterable[Lasting]) -> dict[Point, tuple[Bend, ...]]:
    """What bends each value, in the order in which it counts."""
    bends: dict[Point, list[Bend]] = {}
    for bend, targets in sorted(lasting, key=lambda each: stacking_rank(each.bend.change)):
        with suppress(Refusal):  # Its subject has left the campaign, or is yet to come.
            for subject in subjects_of(state, bend.change, targets):
                bends.setdefault((bend.change.dial, subject), []).append(bend)
    return {point: tuple(each) for point, each in bends.items()}


def _lasting(state: State) -> Iterator[Lasting]:
    for source, changes, targets in _sources(state):
        yield from (Lasting(Bend(change, source), targets) for change in changes)


def _sources(state: State) -> Iterator[tuple[str, Sequence[Change], Targets]]:
    """The talents of those at liberty, and then the assets, the oldest first."""
    for key, character in state.characters.items():
        if character.talents and not character.captured:
            yield f"{character.name}'s talent", character.talents, of_character(state, key)
    for asset in state.assets:
        card = state.base_pack.card[asset.card]
        yield card.name, card.effect.lasting if card.effect else (), asset.targets
