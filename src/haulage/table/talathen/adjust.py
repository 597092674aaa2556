"""The GM's Adjust dialog: a form for each dial, and for each order that adds or removes something.

It is open at `DIAL [of KEY]` or at `VERB [KEY]`. With `reminder N` before either, the form can
also tick that reminder off. `reminder N` alone offers the changes that its text reads like.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from haulage.core.words import spoken
from haulage.table.play.talathen.view import CampaignView
from haulage.talathen.card_words import card_words
from haulage.talathen.cards import Kind
from haulage.talathen.changes.arithmetic import value_words
from haulage.talathen.changes.change import ALL, Change, Proportion, write_difference
from haulage.talathen.changes.subjects import picks
from haulage.talathen.choices import Names
from haulage.talathen.dials import DIALS, GROUPS, NOUNS, USUALLY_YES, Dial
from haulage.talathen.free_text import source_and_text, suggested_changes
from haulage.talathen.holds import HOLDS, LIGHT_TRANSPORT
from haulage.talathen.keys import NOBODY, key_of
from haulage.talathen.setup import post_named
from haulage.talathen.state import Phase
from haulage.talathen.view import Asset, Running

Inputs = dict[str, object]
VERBS = {
    "Cards": {
        "sign": "Start an asset or a contract",
        "cancel": "End an asset or a contract",
        "plant": "Add a card to a world's stack",
        "pull": "Take a card from a world's stack",
    },
    "Players": {"join": "Add a player", "remove": "Remove a player"},
    "Characters": {"recruit": "Recruit a character", "dismiss": "Remove a character"},
    "Ships and squadrons": {
        "acquire": "Add a ship",
        "scrap": "Remove a ship",
        "muster": "Add a squadron",
        "disband": "Remove a squadron",
    },
}
MENU = {
    title: {name: dial.label for name, dial in dials.items()} | VERBS.get(title, {})
    for title, dials in GROUPS.items()
}
GROUP_OF = {entry: title for title, entries in MENU.items() for entry in entries}
REMOVED = {"remove": "player", "dismiss": "character", "scrap": "ship", "disband": "squadron"}
TAKING = (*REMOVED, "cancel", "pull")  # These start with nothing chosen, so that no slip takes it.
ABOUT = re.compile(r"(?:reminder (?P<reminder>[0-9]{1,9}) ?)?(?P<entry>\S*) ?(?P<rest>.*)", re.S)
USUALLY_SET = ("wounded", "round")  # Other numbers are usually changed by a difference.


@dataclass(frozen=True)
class Reminder:
    number: int
    source: str
    text: str


@dataclass(frozen=True)
class Turn:
    """The fields that turn one dial, as they start."""

    name: str
    subjects: Names
    subject: str  # "" if there is none, or it is yet to be chosen
    values: Names | None  # for a dial whose value is picked from a list
    how: str
    value: str = ""
    now: str = ""
    base: str = ""  # of a bent value, as is the next
    sum: str = ""

    @property
    def dial(self) -> Dial:
        return DIALS[self.name]


def inputs(campaign: CampaignView, about: str) -> Inputs:
    """What the template needs. With a reminder that is no longer open, that is no form."""
    found, forms = ABOUT.fullmatch(about), _Forms(campaign)
    assert found  # Every part of the pattern is optional.
    reminder = forms.reminder(int(found["reminder"])) if found["reminder"] else None
    if found["reminder"] and not reminder:
        return {"closed": found["reminder"]}
    shared: Inputs = {"closed": None, "reminder": reminder, "held": forms.held, "deed": "Adjust"}
    if reminder and not found["entry"] and (turns := forms.suggested(reminder)):
        return shared | {"entry": None, "turns": turns}
    entry, rest = (found["entry"], found["rest"]) if found["entry"] in GROUP_OF else ("", "")
    entry = entry or next(iter(DIALS))
    shared |= {"menu": MENU, "group": GROUP_OF[entry], "entry": entry}
    if entry in DIALS:
        subject = rest.removeprefix("of").strip() if rest else None
        return shared | {"turns": [forms.turn(entry, subject)]}
    return shared | {"turns": []} | forms.order(entry, rest)


class _Forms:
    """The choices and the starting values of the dialog's forms, in one campaign."""

    def __init__(self, campaign: CampaignView) -> None:
        self._campaign, self._view, self._pack = campaign, campaign.view, campaign.pack()
        self._names = campaign.choices()
        counters = {key_of(name): name for name in (*self._pack.counters, *self._names["counter"])}
        self._names["counter"] = {name: name for name in counters.values()}

    @cached_property
    def held(self) -> dict[str, Asset | Running]:
        """The assets and contracts in play, by the words with which an order ends them."""
        copies, held = Counter[str](), dict[str, Asset | Running]()
        every: list[Asset | Running] = [*self._view.assets, *self._view.contracts]
        for each in every:
            copies[each.card.key] += 1
            held[f"{each.card.key} numbered {copies[each.card.key]}"] = each
        return held

    @cached_property
    def _readings(self) -> Mapping[str, Names]:
        return self._campaign.readings()

    def reminder(self, number: int) -> Reminder | None:
        if (text := self._view.reminders.get(number)) is None:
            return None
        return Reminder(number, *source_and_text(text, self._names))

    def suggested(self, reminder: Reminder) -> list[Turn]:
        changes = suggested_changes(reminder.text, self._names)
        return [self._filled(change) for change in changes if change.dial != "talents"]

    def turn(self, name: str, subject: str | None) -> Turn:
        """A dial's fields, at this subject or else at the first."""
        dial, subjects = DIALS[name], self._subjects(DIALS[name])
        if subject is None:
            subject = next(iter(subjects), "")
        elif name == "counter" and subject:
            subject = _key_for(subject, subjects) or subject
            subjects = {**subjects, subject: subject}
        elif subject not in subjects:
            subject = ""
        by = dial.value == "count" and name not in USUALLY_SET
        turn = Turn(name, subjects, subject, self._values(dial), "by" if by else "to")
        if dial.value == "yes_no":
            turn = replace(turn, value=spoken(name not in USUALLY_YES))
        has_one_value = subject in self._readings[name] or (name == "counter" and subject)
        return self._with_present_value(turn) if has_one_value else turn

    def order(self, verb: str, key: str) -> Inputs:
        options = self._options(verb)
        key = f"{key} numbered 1" if verb == "cancel" and key and key in self._pack.card else key
        first = "" if verb in TAKING else next(iter(options), "")
        which = (key if key in options else "") if key else first
        more: Inputs = {"names": self._names, "holds": HOLDS, "other_hold": LIGHT_TRANSPORT}
        named = verb in REMOVED and which
        more["deed"] = f"Remove {options[which]}" if named else MENU[GROUP_OF[verb]][verb]
        if verb == "sign" and which:
            card = self._pack.card[which]
            more["does"] = card_words(self._pack, card)
            more["picks"] = [(need, NOUNS[need.kind]) for need in picks(card)]
        return {"options": options, "which": which, "does": "", "picks": []} | more

    def _options(self, verb: str) -> Names:
        """What the first part of an order can be."""
        cards = self._pack.card.items()
        match verb:
            case "sign":
                return {key: c.name for key, c in cards if c.lasts or c.kind is Kind.CONTRACT}
            case "cancel":
                return {words: _copy_name(words, self.held) for words in self.held}
            case "plant":
                return self._names["card"]
            case "pull":
                return self._stacked()
        return self._names[REMOVED[verb]] if verb in REMOVED else {}

    def _stacked(self) -> Names:
        """The cards in the worlds' stacks. An event that is face up has left its stack."""
        return {
            f"{card.key} from {key}": f"{market.name}: {card.name}"
            for key, market in self._view.markets.items()
            if market.risk
            for card in (*(c for c in market.cards if c.kind is not Kind.EVENT), *market.hidden)
        }

    def _subjects(self, dial: Dial) -> Names:
        if dial.subject is None:
            return {}
        names = self._names[dial.subject]
        if dial.value in ("name", "talents") or dial.subject in ("post", "counter"):
            return names
        if dial.subject in ("card", "priced"):
            names = {key: name for key, name in names.items() if key not in self._pack.events}
        if dial.subject == "card" or ALL in self._names[dial.subject] or not names:
            return names
        noun = "card" if dial.subject == "priced" else NOUNS[dial.subject]
        return {**names, ALL: f"every {noun}"}

    def _values(self, dial: Dial) -> Names | None:
        return {"yes": "yes", "no": "no"} if dial.value == "yes_no" else self._names.get(dial.value)

    def _with_present_value(self, turn: Turn) -> Turn:
        bent = self._campaign.bent(turn.name, turn.subject)
        base = self._readings[turn.name].get(turn.subject, "0")
        if turn.name == "revealed":  # A stack cannot be hidden again.
            turn = replace(turn, values={"yes": "yes"}, value="yes")
        elif turn.dial.value == "yes_no":
            turn = replace(turn, value=spoken(not bent.base))
        elif turn.values is not None:
            turn = replace(turn, value=bent.base or NOBODY)
        elif turn.dial.value in ("name", "risk"):
            turn = replace(turn, value=base)
        if turn.name == "talents":
            return replace(turn, now=self._view.talents.get(turn.subject, NOBODY))
        if not bent.bends:
            return replace(turn, now=base)
        return replace(turn, now=value_words(bent.value), base=base, sum=str(bent))

    def _holder(self, change: Change) -> str | None:
        """The character whom a change means by their post."""
        post = DIALS[change.dial].subject == "character" and post_named(change.subject)
        return self._campaign.bent("holder", post).base if post else None

    def _filled(self, change: Change) -> Turn:
        """The fields of a change. A subject that it leaves open is the GM's to choose."""
        subjects = self._subjects(DIALS[change.dial])
        key = _key_for(change.subject, subjects) or self._holder(change)
        turn = self.turn(change.dial, key or change.subject)
        difference = change.difference
        if change.dial == "wounded" and isinstance(difference, int) and difference > 0:
            # On a card, a longer wound counts from the next run.
            last = self._view.round - (self._view.phase in (Phase.REPLENISH, Phase.COMMANDERS))
            return replace(turn, value=str(max(int(turn.now or 0), last) + difference))
        if isinstance(difference, Proportion):
            return replace(turn, how="by percent", value=str(difference.percent))
        if difference is not None:
            return replace(turn, how="by", value=write_difference(difference))
        value = spoken(change.value)
        return replace(turn, how="to", value=_key_for(value, turn.values or {}) or value)


def _key_for(name: str, names: Names) -> str | None:
    return next((key for key, each in names.items() if key_of(each) == key_of(name)), None)


def _copy_name(words: str, held: Mapping[str, Asset | Running]) -> str:
    copy = held[words]
    several = f"{copy.card.key} numbered 2" in held
    number = f" (copy {words.split()[-1]})" if several else ""
    return f"{copy.card.name}{number}, from round {copy.bought}"
