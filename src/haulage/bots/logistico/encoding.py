"""Packs and positions as the kernel holds them, and its turns as moves."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np

from haulage.bots.logistico.kernel import layout
from haulage.bots.logistico.kernel.layout import FAR, NONE, Array
from haulage.core.refusal import Refusal
from haulage.logistico.board import Board
from haulage.logistico.notation import Give, Go, Load, Move, Rest, Sell, Show, Step, Take, Unload
from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Colour, Goods, Vehicle
from haulage.logistico.rules import Rules
from haulage.logistico.state import Position

COLOURS, VEHICLES = tuple(Colour), tuple(Vehicle)
ONE_GOOD = {colour: 1 << (layout.HEAP_BITS * number) for number, colour in enumerate(COLOURS)}
LOGI_PER_ACTION = 1.8  # greedy's guess: about what an action costs in a turn of middling length
NO_WAY = 1e6  # Logi


class Encoding:
    """One pack as the kernel holds it. Made by `encoding_of`."""

    def __init__(self, pack: Pack) -> None:
        self.places = pack.map.areas + pack.map.seas
        if len(self.places) > layout.PLACES:
            raise Refusal(
                f"This map has {len(self.places)} areas and sea spaces, and the bots can search "
                f"at most {layout.PLACES}. Only random can play it."
            )
        self.numbers = {place: number for number, place in enumerate(self.places)}
        self.board = _encode_rules(pack.rules)
        self.board.areas = len(pack.map.areas)
        self._encode_ways(pack.board)

    def position(self, position: Position, hands: Mapping[int, Iterable[str]]) -> layout.Position:
        """A position in which a turn is due, with the cards of the seats that are known."""
        assert position.due
        _require_small_heaps(position)
        encoded = layout.Position.new(
            seats=len(position.players),
            this_round=position.round,
            final=position.final,
            seat=position.due.seat,
            vehicle=VEHICLES.index(position.due.vehicle),
            discs=len(position.demands),
            demands=NONE,
            places=NONE,
        )
        goods, demands = encoded.goods, encoded.demands
        for area, heap in position.goods.items():
            goods[self.numbers[area]] = _heap(heap)
        for area, colour in position.demands.items():
            demands[self.numbers[area]] = COLOURS.index(colour)
        places, cargo, aboard = encoded.places, encoded.cargo, encoded.aboard
        money, card_count = encoded.money, encoded.card_count
        for seat, player in enumerate(position.players):
            money[seat], card_count[seat] = player.money, player.card_count
            for vehicle, place in player.places.items():
                hold, heap = (seat, VEHICLES.index(vehicle)), player.cargo[vehicle]
                places[hold] = self.numbers[place]
                cargo[hold], aboard[hold] = _heap(heap), len(heap)
        for seat, hand in hands.items():
            encoded.cards[seat, [self.numbers[card] for card in hand]] = 1
        return encoded

    def move(self, board: Board, vehicle: Vehicle, path: Sequence[layout.Node], end: int) -> Move:
        """The turn that runs a path's errands, from its root, and then goes to a stop."""
        here, steps = self.places[path[0].stop], list[Step]()
        for node in path[1:]:
            there = self.places[node.stop]
            steps += map(Go, board.routes(vehicle, here)[there].places)
            steps += self._errand(vehicle, node)
            here = there
        if end == NONE:
            return Move((*steps, Sell()))
        steps += map(Go, board.routes(vehicle, here)[self.places[end]].places)
        return Move(tuple(steps) or (Rest(),))

    def _errand(self, vehicle: Vehicle, node: layout.Node) -> Iterator[Step]:
        colour = COLOURS[node.colour]
        if node.kind in (layout.GIVE, layout.TAKE):
            yield (Give if node.kind == layout.GIVE else Take)(colour, VEHICLES[node.subject])
        elif node.kind == layout.SHOW:
            yield Show(self.places[node.subject])
        elif node.kind != layout.GO:
            area = self.places[node.subject] if vehicle is Vehicle.BOAT else None
            yield (Load if node.kind == layout.LOAD else Unload)(colour, area)

    def _encode_ways(self, board: Board) -> None:
        encoded, count = self.board, len(self.places)
        touches = np.zeros((count, count), bool)
        for number, place in enumerate(self.places):
            served = [self.numbers[area] for area in board.reach(place)]
            encoded.reach_count[number], encoded.reach[number, : len(served)] = len(served), served
            touches[number, served] = touches[served, number] = True
        for number, vehicle in enumerate(VEHICLES):
            stops = np.array([self.numbers[stop] for stop in board.stops(vehicle)], int)
            encoded.stop_count[number], encoded.stops[number, : len(stops)] = len(stops), stops
            distance = self._distances(board, vehicle)
            encoded.distance[number, :count, :count] = distance
            for stop in stops:
                nearest = stops[np.argsort(distance[stop, stops], kind="stable")]
                gaps = np.where(touches[nearest], distance[stop, nearest, None], FAR)
                encoded.nearest[number, stop, : len(stops)] = nearest
                encoded.gap[number, stop, :count] = gaps.min(axis=0)
                encoded.berth[number, stop, :count] = nearest[gaps.argmin(axis=0)]

    def _distances(self, board: Board, vehicle: Vehicle) -> Array:
        """Floyd and Warshall's algorithm."""
        distance = np.full((len(self.places), len(self.places)), FAR)
        np.fill_diagonal(distance, 0)
        for stop in board.stops(vehicle):
            for onward, actions in board.links(vehicle, stop).items():
                distance[self.numbers[stop], self.numbers[onward]] = min(actions, FAR)
        for via in range(len(self.places)):
            np.minimum(distance, distance[:, via, None] + distance[via], out=distance)
        return distance


