"""A record's set-up: any position at the start of a round."""

from collections.abc import Iterator

from pydantic import Field

from haulage.core.refusal import Refusal
from haulage.core.schema import Model, Name, Number, Positive, Switch, require_none
from haulage.core.words import counted, quoted
from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Colour, Goods, Vehicle
from haulage.logistico.referee import RULES_REVISION
from haulage.logistico.round import first_due
from haulage.logistico.rules import Rules
from haulage.logistico.state import Player, State

STANDS_ON = {Vehicle.BOAT: "a sea space", Vehicle.PLANE: "an airfield", Vehicle.TRUCK: "an area"}


class PlayerSetup(Model):
    name: Name
    money: Number
    boat: str | None
    plane: str
    truck: str | None
    cards: tuple[str, ...] = ()
    cargo: dict[Vehicle, Goods] = Field(default_factory=dict)

    @property
    def places(self) -> dict[Vehicle, str]:
        places = {vehicle: getattr(self, vehicle) for vehicle in Vehicle}
        return {vehicle: place for vehicle, place in places.items() if place is not None}


class Setup(Model):
    round: Positive = 1
    final: Switch = False
    goods: dict[str, Goods] = Field(default_factory=dict)
    demands: dict[str, Colour] = Field(default_factory=dict)
    players: tuple[PlayerSetup, ...]


def opening_state(pack: Pack, setup: Setup, revision: int = RULES_REVISION) -> State:
    require_player_count(pack.rules, len(setup.players))
    require_none(_faults(pack, setup))
    players = tuple(
        Player(
            name=player.name,
            money=player.money,
            places=player.places,
            cargo={v: tuple(sorted(player.cargo.get(v, ()))) for v in player.places},
            card_count=len(player.cards),
        )
        for player in setup.players
    )
    return State(
        pack=pack,
        rules_revision=revision,
        round=setup.round,
        final=setup.final or setup.round == len(pack.rules.income),
        due=first_due(pack.rules, setup.round, players),
        goods={area: tuple(sorted(goods)) for area, goods in setup.goods.items() if goods},
        demands=dict(setup.demands),
        players=players,
        hands=tuple(player.cards for player in setup.players),
    )


def require_player_count(rules: Rules, count: int) -> None:
    if not rules.fewest_players <= count <= rules.most_players:
        seats = f"{rules.fewest_players} to {rules.most_players}"
        raise Refusal(f"A game is for {seats} players, not {count}.", "L5")


def _faults(pack: Pack, setup: Setup) -> Iterator[str]:
    if setup.round > (rows := len(pack.rules.income)):
        yield f"setup.round: The income table ends with round {rows} (rule L26)."
    for key, areas in (("goods", setup.goods), ("demands", setup.demands)):
        for area in areas:
            if area not in pack.map.island_of:
                yield f"setup.{key}: {quoted(area)} is not an area."
    for seat, player in enumerate(setup.players):
        yield from (f"setup.players[{seat}].{fault}" for fault in _player_faults(pack, player))


def _player_faults(pack: Pack, player: PlayerSetup) -> Iterator[str]:
    for vehicle, place in player.places.items():
        if place not in pack.board.stops(vehicle):
            yield f"{vehicle}: {quoted(place)} is not {STANDS_ON[vehicle]}."
    for vehicle, goods in player.cargo.items():
        if goods and vehicle not in player.places:
            yield f"cargo: The {vehicle} is sold, so it carries nothing (rule L20)."
        elif len(goods) > (hold := pack.rules.holds.of(vehicle)):
            yield f"cargo: A {vehicle} holds {counted(hold, 'good')}, not {len(goods)} (rule L15)."
    for card in player.cards:
        if card not in pack.map.island_of:
            yield f"cards: {quoted(card)} is not an area."
