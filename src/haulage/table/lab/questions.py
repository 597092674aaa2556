"""What was chosen on a subject's page, made into a question that the lab can answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple, assert_never

from pydantic import BaseModel, Field

from haulage.core.faults import Invalid
from haulage.core.refusal import Refusal
from haulage.core.words import known_name, listed, quoted
from haulage.lab.dials import variations, with_settings
from haulage.lab.playtest import Playtest
from haulage.lab.question import Question
from haulage.lab.raw import RawResults
from haulage.lab.studies import pack_of, study_of
from haulage.lab.study import Brief, Demand, Study
from haulage.lab.sweep import Sweep
from haulage.lab.talathen.balance.question import Balance
from haulage.lab.talathen.goals.goals import GOALS
from haulage.lab.talathen.goals.question import Search
from haulage.lab.talathen.prices.question import Prices
from haulage.logistico.rules import MOST_PLAYERS
from haulage.table.lab.setting_list import Setting, settings_of
from haulage.table.lab.subject import Subject
from haulage.talathen.campaign import GAME as TALATHEN


class Length(NamedTuple):
    words: str
    gives: str


USUAL_SECONDS = 60
LENGTHS = {
    20: Length("20 seconds", "a rough look"),
    USUAL_SECONDS: Length("a minute", "usually enough"),
    180: Length("3 minutes", "for a close call"),
    600: Length("10 minutes", "the surest"),
}
MOST_GAMES = 2000  # in the usual time
MOST_VARIATIONS = 8
MOST_WHAT_IFS = 20
MOST_SEED = 999_999_999
TITLES = {
    "balance": "Is my economy too generous, or too tight?",
    "price": "What should this card cost?",
    "goal": "How do I make this happen?",
    "playtest": "Is anything wrong with it?",
    "compare": "What difference would a change make?",
}

Typed = Annotated[str, Field(max_length=200)]


class Playing(BaseModel):
    """Who plays, and to what end."""

    bot: str
    players: Annotated[int, Field(ge=1, le=MOST_PLAYERS)] = 1
    rounds: Annotated[int, Field(ge=1)] | None = None
    early: float = 1

    def brief(self, subject: Subject, old: Brief[Any]) -> Brief[Any]:
        if self.bot not in subject.bots:  # Above all, never the name of a file to run.
            raise Refusal(f"At the table, a playtest is played by {listed(subject.bots, 'or')}.")
        return replace(old, bots=(self.bot,) * self.players, rounds=self.rounds, early=self.early)


class Choices(Playing):
    """All that a subject's page asks. A setting goes by the name of its dial."""

    question: Literal["balance", "price", "goal", "playtest", "compare"]
    seconds: Annotated[int, Field(ge=min(LENGTHS), le=max(LENGTHS))] = USUAL_SECONDS
    seed: Annotated[int, Field(ge=0, le=MOST_SEED)] = 0
    what_if: Annotated[dict[str, Typed], Field(max_length=MOST_WHAT_IFS)] = {}
    requests: int | None = None
    cards: int | None = None
    priced: str = ""  # the cost of a card, or else all are priced
    goal: str = ""
    movable: Sequence[str] = ()
    compared: str = ""
    values: Typed = ""


@dataclass(frozen=True)
class Asked:
    """A question, with what it was made from."""

    subject: Subject
    brief: Brief[Any]
    title: str
    question: Question
    seconds: int = USUAL_SECONDS  # from the press to the report
    study: Study | None = None  # whose games can be opened at the table
    raw: RawResults | None = None
    compared: Sequence[str] = ()  # the settings that are each played beside the brief
    of_draft: bool = False  # The brief then has a card that the subject's table may not have.
    choices: Choices | None = None  # if it was asked on the subject's page


def playtest(
    subject: Subject, brief: Brief[Any], change: str = "", seconds: int = USUAL_SECONDS
) -> Asked:
    """The plain playtest; or a comparison, with a change as `sweep --vary` takes it."""
    game, varied = subject.game, variations(pack_of(brief), change) if change else {}
    if len(varied) > MOST_VARIATIONS:
        raise Refusal(f"The table tries {MOST_VARIATIONS} values at a time, not {len(varied)}.")
    quick = replace(brief, thorough=False)
    briefs = {label: quick.what_if(setting) for label, setting in varied.items()}
    study = Sweep.of(game, quick, briefs) if varied else study_of(game, brief)
    question = Playtest(game, brief, study, most_games(seconds), RawResults())
    title = TITLES["compare" if varied else "playtest"]
    return Asked(
        subject, brief, title, question, seconds, study, question.raw, tuple(varied.values())
    )


def most_games(seconds: int) -> int:
    return MOST_GAMES * seconds // USUAL_SECONDS


def asked(subject: Subject, choices: Choices) -> Asked:
    return replace(_asked(subject, choices), choices=choices)


def _asked(subject: Subject, choices: Choices) -> Asked:
    settings, seconds = settings_of(subject), choices.seconds
    brief = replace(choices.brief(subject, subject.brief), seed=choices.seed)
    for name, value in choices.what_if.items():
        brief = brief.what_if(_checked(subject, _picked(settings, name), value))
    if subject.game != TALATHEN and choices.question not in ("playtest", "compare"):
        raise Refusal("That question is for Talathen alone.")
    games, question = most_games(seconds), choices.question
    demand = Demand(choices.requests, choices.cards)
    made: Question
    match question:
        case "playtest":
            return playtest(subject, brief, "", seconds)
        case "compare":
            change = _checked(subject, _picked(settings, choices.compared), choices.values)
            return playtest(subject, brief, change, seconds)
        case "balance":
            brief = replace(brief, demand=demand)
            balance = Balance(brief, games)
            return Asked(subject, brief, TITLES[question], balance, seconds, balance.study)
        case "price":
            costs = [_picked(settings, choices.priced)] if choices.priced else []
            cards = [brief.pack.cards[cost.dial.route[1]].name for cost in costs if cost.is_cost]
            made = Prices(brief, games, tuple(cards))
        case "goal":
            if not choices.movable:
                raise Refusal("Tick at least one number that may move.")
            if GOALS[known_name(choices.goal, GOALS, "goal")].needs_requests:
                brief = replace(brief, demand=demand)
            made = Search(brief, games, choices.goal, tuple(choices.movable))
        case _:
            assert_never(question)
    return Asked(subject, brief, TITLES[question], made, seconds)


def _picked(settings: Mapping[str, Setting], name: str) -> Setting:
    if not name:
        raise Refusal("Pick a setting first.")
    if name not in settings:
        raise Refusal("A setting that you picked cannot be changed now. Open the questions again.")
    return settings[name]


def _checked(subject: Subject, setting: Setting, values: str) -> str:
    """A setting with its values. One that the pack refuses is named in the game's words."""
    pack, typed = subject.pack, f"{setting.dial.name}={values.replace('−', '-')}"
    for each in list(variations(pack, typed).values())[:MOST_VARIATIONS]:
        try:
            with_settings(pack, each)
        except Invalid as refusal:
            value, reason = quoted(each.rpartition("=")[2]), refusal.faults[0].reason
            raise Refusal(f"{setting.words} cannot be {value}. {reason}") from None
    return typed
