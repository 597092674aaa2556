"""The lasting changes of assets and talents, which are never written into what they bend.

A state holds base values, and `in_force` gives the bent ones. The pack is read too often to be
bent each time, so a state holds it both ways: `pack` is `base_pack` with its lasting changes.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter

from haulage.core.identity_cache import cached_by_identity
from haulage.core.refusal import Refusal
from haulage.talathen.changes.arithmetic import Bend, Bent, stacking_rank
from haulage.talathen.changes.change import Change
from haulage.talathen.changes.readings import pack_with, reading, state_with
from haulage.talathen.changes.subjects import of_character, subjects_of
from haulage.talathen.dials import DIALS, Point
from haulage.talathen.pack import Pack
from haulage.talathen.state import BentPart, Lasting, State, Targets

Bends = Mapping[Point, tuple[Bend, ...]]
Lastings = tuple[Lasting, ...]

PART = {name: dial.path.partition(".")[0] for name, dial in DIALS.items()}  # of a state
MOST_CARDS_KEPT = 50_000  # in all the bent copies of one pack


def in_force(state: State) -> State:
    """The state with its bent values, to read from and never to go on from."""
    if not state.bends:
        return state
    parts: dict[str, object] = {"bends": {}}
    for part, known in state.bent_parts.items():
        base = getattr(state, part)
        if known is None or known.base is not base or known.pack is not state.pack:
            known = state.bent_parts[part] = BentPart(base, state.pack, _bent_part(state, part))
        parts[part] = known.value
    return state.but(parts)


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
    in_pack, elsewhere = _lasting(state)
    if (bends := _bends(state, elsewhere)) != state.bends:
        parts = dict.fromkeys(PART[name] for name, _ in bends)
        state = state.but({"bends": bends, "bent_parts": parts})
    if in_pack == state.pack_lasting:
        return state
    known = _bent_copies(state.base_pack)
    if (found := known.get(in_pack)) is None:
        if len(known) * len(state.base_pack.cards) > MOST_CARDS_KEPT:
            known.clear()
        found = known[in_pack] = _bent_pack(state, _bends(state, in_pack))
    return state.but({"pack_lasting": in_pack, "pack": found[0], "pack_bends": found[1]})


def may_bend_otherwise(before: State, after: State) -> bool:
    """Whether the assets or talents may differ, or the subjects that their changes can mean."""
    return (
        after.assets is not before.assets
        or after.characters is not before.characters
        or after.posts is not before.posts
        or after.ships is not before.ships
        or after.squadrons is not before.squadrons
        or after.counters is not before.counters
        or (after.players is not before.players and after.players.keys() != before.players.keys())
    )


def _bent_part(state: State, part: str) -> object:
    values = {point: bent(state, *point).value for point in state.bends if PART[point[0]] == part}
    return getattr(state_with(state, values), part)


@cached_by_identity(64)
def _bent_copies(_: Pack) -> dict[Lastings, tuple[Pack, Bends]]:
    """The copies of a pack that have been made so far, by the changes that bend them."""
    return {}


def _bent_pack(state: State, bends: Bends) -> tuple[Pack, Bends]:
    """The base pack bent, and the bends that could be made."""
    state = state.but({"pack_bends": bends})
    pack = pack_with(state.base_pack, {point: bent(state, *point).value for point in bends})
    if pack.can_despair:
        return pack, bends
    # A die must have a face, so it is rolled as it was.
    return _bent_pack(state, {at: each for at, each in bends.items() if at[0] != "weight"})


def _bends(state: State, lasting: Iterable[Lasting]) -> Bends:
    """What bends each value, in the order in which it counts."""
    bends: dict[Point, list[Bend]] = {}
    for bend, targets in sorted(lasting, key=lambda each: stacking_rank(each.bend.change)):
        with suppress(Refusal):  # Its subject has left the campaign, or is yet to come.
            for subject in subjects_of(state, bend.change, targets):
                bends.setdefault((bend.change.dial, subject), []).append(bend)
    return {point: tuple(each) for point, each in bends.items()}


@cached_by_identity(8, attrgetter("base_pack", "characters", "assets"))
def _lasting(state: State) -> tuple[Lastings, Lastings]:
    """The lasting changes to the pack, and those to the rest of the state."""
    in_pack: list[Lasting] = []
    elsewhere: list[Lasting] = []
    for source, changes, targets in _sources(state):
        for change in changes:
            among = in_pack if DIALS[change.dial].in_pack else elsewhere
            among.append(Lasting(Bend(change, source), targets))
    return tuple(in_pack), tuple(elsewhere)


def _sources(state: State) -> Iterator[tuple[str, Sequence[Change], Targets]]:
    """The talents of those at liberty, and then the assets, the oldest first."""
    for key, character in state.characters.items():
        if character.talents and not character.captured:
            yield f"{character.name}'s talent", character.talents, of_character(state, key)
    for asset in state.assets:
        card = state.base_pack.card[asset.card]
        yield card.name, card.effect.lasting if card.effect else (), asset.targets
