"""What saving a draft would do: its faults, or else its orders, tried on a copy of the campaign."""

from dataclasses import dataclass, field

from haulage.core.faults import Fault, Invalid
from haulage.core.refusal import Refusal
from haulage.core.schema import Model
from haulage.table.talathen.pack_editor.draft import Draft
from haulage.table.talathen.pack_editor.forms import Talents, shown_parts
from haulage.table.talathen.pack_editor.reading import WHOLE_FORM, Reader
from haulage.talathen import Campaign
from haulage.talathen.keys import Named
from haulage.talathen.notation import write_order
from haulage.talathen.orders import Adjust, HeldCopies, Order, Revise
from haulage.talathen.pack_renaming import LISTS
from haulage.talathen.revision import Revision

REASON = "edited at the table"


@dataclass
class Plan:
    faults: dict[str, str]  # by the name of a field or a row
    orders: list[str] = field(default_factory=list)  # none, if nothing would change
    held_copies_matter: bool = False  # whether the GM has a choice of what becomes of them
    left_behind: str = ""  # the name under which copies stay that cannot follow


def plan_saving(campaign: Campaign, draft: Draft) -> Plan:
    reader = Reader(draft.fields)
    plan, data = Plan(reader.faults), draft.data(reader)
    try:
        thing = draft.form.model.read(data)
        if isinstance(thing, Named):
            _require_free_name(campaign, draft, thing)
            _require_fit(campaign, draft, thing)
        if not (plan.faults or draft.is_outdated(campaign)):
            _give_orders(campaign.snapshot(), draft, thing, plan)
    except Invalid as refusal:
        reader.note(refusal.faults)
    except Refusal as refusal:
        plan.faults.setdefault(WHOLE_FORM, str(refusal))
    return Plan(plan.faults) if plan.faults else plan


def _require_free_name(campaign: Campaign, draft: Draft, thing: Named) -> None:
    other = draft.form.present(campaign).get(thing.key)
    if isinstance(other, Named) and thing.key != draft.key:
        reason = f"The pack has a {draft.form.noun} called {other.name}. Choose another name."
        raise Invalid([Fault(("name",), reason)])


def _require_fit(campaign: Campaign, draft: Draft, thing: Named) -> None:
    """Refuse what does not fit the rest of the pack, by its paths in the thing itself."""
    try:
        _revision(draft, _under_old_name(campaign, draft, thing)).merged_into(campaign.pack)
    except Invalid as refusal:
        raise Invalid(Fault(path[2:], reason) for path, reason in refusal.faults) from None


def _give_orders(trial: Campaign, draft: Draft, thing: Model, plan: Plan) -> None:
    def give(order: Order) -> None:
        trial.play(line := write_order(order))
        plan.orders.append(line)

    old = draft.present(trial)
    if isinstance(thing, Talents) and _differ(old, thing):
        give(Adjust("talents", REASON, draft.key, value=thing.talents))
    if not isinstance(thing, Named):
        return
    if isinstance(old, Named) and old.name != thing.name:
        rename = Adjust(f"{draft.name}-name", REASON, draft.key, value=thing.name)
        thing = _as_renamed(trial.snapshot(), draft, thing, rename)
        give(rename)
    if _differ(draft.form.present(trial).get(thing.key), thing):
        revision = _revision(draft, thing)
        if old and revision.cards:
            _weigh_held_copies(trial, revision, plan)
        stay = plan.held_copies_matter and draft.fields.get("held") == HeldCopies.STAY
        give(Revise(revision, HeldCopies.STAY if stay else None))
    if offers_supply(draft) and draft.fields.get("supply"):
        give(Adjust("local", REASON, thing.key, difference=1))


def offers_supply(draft: Draft) -> bool:
    """Whether a copy can go into the local supply as it is saved."""
    return draft.name == "card" and not draft.key and "supply" in shown_parts(draft.fields)


def _as_renamed(trial: Campaign, draft: Draft, thing: Named, rename: Adjust) -> Named:
    """The thing, with its new name also where its own changes mention it."""
    if _differ(draft.present(trial), edited := _under_old_name(trial, draft, thing)):
        trial.play(write_order(Revise(_revision(draft, edited))))
    trial.play(write_order(rename))
    renamed = draft.form.present(trial)[thing.key]
    assert isinstance(renamed, Named)
    return renamed


def _weigh_held_copies(campaign: Campaign, revision: Revision, plan: Plan) -> None:
    follow, stay = campaign.snapshot(), campaign.snapshot()
    following = follow.play(write_order(Revise(revision, HeldCopies.FOLLOW)))
    plan.held_copies_matter = following != stay.play(write_order(Revise(revision, HeldCopies.STAY)))
    kept = (card.name for card in follow.pack.cards if card.key not in campaign.pack.card)
    plan.left_behind = next(kept, "")


def _under_old_name(campaign: Campaign, draft: Draft, thing: Named) -> Named:
    old = draft.present(campaign)
    return thing.model_copy(update={"name": old.name}) if isinstance(old, Named) else thing


def _revision(draft: Draft, thing: Named) -> Revision:
    return Revision.read({LISTS[draft.name]: [thing]})


def _differ(old: Model | None, new: Model) -> bool:
    return old is None or old.written() != new.written()
