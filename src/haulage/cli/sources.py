"""Where a command finds a pack, and where it may put what it makes."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from haulage.core.files import LARGEST_FILE, naming, read_file, write_file
from haulage.core.json_files import parse_json
from haulage.core.refusal import Refusal

if TYPE_CHECKING:
    from haulage.core.schema import Model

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


def read_source(source: str) -> tuple[bytes, str]:
    """A file's content and its name. `-` is standard input, for pasted cells."""
    if source == "-":
        return sys.stdin.buffer.read(LARGEST_FILE + 1), "Pasted cells"
    return read_file(source), Path(source).name


def built_in_pack(source: str) -> "tuple[str, Model] | None":
    """Its game, and the pack. A file of the same name comes first."""
    from haulage import catalog
    from haulage.logistico import game as logistico

    if (name := source.lower()) in catalog.GAMES and not Path(source).is_file():
        return name, catalog.PACKS[name].load()
    if name in logistico.BUILT_IN and not Path(source).is_file():
        return logistico.GAME, logistico.built_in_map(name)
    return None


def open_pack(source: str) -> tuple[str, "Model"]:
    """Its game, and the pack."""
    from haulage import catalog, sheets
    from haulage.talathen.campaign import GAME

    if built_in := built_in_pack(source):
        return built_in
    content, name = read_source(source)
    if sheets.is_json(content):
        with naming(source):
            data = parse_json(content)
        game = catalog.game_of(data)
        return game, catalog.PACKS[game].read(data)
    with naming(source):
        reading = sheets.read_sheets(content, name)
    for warning in reading.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    return GAME, reading.pack


def exists(path: Path) -> bool:
    """False for a name that the system refuses, where `Path.exists` would raise."""
    return os.access(path, os.F_OK)


def save(path: Path, content: bytes, force: bool, mode: int = 0o666) -> None:
    if exists(path) and not force:
        raise Refusal(f"{path} is there already. Choose another name, or add --force.")
    write_file(path, content, mode)
