"""The published JSON Schemas, held against an independent validator."""

import json
from importlib.resources import files
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from haulage.catalog import GAMES, PACKS

PUBLISHED = Path(__file__).parent.parent / "docs" / "schemas"


def published(game):
    return json.loads((PUBLISHED / f"{game}.json").read_bytes())


@pytest.mark.parametrize("game", GAMES)
def test_the_published_schema_is_current(game):
    assert published(game) == PACKS[game].schema(), f"Run: haulage schema {game} > {game}.json"


@pytest.mark.parametrize("game", GAMES)
def test_the_schema_takes_a_pack_and_refuses_a_misspelt_key(game):
    Draft202012Validator.check_schema(published(game))
    validator = Draft202012Validator(published(game))
    pack = json.loads((files(f"haulage.{game}") / "pack.json").read_bytes())
    labelled = PACKS[game].written(PACKS[game].load()) | {"$schema": f"{game}.json"}
    validator.validate(pack)
    validator.validate(labelled)
    assert PACKS[game].read(labelled).written() == PACKS[game].load().written()
    assert not validator.is_valid(pack | {"rules": {"storag": 1}})
