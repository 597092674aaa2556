"""The one list of games and their bots. It opens any file."""

from collections import ChainMap
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from haulage import bots
from haulage.bots.loading import load_bot, names_a_file
from haulage.core.decoding import encoding_warnings
from haulage.core.json_files import Json, parse_json
from haulage.core.packs import PackReader
from haulage.core.record import FaultyRecord, ignored_keys
from haulage.core.refusal import Refusal
from haulage.core.words import known_name, listed, quoted
from haulage.logistico import Game, Move, View, game
from haulage.logistico import checks as logistico_checks
from haulage.logistico.setup import Setup
from haulage.talathen import GM, Campaign, campaign
from haulage.talathen import checks as talathen_checks
from haulage.talathen.change_checks import change_warnings

if TYPE_CHECKING:
    from haulage.bots.own.bot import OwnBot
    from haulage.sheets import Reading

Bot = Callable[[View, int], Move]

PACKS: dict[str, PackReader[Any]] = {game.GAME: game.PACKS, campaign.GAME: campaign.PACKS}
GAMES = tuple(PACKS)
BOTS: dict[str, Bot] = {  # the easiest first
    "random": bots.random,
    "gentle": bots.gentle,
    "greedy": bots.greedy,
    "planner": bots.planner,
    "scout": bots.scout,
    "expert": bots.expert,
}
BOT_DESCRIPTIONS = {
    "random": "Moves at random, and loses money.",
    "gentle": "Does one job at a time. For a first game.",
    "greedy": "Finds the best profit of each turn.",
    "planner": "Plans for its cards, relays and next jobs, and watches its rivals.",
    "scout": "Tries its best few turns out a round ahead.",
    "expert": "Learns how each rival plays, and looks two rounds ahead. Hard to beat.",
}
DEFAULT_BOT = "greedy"
OWN_BOTS: dict[str, "OwnBot"] = {}  # the user's, which only `serve --bot` adds, before it serves
TABLE_BOTS: Collection[str] = ChainMap[str, Any](OWN_BOTS, BOTS)  # a live view, with ours first


@dataclass(frozen=True)
class Findings:
    """What was understood of a valid file."""

    game: str
    kind: str
    name: str
    contents: dict[str, int]
    warnings: list[str]


class Opened(NamedTuple):
    """A user's file, whichever kind it was."""

    data: Json  # a pack or a record; for a spreadsheet, the pack that it makes
    warnings: tuple[str, ...] = ()
    sheet: "Reading | None" = None


def open_file(content: bytes, name: str) -> Opened:
    """Read a spreadsheet, or the JSON of a pack or a record, which is yet to be validated."""
    from haulage import sheets  # which is slow to import

    if sheets.is_json(content):
        return Opened(parse_json(content), tuple(encoding_warnings(content)))
    reading = sheets.read_sheets(content, name)
    return Opened(campaign.PACKS.written(reading.pack), reading.warnings, reading)


def bot(name: str) -> Bot:
    return BOTS[known_name(name, BOTS, "bot")]


def table_bot_descriptions() -> dict[str, str]:
    return BOT_DESCRIPTIONS | dict.fromkeys(OWN_BOTS, "Added by whoever runs this server.")


def any_bot(name: str) -> Bot:
    """A level, or a user's `FILE.py:FUNCTION`. That runs the file, so take no name from a page."""
    return load_bot(name) if names_a_file(name) else bot(name)


def known_game(name: object) -> str:
    return known_name(str(name), GAMES, "game")


def is_record(data: Json) -> bool:
    return any(key in data for key in ("pack", "setup", "moves"))


def game_of_record(data: Json) -> str:
    if not is_record(data):
        raise FaultyRecord('This is not a saved game, which has a "pack", a "setup" and "moves".')
    if data.get("game") not in GAMES:
        raise FaultyRecord(f"game: This should be {listed(map(quoted, GAMES), 'or')}.")
    return str(data["game"])


def open_record(data: Json, seed: int | None = None) -> Game | Campaign:
    """Referee a record of either game. `seed` is for the chance still to come."""
    if game_of_record(data) == game.GAME:
        return game.from_record(data)
    return campaign.from_record(data, seed)


def examine(data: Json, *, from_sheet: bool = False) -> Findings:
    """Validate a pack or a record. A sheet has given the warnings that have a place already."""
    kind = "record" if is_record(data) else "pack"
    played = open_record(data) if kind == "record" else None
    moves = {"moves": len(played.moves)} if played else {}
    if game_of(data) == campaign.GAME:
        cards = played.pack if isinstance(played, Campaign) else campaign.read_pack(data)
        contents = talathen_checks.pack_summary(cards) | moves
        warnings = [*ignored_keys(data), *talathen_checks.pack_warnings(cards)]
        if not from_sheet:
            crew = played.choices(GM) if isinstance(played, Campaign) else None
            warnings += map(str, change_warnings(cards, crew))
        return Findings(campaign.GAME, kind, cards.name, contents, warnings)
    board = game.read_pack(data)
    warnings = [*ignored_keys(data), *logistico_checks.pack_warnings(board)]
    if kind == "record":
        warnings += logistico_checks.setup_warnings(Setup.read(data["setup"]))
    contents = logistico_checks.pack_summary(board) | moves
    return Findings(game.GAME, kind, board.name, contents, warnings)


def game_of(data: Json) -> str:
    """The game that a file names, or else shows, as a pack cut out of a record does."""
    if "game" in data:
        return known_game(data["game"])
    if "map" in data or "cards" in data:
        return game.GAME if "map" in data else campaign.GAME
    raise Refusal('This is neither a pack nor a record: it has no "game", "map" or "cards".')
