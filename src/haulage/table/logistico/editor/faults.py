"""What keeps a draft from being played, in the words of the editor's steps and fields."""

from math import ceil

from pydantic import ValidationError

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.schema import located
from haulage.core.words import counted, listed, quoted
from haulage.logistico.checks import refused_deals
from haulage.logistico.deal import cards_drawn
from haulage.logistico.pack import Pack

RULES = {
    "most_players": "Most players",
    "colours": "Colours of goods",
    "bonus_cards": "Bonus cards each",
    "last_round_discs": "Discs left for the last round",
}
COLUMNS = {"delivery": "Delivery", "bonus": "With card", "shown": "Card only"}
FIELDS = {"name": "Map’s name", "about": "About"}


def read_draft(written: Json) -> Pack:
    """A draft's pack, with faults that name the editor's fields."""
    try:
        return Pack.model_validate(written)
    except ValidationError as error:
        faults = (_worded(at, why) for at, why in located(error.errors()))
        raise Refusal("\n".join(dict.fromkeys(faults))) from None


def _worded(at: tuple[str | int, ...], why: str) -> str:
    match at:
        case ("rules", "income", int(row), str(column)) if column in COLUMNS:
            return f"Income, round {row + 1}, {COLUMNS[column]}: {why}"
        case ("rules", str(rule)) if rule in RULES:
            return f"Income, {RULES[rule]}: {why}"
        case ("rules", *_):
            reason = why.replace("fewest_players", "The map’s fewest players")
            return f"Income: {reason.replace('most_players', quoted(RULES['most_players']))}"
        case (str(field),) if field in FIELDS:
            return f"Finish, {FIELDS[field]}: {why}"
    return why


def why_no_game(pack: Pack) -> str | None:
    """Why no number of players can start on the map, and what to do; or None if some can."""
    refusals = refused_deals(pack)
    if not all(refusals.values()):
        return None
    players = min(refusals, key=lambda players: cards_drawn(pack.rules, players))
    lacking = cards_drawn(pack.rules, players) - len(pack.map.cards)
    advice = (
        _how_to_deal(pack, players, lacking)
        if lacking > 0
        else f"Add an area, or raise {quoted(RULES['colours'])} under Income."
    )
    return f"No game can start. {refusals[players]} {advice}"


def _how_to_deal(pack: Pack, players: int, lacking: int) -> str:
    additions = [f"{counted(lacking, 'card')} under Cards"]
    if not pack.map.seas:  # A card names one.
        additions.insert(0, "a sea space under Sea")
    if (areas := len(pack.map.cards) + lacking - len(pack.map.areas)) > 0:  # Each has one card.
        additions.insert(0, f"{counted(areas, 'area')} under Areas")
    bonus = pack.rules.bonus_cards - ceil(lacking / players)
    other = f" Or lower {quoted(RULES['bonus_cards'])} to {bonus} under Income."
    return f"Add {listed(additions)}.{other if bonus >= 0 else ''}"
