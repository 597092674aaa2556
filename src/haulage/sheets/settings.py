"""The sheets with a setting in each row: the rulings, and the pack's other single values."""

from collections.abc import Iterator
from typing import Literal, get_args, get_origin

from haulage.core.schema import Model
from haulage.sheets.columns import NAME, NUMBER, SWITCH, TEXT, Column, Tab, one_of
from haulage.talathen.cards import DEALT_DECKS
from haulage.talathen.rules import Risk, Rules, Rulings

_COLUMNS = (
    Column("Setting", "setting", NAME, "Keep these as they are.", "ruling", required=True),
    Column("Value", "value", TEXT, "If blank, it stays as it was.", required=True),
    Column("Meaning", "meaning", TEXT, "Only for you to read."),
)
RULINGS = Tab("Rulings", "", None, _COLUMNS)
SETTINGS = Tab("Settings", "", None, _COLUMNS)

_NUMBERS = {
    "triumph": "Gain for a triumph, and loss for a despair (T4)",
    "success": "Gain for a success, and loss for a failure (T4)",
    "advantage": "Gain for an advantage, and loss for a threat (T4)",
    "lowest_price": "The least that raising income or manufacturing costs (T11, T14)",
    "investment_price": "Credits for each point of the new income (T11)",
    "investment_fee": "Credits that an investment costs on top of that (T11)",
    "investment_yield": "Income that an investment adds (T11)",
    "financing_fee": "What short-term financing costs (T12)",
    "support_difficulty": "Difficulty dice on supporting the smugglers (T13)",
    "manufacturing_price": "Credits for each point of the new manufacturing value (T14)",
    "successes_per_credit": "Successes on a run that earn a credit (T19)",
    "free_rerolls": "Rerolls of each run's despair die that cost no fighter, up to 9 (T20)",
    "wounded_rounds": "Rounds whose runs the wounded miss (T21)",
    "rich_credits": "What a rich character's player receives each round (T23)",
    "clout_per_credit": "Clout for a credit that is given to the treasury (T23)",
}


def _fields(model: type[Model], key: str) -> Iterator[Column]:
    for name, field in model.model_fields.items():
        if get_origin(field.annotation) is Literal:
            form = one_of("choice", get_args(field.annotation))
        elif field.annotation in (bool, int):
            form = SWITCH if field.annotation is bool else NUMBER
        else:
            continue
        heading = name.replace("_", " ").capitalize()
        yield Column(heading, f"{key}.{name}", form, field.description or _NUMBERS[name])


ROWS = {
    RULINGS: tuple(_fields(Rulings, "rulings")),
    SETTINGS: (
        Column("Pack name", "name", NAME, "What this pack is called"),
        Column("About", "about", TEXT, "Whose it is, and what it is for"),
        Column("Starting round", "start.round", NUMBER, "The round in which a campaign opens"),
        Column("Starting income", "start.income", NUMBER, "Credits each round, at first"),
        Column("Starting treasury", "start.treasury", NUMBER, "Credits before the first income"),
        *(
            Column(f"Local {deck}", f"local.{deck}", NUMBER, f"The local supply's {deck} cards")
            for deck in DEALT_DECKS
        ),
        *_fields(Rules, "rules"),
        *(
            Column(f"{risk.title()} risk", f"rules.risk.{risk}", NUMBER, "Difficulty dice (T19)")
            for risk in Risk
        ),
    ),
}
BY_NAME = {setting.headings[0]: setting for settings in ROWS.values() for setting in settings}