_encodings: WeakKeyDictionary[Board, Encoding] = WeakKeyDictionary()


def encoding_of(pack: Pack) -> Encoding:
    if pack.board not in _encodings:
        _encodings[pack.board] = Encoding(pack)
    return _encodings[pack.board]


def _encode_rules(rules: Rules) -> layout.Board:
    board = layout.Board.new(
        holds=[rules.holds.of(vehicle) for vehicle in VEHICLES],
        last_round=len(rules.income),
        most_actions=rules.most_actions,
        actions_in_debt=min(rules.actions_in_debt, rules.most_actions),
        load=min(rules.actions.load, FAR),
        unload=min(rules.actions.unload, FAR),
        storage=rules.storage,
        sale=rules.sale,
        last_round_discs=rules.last_round_discs,
        rotating_start=rules.rotating_start,
        fares=NO_WAY,
    )
    board.costs[: len(rules.costs)] = rules.costs
    board.income[1 : len(rules.income) + 1] = [(r.delivery, r.bonus, r.shown) for r in rules.income]
    board.fares[0, :FAR] = LOGI_PER_ACTION * np.arange(FAR)
    board.fares[1, :FAR] = _true_fares(rules)
    return board


def _true_fares(rules: Rules) -> list[int]:
    """The cheapest way to take so many actions, where each further turn costs a good's storage."""
    fares = [0]
    for actions in range(1, FAR):
        last_turns = range(1, min(actions, rules.most_actions) + 1)
        fares.append(
            min(
                rules.costs[last] + fares[actions - last] + (rules.storage + 1) * (last < actions)
                for last in last_turns
            )
        )
    return fares


def _heap(goods: Goods) -> int:
    return sum(map(ONE_GOOD.__getitem__, goods))


def _require_small_heaps(position: Position) -> None:
    holds = (goods for player in position.players for goods in player.cargo.values())
    for colour, count in Counter(chain(*position.goods.values(), *holds)).items():
        if count > layout.MOST_OF_A_COLOUR:
            raise Refusal(
                f"This game has {count} {colour} goods, and the bots can count at most "
                f"{layout.MOST_OF_A_COLOUR} of a colour. Only random can play it."
            )
