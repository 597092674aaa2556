"""An effect's changes as its plainer keys, so that both ways of writing it count the same."""

from collections import defaultdict

from haulage.core.identity_cache import cached_by_identity
from haulage.talathen.cards import Effect
from haulage.talathen.changes.change import PRONOUNS
from haulage.talathen.keys import find
from haulage.talathen.pack import Pack

NO_EFFECT = Effect()


def folded(pack: Pack, effect: Effect | None) -> Effect:
    """The same effect, in which `does` holds only the changes that no other key can stand for."""
    return _folded(pack, effect) if effect and effect.does else effect or NO_EFFECT


@cached_by_identity(4096)
def _folded(pack: Pack, effect: Effect) -> Effect:
    credits, income, does = effect.credits, effect.income, []
    cards, manufacturing = defaultdict(int, effect.cards), defaultdict(int, effect.manufacturing)
    for change in effect.does:
        by = change.difference
        if not isinstance(by, int) or change.subject in PRONOUNS:
            does.append(change)
        elif change.dial == "treasury":
            credits += by
        elif change.dial == "income":
            income += by
        elif change.dial == "manufacturing":
            manufacturing[find(change.subject, pack.resources, "resource")] += by
        elif change.dial == "stockpile" and by > 0:
            cards[find(change.subject, pack.goods, "card")] += by
        else:
            does.append(change)
    if len(does) == len(effect.does):
        return effect
    plain = {"credits": credits, "cards": cards, "income": income, "manufacturing": manufacturing}
    return effect.model_copy(update=plain | {"does": tuple(does)})
