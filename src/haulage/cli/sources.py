"""Where a command finds a pack, and where it may put what it makes."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from haulage.core.files import LARGEST_FILE, naming, parse_json, read_file, write_file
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


def open_pack(source: str) -> tuple[str, "Model"]:
    """Its game, and the pack."""
    from haulage import catalog, sheets
    from haulage.logistico import game as logistico
    from haulage.talathen.campaign import GAME

    if source.lower() in catalog.GAMES and not Path(source).is_file():
        return source.lower(), catalog.PACKS[source.lower()].load()
    if source.lower() in logistico.BUILT_IN and not Path(source).is_file():
        return logistico.GAME, logistico.built_in_map(source.lower())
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


def save(path: Path, content: bytes, force: bool, mode: int = 0o666) -> None:
    if path.exists() and not force:
        raise Refusal(f"{path} is there already. Choose another name, or add --force.")
    write_file(path, content, mode)
