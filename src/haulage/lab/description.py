"""A sweep's variation in words, and what can be said of it without playing."""

from dataclasses import replace
from typing import Any, NamedTuple

from haulage.core.words import listed
from haulage.lab.studies import pack_of
from haulage.lab.study import Brief
from haulage.lab.talathen.variations import held_worths, why_alike, why_unseen, worth_remark
from haulage.talathen.pack import Pack as TalathenPack


class Description(NamedTuple):
    """A variation, as a report speaks of it."""

    words: str  # to follow "With"
    remark: str = ""  # a sentence on what goods count for
    unseen: str = ""  # why it can make no difference, to follow a colon
    settings: tuple[str, ...] = ()  # those that make it, if nothing else differs


def described(label: str, baseline: Brief[Any], varied: Brief[Any]) -> Description:
    settings = varied.settings[len(baseline.settings) :]
    if not settings or varied != baseline.what_if(*settings):
        settings = ()
    words = listed(baseline.words_for(*settings)) if settings else label
    old, new = pack_of(baseline), pack_of(varied)
    if old == new and (settings or replace(varied, pack=baseline.pack) == baseline):
        return Description(words, unseen="that is how the baseline has it already")
    if not (isinstance(old, TalathenPack) and isinstance(new, TalathenPack)):
        return Description(words, settings=settings)
    remark = worth_remark(baseline.pack, old, new, own_pack=not settings)
    if not settings:
        alike = replace(varied, pack=baseline.pack) == baseline
        return Description(words, remark, why_alike(old, new) if alike else "")
    settings += tuple(held_worths(baseline.pack, new))
    return Description(words, remark, why_unseen(old, new), settings)
