"""What a release promises. Add to these lists, and never change or drop what is in them."""

import inspect
from functools import reduce
from importlib import import_module

import pytest
from typer.main import get_command

from haulage import bots, dice, logistico, talathen
from haulage.bots.logistico.threats import Threat
from haulage.bots.logistico.values import Part, Value
from haulage.cli import app
from tests.logistico.positions import position
from tests.table.routes import every_route

RIVAL = ("gentle",)
SIGNATURES = {
    "logistico.new_game": lambda names, seed=None, *, pack=None, rules=None: ...,
    "logistico.load": lambda path: ...,
    "logistico.Game.view": lambda self, seat=None, *, played=None: ...,
    "logistico.Game.play": lambda self, move: ...,
    "logistico.Game.copy": lambda self: ...,
    "logistico.View.steps": lambda self, so_far="": ...,
    "logistico.View.can_end": lambda self, so_far: ...,
    "logistico.View.sample": lambda self, seed=0: ...,
    "bots.candidates": lambda view, n: ...,
    "bots.playout": lambda game, seed=0: ...,
    "logistico.Game.record": lambda self: ...,
    "logistico.Game.save": lambda self, path: ...,
    **dict.fromkeys(
        ("bots.random", "bots.gentle", "bots.greedy", "bots.planner", "bots.expert", "bots.hints"),
        lambda view, seed=0: ...,
    ),
    "bots.scout": lambda view, seed=0: ...,
    "bots.preview": lambda view, move: ...,
    "bots.rate": lambda view, move, seed=0: ...,
    "bots.review": lambda game, seed=0: ...,
    "bots.warm_up": lambda: ...,
    "bots.is_ready": lambda: ...,
    "adapters.pettingzoo_env": lambda players=4, *, pack=None, rules=None, render_mode=None: ...,
    "adapters.gymnasium_env": (
        lambda rivals=RIVAL, *, seat=None, slots=32, pack=None, rules=None, render_mode=None: ...
    ),
    "adapters.policy_bot": lambda policy, slots=32: ...,
    "talathen.new_campaign": lambda seed=None, *, players=(), pack=None, rulings=None: ...,
    "talathen.load": lambda path, seed=None: ...,
    "talathen.Campaign.view": lambda self, viewer=None: ...,
    "talathen.Campaign.play": lambda self, order: ...,
    "talathen.Campaign.record": lambda self: ...,
    "talathen.Campaign.save": lambda self, path: ...,
    "dice.Pool.parse": lambda text: ...,
    "dice.roll": lambda pool, seed=None: ...,
    "dice.odds": lambda pool: ...,
}
NAMES = {
    "haulage": "Refusal bots dice logistico talathen",
    "haulage.logistico": "Game Move PastTurn View load new_game",
    "haulage.bots": (
        "random gentle greedy planner expert preview hints Hint review Mistake warm_up is_ready"
        " candidates Candidate playout rate Rating scout"
    ),
    "haulage.adapters": "gymnasium_env pettingzoo_env policy_bot",
    "haulage.talathen": "GM Campaign Phase View load new_campaign",
    "haulage.dice": "Odds Outcome Pool Roll odds roll",
}
PLAYTEST = (
    "--games --seed --bots --policy --pack --set --rounds --early "
    "--report --csv --jobs --scheduler --json"
)
FLAGS = {
    "serve": "--host --port --data --public-url --browser --no-browser"
    " --alert-host --alert-delay --backups --backup-folder --bot",
    "open": "--port --data",
    "replay": "--json",
    "hint": "--bot --seed --json",
    "review": "--seed --json",
    "simulate": f"{PLAYTEST} --from --records --only",
    "sweep": f"{PLAYTEST} --from --vary --against --against-bots --against-seed"
    " --requests --request-cards",
    "balance": "--games --seed --bots --policy --pack --set --rounds --from"
    " --requests --request-cards --report --jobs --scheduler --json",
    "price": f"{PLAYTEST} --from --records --only --card",
    "tune": "--goal --move --games --seed --bots --policy --pack --set --rounds --early --from"
    " --requests --request-cards --report --jobs --scheduler --json",
    "odds": "--json",
    "roll": "--seed --json",
    "check": "--json",
    "generate": "--seed --size --force --json",
    "export": "--force --json",
    "print": "--paper --out --force --json",
    "schema": "",
    "backup": "--data --force --json",
    "restore": "--data --replace --json",
}
ROUTES = {
    "GET /api/health",
    "POST /api/tables",
    "GET /api/seats/{token}",
    "POST /api/seats/{token}/moves",
    "GET /api/seats/{token}/record",
    "GET /api/seats/{token}/messages",
    "POST /api/seats/{token}/messages",
    "PUT /api/seats/{token}/alerts",
    "PUT /api/seats/{token}/deadline",
    "PUT /api/seats/{token}/title",
}


def parameters(function):
    return [(p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()]


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_function_takes_what_it_took(name):
    package, *path = name.split(".")
    now = parameters(reduce(getattr, path, import_module(f"haulage.{package}")))
    promised = parameters(SIGNATURES[name])
    assert now[: len(promised)] == promised
    assert inspect.Parameter.empty not in [default for *_, default in now[len(promised) :]]


@pytest.mark.parametrize("package", NAMES)
def test_a_package_exports_these_names_and_no_others(package):
    module, names = import_module(package), NAMES[package].split()
    assert sorted(module.__all__) == sorted(names)
    assert [name for name in names if not hasattr(module, name)] == []


def test_objects_have_their_attributes():
    game, campaign = position(), talathen.new_campaign(1)
    campaign.play("deal")
    board, command = game.view(0), campaign.view()
    promised = [
        (game, "over round seat names moves"),
        (board, "seat cards round final over winners due goods demands pack players"),
        (board, "history spent"),
        (logistico.PastTurn, "round seat vehicle move deliveries spent before"),
        (bots.Candidate, "move worth profit"),
        (board.due, "seat vehicle"),
        (board.pack, "map rules"),
        (board.players[0], "name money places cargo card_count"),
        (game.play("rest")[0], "text"),
        (bots.Hint, "move profit reason value"),
        (bots.Mistake, "number round vehicle played better loss shortfall"),
        (bots.Rating, "loss error better clear value shortfall"),
        (Value, "parts total"),
        (Part, "kind amount text seat threat"),
        (Threat, "move"),
        (campaign, "round phase names moves"),
        (command, "round phase treasury income manufacturing stockpile staff markets"),
        (command.markets["local"], "name cards face_down"),
        (command.markets["local"].cards[0], "key name cost count"),
        (talathen.Phase, "REPLENISH COMMANDERS SMUGGLERS PURCHASES STAFF END"),
        (dice.Pool.parse("y"), "words"),
        (dice.roll("y"), "successes advantages triumphs despairs passed"),
        (dice.odds("y"), "success advantage triumph despair table ways"),
    ]
    for thing, names in promised:
        assert set(names.split()) <= {*dir(thing), *getattr(thing, "__annotations__", ())}


def test_the_commands_have_these_flags_and_no_others():
    flags = {
        name: {flag for p in command.params for flag in p.opts + p.secondary_opts if "--" in flag}
        for name, command in get_command(app).commands.items()
    }
    assert flags == {name: set(promised.split()) for name, promised in FLAGS.items()}


def test_the_api_has_these_routes_and_no_others():
    assert {route for route in every_route() if " /api/" in route} == ROUTES
