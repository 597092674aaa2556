"""A revision: cards, worlds and despair results that are merged into a pack by their names."""

from typing import Annotated

from annotated_types import MaxLen

from haulage.core.faults import Fault, Invalid
from haulage.core.schema import Model, require_none
from haulage.talathen.cards import Card
from haulage.talathen.keys import Named, clashes
from haulage.talathen.pack import MOST_CARDS, Pack
from haulage.talathen.setup import Few, Setup
from haulage.talathen.worlds import DespairFace, DiplomaticWorld, TradeWorld


class Revision(Model):
    """Each of these takes the place of the pack's of that name, or else is added."""

    cards: Annotated[tuple[Card, ...], MaxLen(MOST_CARDS)] = ()
    worlds: Annotated[tuple[TradeWorld, ...], Few] = ()
    diplomatic_worlds: Annotated[tuple[DiplomaticWorld, ...], Few] = ()
    despair: Annotated[tuple[DespairFace, ...], Few] = ()

    def merged_into(self, pack: Pack) -> Pack:
        """The revised pack. A fault has its path in the revision, or none if it lies elsewhere."""
        parts: dict[str, dict[str, Named]] = {}
        for part in Revision.model_fields:
            require_none(clashes(part, (each.name for each in getattr(self, part))))
            parts[part] = {each.key: each for each in (*getattr(pack, part), *getattr(self, part))}
        kept = {name: getattr(pack, name) for name in Pack.model_fields}
        lists = {part: list(named.values()) for part, named in parts.items()}
        try:
            return Pack.read(kept | lists | {"start": _fitting_start(pack.but(**lists))})
        except Invalid as refusal:
            raise Invalid(self._placed(fault, parts) for fault in refusal.faults) from None

    def _placed(self, fault: Fault, parts: dict[str, dict[str, Named]]) -> Fault:
        match fault.path:
            case (str(part), int(index), *rest) if part in parts:
                key, own = list(parts[part])[index], [each.key for each in getattr(self, part)]
                if key in own:
                    return Fault((part, own.index(key), *rest), fault.reason)
        return Fault((), fault.reason)


def without_starting_cards(pack: Pack) -> Pack:
    """The pack with a start that names no card, and so stands in the way of no revision."""
    return pack.but(start=_fitting_start(pack.but(cards=())))


def _fitting_start(pack: Pack) -> Setup:
    """A pack's start without what its cards no longer allow. A running campaign is past it."""
    start = pack.start.written()
    for part, known in (("manufacturing", pack.resources), ("stockpile", pack.goods)):
        start[part] = {key: count for key, count in start[part].items() if key in known}
    for written, each in zip(start["characters"], pack.start.characters, strict=True):
        sound = (t for t in each.talents if not any(pack.stray_subjects((), each.name, [t])))
        written["talents"] = list(map(str, sound))
    return Setup.read(start)
