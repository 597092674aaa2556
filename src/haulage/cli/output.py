"""An answer for people, or with `--json` for programs."""

import json
from collections.abc import Mapping
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def answer(as_json: bool, data: Mapping[str, object], *lines: str) -> None:
    print(json.dumps(data) if as_json else "\n".join(lines))
