"""The rows of a sheet that seem new, but may be the pack's own cards or worlds renamed."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from haulage.core.words import closest, slip_for
from haulage.sheets import Reading
from haulage.talathen.keys import Named
from haulage.talathen.notation import write_order
from haulage.talathen.orders import Adjust
from haulage.talathen.pack import Pack
from haulage.talathen.pack_renaming import LISTS

MOST_ROWS = 50  # of a list that are looked into, since each is compared with the whole pack


class Renaming(NamedTuple):
    kind: str  # one of `LISTS`
    old: Named
    new: Named

    @property
    def key(self) -> str:
        return f"{self.kind}.{self.old.key}.{self.new.key}"

    @property
    def order(self) -> str:
        dial = f"{self.kind}-name"
        return write_order(Adjust(dial, "renamed in a sheet", self.old.key, value=self.new.name))


def possible_renamings(pack: Pack, reading: Reading) -> Iterator[Renaming]:
    """Each new row that is like something which the sheet does not name."""
    for kind, part in LISTS.items():
        old: dict[str, Named] = {each.key: each for each in getattr(pack, part)}
        absent = {key: each for key, each in old.items() if (part, key) not in reading.named}
        whole = len(absent) <= len(old) / 2
        added = (each for each in getattr(reading.pack, part) if each.key not in old)
        for new in islice(added, MOST_ROWS):
            if key := slip_for(new.key, absent) or (whole and _most_like(new, absent)):
                yield Renaming(kind, absent.pop(key), new)


def _most_like(new: Named, absent: Mapping[str, Named]) -> str | None:
    """A wider guess, for a sheet that has most of its list: what it lacks is likely renamed."""
    written = new.written()
    twins = (key for key, old in absent.items() if old.written() | {"name": new.name} == written)
    return closest(new.key, absent) or next(twins, None)
