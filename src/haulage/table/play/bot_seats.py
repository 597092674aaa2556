"""The seats that bots play: choosing them by name, and telling a table when one is not there."""

from collections.abc import Sequence

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import counted
from haulage.table.play.games import host_game
from haulage.table.play.table_state import AnyState
from haulage.table.storage.viewer import Role, Viewer

ABSENT = "The {bot} bot is not on this server, so a built-in bot takes its turns."
BACK = "The {bot} bot is back."


def chosen_seats(record: Json, bots: Sequence[str | None]) -> list[Viewer]:
    """The seats for a record, with a bot's name or None for each, or nothing for people alone."""
    if bots:
        hosted = host_game(record, 0, {})
        if any(bots) and not hosted.bots:
            raise Refusal("bots: No bot plays a seat in this game.")
        if len(bots) != (seats := len(hosted.seat_names)):
            raise Refusal(
                f"bots: The game has {counted(seats, 'seat')}. "
                "Give a bot's name for each, or null for a person."
            )
    return [Viewer(Role.SEAT, bot=bot or None) for bot in bots]


def announce_absences(state: AnyState) -> None:
    """Say which bots have gone or come back since the log last spoke of them."""
    if state.hosted.over:
        return
    for bot in dict.fromkeys(seat.bot for seat in state.seats if seat.bot):
        absent, back = ABSENT.format(bot=bot), BACK.format(bot=bot)
        mentions = (each.text for each in reversed(state.notices) if f"he {bot} bot" in each.text)
        was_absent, is_absent = next(mentions, None) == absent, bot not in state.hosted.bots
        if is_absent != was_absent:
            state.announce(absent if is_absent else back)
