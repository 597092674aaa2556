import json
from typing import Annotated

import typer


def schema(game: Annotated[str, typer.Argument(help="logistico or talathen.")]) -> None:
    """Print the JSON Schema of a game's packs, for an editor to check them as you type."""
    from haulage import catalog

    print(json.dumps(catalog.PACKS[catalog.known_game(game.lower())].schema(), indent=2))
