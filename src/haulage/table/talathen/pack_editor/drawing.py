"""The editor's markup: the list of the whole pack, or a draft's form with its words."""

from contextlib import suppress
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.core.schema import Model
from haulage.table.talathen.pack_editor.advice import offered_changes, turns_for_good
from haulage.table.talathen.pack_editor.controls import Control, controls, names_in
from haulage.table.talathen.pack_editor.draft import Draft
from haulage.table.talathen.pack_editor.forms import Talents, shown_parts
from haulage.table.talathen.pack_editor.offers import Groups
from haulage.table.talathen.pack_editor.reading import Reader
from haulage.table.talathen.pack_editor.rows import PARTS, Row, next_row_name, row_names
from haulage.table.talathen.pack_editor.saving import Plan, offers_supply
from haulage.table.web.rendering import render
from haulage.talathen import GM, Campaign
from haulage.talathen.card_words import card_passages, card_words, changes_words
from haulage.talathen.cards import DEALT_DECKS, Card, Deck, Kind
from haulage.talathen.dials import DIALS
from haulage.talathen.rules import Risk

LABELS = PARTS | {name: dial.label for name, dial in DIALS.items()}


class DrawnRow(NamedTuple):
    name: str
    what: str
    whats: Groups
    controls: list[Control]


Lists = dict[str, list[DrawnRow]]


def draw_pack(campaign: Campaign) -> str:
    pack, view = campaign.pack, campaign.view(GM)
    cards = [(card, card_words(pack, card)) for card in sorted(pack.cards, key=lambda c: c.key)]
    return render("pack_editor/pack.html", pack=pack, cards=cards, view=view)


def laid_out(campaign: Campaign, draft: Draft) -> tuple[Draft, Lists]:
    """A draft's rows, each list ending in a blank one; and the draft with all that they show."""
    names, fields, lists = names_in(campaign), dict(draft.fields), Lists()
    others = (card for card in campaign.pack.cards if card.key != draft.key)
    names = {**names, "asset": {c.key: c.name for c in others if c.kind is Kind.ASSET}}
    for list_name, (whats, use) in draft.form.lists(fields).items():
        rows = lists[list_name] = []
        for name in row_names(fields, list_name):
            row = {slot: fields[at] for slot in Row._fields if (at := f"{name}.{slot}") in fields}
            what, drawn = row["what"], controls(row, use, names)
            offered = any(what in group for group in whats.values())
            own = {} if offered else {"Now": {what: LABELS[what]}}
            rows.append(DrawnRow(name, what, {**own, **whats}, drawn))
            fields |= {f"{name}.{control.slot}": control.value for control in drawn}
        rows.append(DrawnRow(next_row_name(fields, list_name), "", whats, []))
    return draft.model_copy(update={"fields": fields}), lists


def draw_form(
    campaign: Campaign, draft: Draft, lists: Lists, plan: Plan, *, saving: bool, owner: bool
) -> str:
    pack, faults = campaign.pack, dict(plan.faults)
    if not (saving or draft.fields.get("name")):
        faults.pop("name", None)  # A new form does not open with a complaint.
    sketch, present = sketch_of(draft, plan), draft.present(campaign)
    own: dict[str, object] = {}
    if draft.name == "card":
        passages = None
        with suppress(KeyError):  # It names a card that the pack no longer has.
            passages = card_passages(pack, sketch) if isinstance(sketch, Card) else None
        own = {"card": sketch, "passages": passages, "shown": shown_parts(draft.fields)}
        own |= {"supply": offers_supply(draft), "decks": Deck, "owner": owner}
        offered = offered_changes(campaign, sketch) if isinstance(sketch, Card) else {}
        own["offered"] = {part: changes_words(pack, each) for part, each in offered.items()}
        own["for_good"] = isinstance(sketch, Card) and turns_for_good(sketch)
    elif draft.name == "talents":
        own = {"character": campaign.choices(GM)["character"].get(draft.key, "")}
        own["words"] = changes_words(pack, sketch.talents) if isinstance(sketch, Talents) else ""
    return render(
        f"pack_editor/{draft.name}.html",
        draft=draft,
        fields=draft.fields,
        faults=faults,
        lists=lists,
        plan=plan,
        outdated=draft.is_outdated(campaign),
        present=present,
        present_words=card_words(pack, present) if isinstance(present, Card) else "",
        dealt=DEALT_DECKS,
        risks=Risk,
        **own,
    )


def sketch_of(draft: Draft, plan: Plan) -> Model | None:
    """The draft without the rows that are at fault, if that much makes sense."""
    faulty = {f"{name}.what" for name in plan.faults}
    sound = {name: text for name, text in draft.fields.items() if name not in faulty}
    try:
        return draft.form.model.read(draft.data(Reader(sound)))
    except Refusal:
        return None
