"""What the editor points out on a card that is sound, but may not do what the GM thinks."""

from haulage.table.talathen.pack_editor.controls import names_in
from haulage.table.talathen.pack_editor.draft import Draft
from haulage.table.talathen.pack_editor.rows import change_row, next_row_name
from haulage.talathen import Campaign
from haulage.talathen.card_words import is_for_good
from haulage.talathen.cards import Card
from haulage.talathen.changes.change import Change
from haulage.talathen.free_text import changes_instead, unread_text


def turns_for_good(card: Card) -> bool:
    """Whether it changes for good what an asset would change only while it is held."""
    effect = None if card.lasts else card.effect
    own = effect and (effect.income or effect.manufacturing)
    return bool(effect and (own or any(is_for_good(change.dial) for change in effect.does)))


def offered_changes(campaign: Campaign, card: Card) -> dict[str, list[Change]]:
    """The changes that a card's free text reads like, by the part in which it stands."""
    names = names_in(campaign)
    found = {part: changes_instead(each, card.use, names) for part, each in card.effects.items()}
    return {part: changes for part, changes in found.items() if changes}


def with_offer_taken(campaign: Campaign, draft: Draft, card: Card, part: str) -> Draft:
    """The draft with rows for what a part's free text reads like. The rest of the text stays."""
    fields = dict(draft.fields)
    if changes := offered_changes(campaign, card).get(part):
        fields[f"{part}.gm"] = unread_text(card.effects[part].gm, names_in(campaign))
    for change in changes or ():
        name = next_row_name(fields, part)
        fields |= {f"{name}.{slot}": text for slot, text in change_row(change)._asdict().items()}
    return draft.model_copy(update={"fields": fields})
