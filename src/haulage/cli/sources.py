"""Where a command finds a pack, and where it may put what it makes."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from haulage.core.files import LARGEST_FILE, naming, read_file, write_file
from haulage.core.json_files import Json, read_json
from haulage.core.refusal import Refusal

if TYPE_CHECKING:
    from haulage.catalog import Opened
    from haulage.core.schema import Model
    from haulage.table.storage.folder import DataFolder

Source = Annotated[
    str,
    typer.Argument(
        help="A pack, a card sheet or a record; or logistico or talathen, for the built-in pack."
    ),
]
Data = Annotated[
    Path | None, typer.Option(help="Where games are kept; by default your data folder.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it is there.")]


def open_source(source: str) -> "Opened":
    """A file's pack or record. `-` is standard input, for pasted cells."""
    from haulage import catalog

    if source == "-":
        content, source = sys.stdin.buffer.read(LARGEST_FILE + 1), "Pasted cells"
    else:
        content = read_file(source)
    with naming(source):
        return catalog.open_file(content, Path(source).name)


def built_in_pack(source: str) -> "tuple[str, Model] | None":
    """The game and the built-in pack of this name, unless a file has the same name."""
    from haulage import catalog
    from haulage.logistico import game as logistico
    from haulage.talathen import campaign, house_rules

    if os.path.isfile(source):  # noqa: PTH113 (`Path.is_file` raises on an overlong name)
        return None
    if (name := source.lower()) in catalog.GAMES:
        return name, catalog.PACKS[name].load()
    if name == house_rules.NAME:
        return campaign.GAME, house_rules.as_built_in(campaign.load_pack())
    return (logistico.GAME, logistico.built_in_map(name)) if name in logistico.BUILT_IN else None


def open_pack(source: str) -> tuple[str, "Model"]:
    """The game and the pack that a command is given. Any warnings are printed."""
    from haulage import catalog
    from haulage.talathen import campaign

    if built_in := built_in_pack(source):
        return built_in
    data, warnings, sheet = open_source(source)
    for warning in warnings:
        warn(warning if sheet else f"{source}: {warning}")
    game = catalog.game_of(data)
    pack = sheet.pack if sheet else catalog.PACKS[game].read(data)
    return game, _present_pack(source, data, pack) if game == campaign.GAME else pack


def _present_pack(source: str, data: Json, opening: "Model") -> "Model":
    """The pack that a campaign has come to. Where there could be a doubt, say which it is."""
    from haulage.talathen import campaign

    try:
        present = campaign.from_record(data).pack if data.get("moves") else opening
    except Refusal as refusal:
        warn(f"{source} does not replay, so this is the pack that it began with. {refusal}")
        return opening
    if present.written() != opening.written():
        warn(f"{source}: The pack has changed since the campaign began. This is the present one.")
    return present


def data_folder(data: Path | None) -> "DataFolder":
    """The folder that `serve` would use, or the one that an earlier release is still serving."""
    from haulage.table.play.earlier_games import StillInUse, move_earlier_games
    from haulage.table.storage.folder import DataFolder

    folder = DataFolder(data)
    try:
        for notice in move_earlier_games(folder):
            print(notice, file=sys.stderr)
    except StillInUse as refusal:
        folder = folder if exists(folder.database) else refusal.folder
        warn(f"An earlier Haulage is still running, so this is only about {folder.path}.")
    return folder


def read_record(path: Path) -> Json:
    """A saved game's JSON. Any warnings are printed."""
    return read_json(path, warn)


def warn(warning: str) -> None:
    print(f"Warning: {warning}", file=sys.stderr)


def exists(path: Path) -> bool:
    """Whether a path exists. Unlike `Path.exists`, it does not raise on an overlong name."""
    return os.access(path, os.F_OK)


def save(path: Path, content: bytes, force: bool, mode: int = 0o666) -> None:
    if exists(path) and not force:
        raise Refusal(f"{path} is there already. Choose another name, or add --force.")
    write_file(path, content, mode)
