"""What a table's download notes beside the record, so that it opens as it was played.

That is no part of the format, so a note that cannot be read is never a fault.
"""

from pydantic import ValidationError

from haulage import catalog
from haulage.core.json_files import Json
from haulage.table.play.hosted_game import HostedGame
from haulage.table.play.table_settings import Settings
from haulage.table.play.table_state import AnyState
from haulage.table.storage.viewer import Role, Viewer


def of(state: AnyState) -> Json:
    """The notes of a table: its title, its bots, and the settings that its host has changed."""
    bots, hosted = [seat.bot for seat in state.seats], state.hosted
    settings = hosted.extras.model_dump(mode="json", include=hosted.settings, exclude_defaults=True)
    notes = {"title": state.settings.title, "bots": any(bots) and bots, "table": settings}
    return {name: note for name, note in notes.items() if note}


def titled(record: Json, settings: Settings) -> Settings:
    """The settings, with the noted title unless they have one."""
    try:
        noted = Settings(title=record.get("title", ""))
    except ValidationError:
        return settings
    return settings.model_copy(update={"title": settings.title or noted.title})


def seats(record: Json) -> list[Viewer]:
    noted = record.get("bots")
    if not isinstance(noted, list):
        return []
    return [Viewer(Role.SEAT, bot=bot if str(bot) in catalog.TABLE_BOTS else None) for bot in noted]


def apply_settings(record: Json, hosted: HostedGame) -> None:
    try:
        noted = hosted.extras.model_validate(record.get("table"))
    except ValidationError:
        return
    for name in hosted.settings & noted.model_fields_set:
        setattr(hosted.extras, name, getattr(noted, name))
