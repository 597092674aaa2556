"""The rules of a turn, step by step (L13 to L23)."""

from collections.abc import Iterable
from functools import reduce
from itertools import accumulate
from typing import assert_never

from haulage.core.refusal import Refusal
from haulage.core.words import counted
from haulage.logistico.events import Cause
from haulage.logistico.notation import (
    Give,
    Go,
    Load,
    Rest,
    Sell,
    Show,
    Step,
    Take,
    Unload,
    require_step_count,
)
from haulage.logistico.pieces import Colour, Vehicle, with_good, without_good
from haulage.logistico.state import Player
from haulage.logistico.turn import Earning, Turn


def take_steps(turn: Turn, steps: Iterable[Step]) -> Turn:
    return reduce(take_step, steps, turn)


def stages_of(turn: Turn, steps: Iterable[Step]) -> list[Turn]:
    """The turn as it is, and after each step."""
    return list(accumulate(steps, take_step, initial=turn))


def take_step(turn: Turn, step: Step) -> Turn:
    require_step_count(len(turn.steps) + 1)
    if turn.steps and isinstance(turn.steps[-1], Sell | Rest):
        raise Refusal(f'Nothing may follow "{turn.steps[-1]}": it ends the turn.', "L20")
    match step:
        case Go(place):
            turn = _go(turn, turn.board.find(place))
        case Load(colour, area):
            turn = _load(turn, colour, _served_area(turn, area, "L15"))
        case Unload(colour, area):
            turn = _unload(turn, colour, _served_area(turn, area, "L15"))
        case Give(colour, other):
            turn = _transfer(_beside(turn, other), colour, turn.vehicle, other)
        case Take(colour, other):
            turn = _transfer(_beside(turn, other), colour, other, turn.vehicle)
        case Show(area):
            turn = _show(turn, _served_area(turn, area, "L22"))
        case Sell():
            turn = _sell(turn)
        case Rest():
            _require_rest(turn)
        case _:
            assert_never(step)
    return turn._replace(steps=(*turn.steps, step))


def require_complete(turn: Turn) -> None:
    """Refuse a turn that may not end as it stands."""
    if turn.vehicle is Vehicle.PLANE:
        if not turn.steps:
            raise Refusal('A plane with nothing to do says "rest".', "L20")
    elif not turn.sold:
        if not turn.actions:
            raise Refusal(f"A {turn.vehicle} must take an action, or be sold.", "L20")
        _require_own_space(turn)
    _require_profit(turn)


def blocker(turn: Turn, place: str) -> Player | None:
    """The rival whose boat or truck bars ending the turn in a place (L19)."""
    rivals = (player for seat, player in enumerate(turn.start.players) if seat != turn.seat)
    return next((rival for rival in rivals if rival.places.get(turn.vehicle) == place), None)


def _require_own_space(turn: Turn) -> None:
    if rival := blocker(turn, turn.place):
        raise Refusal(
            f"{rival.name}'s {turn.vehicle} is at {turn.board.name(turn.place)}: "
            "you may pass it, but not end your turn there.",
            "L19",
        )


def _require_profit(turn: Turn) -> None:
    if turn.earned(Cause.DELIVERY, Cause.BONUS_DELIVERY) and turn.profit <= 0:
        actions = counted(turn.actions, "action costs", "actions cost")
        raise Refusal(
            f"Delivering earns {turn.income} but {actions} {turn.cost}: "
            "a delivery must make a profit.",
            "L17",
        )


def actions_after(turn: Turn, more: int) -> int:
    actions, most = turn.actions + more, turn.most_actions
    if actions <= most:
        return actions
    limit = f"at most {counted(most, 'action')}, and this would make {actions}"
    if most < turn.rules.most_actions:
        raise Refusal(f"You began this turn in debt, so it has {limit}.", "L23")
    raise Refusal(f"A turn has {limit}.", "L14")


def _go(turn: Turn, place: str) -> Turn:
    links = turn.board.links(turn.vehicle, turn.place)
    if place not in links:
        raise Refusal(_no_way(turn, place), "L13")
    return turn._replace(place=place, actions=actions_after(turn, links[place]))


def _no_way(turn: Turn, place: str) -> str:
    here, there = turn.board.name(turn.place), turn.board.name(place)
    if place == turn.place:
        return f"{turn.player.name}'s {turn.vehicle} is at {here} already."
    if turn.vehicle is Vehicle.PLANE:
        return f"{turn.player.name}'s plane cannot fly to {there}: it has no airfield."
    link = "sea lane" if turn.vehicle is Vehicle.BOAT else "road or highway"
    return f"No {link} leads {turn.player.name}'s {turn.vehicle} from {here} to {there}."


def _served_area(turn: Turn, typed: str | None, rule: str) -> str:
    if typed is None:
        if turn.vehicle is Vehicle.BOAT:
            raise Refusal("A boat names the area on its shore where it loads or unloads.", rule)
        return turn.place
    area = turn.board.find(typed)
    if area in turn.board.reach(turn.place):
        return area
    here, there = turn.board.name(turn.place), turn.board.name(area)
    if turn.vehicle is Vehicle.BOAT:
        raise Refusal(f"{there} is not on the shore of {here}, where your boat is.", rule)
    raise Refusal(f"Your {turn.vehicle} is at {here}, not at {there}.", rule)


def _load(turn: Turn, colour: Colour, area: str) -> Turn:
    if colour not in turn.goods.get(area, ()):
        raise Refusal(f"There is no {colour} good at {turn.board.name(area)}.", "L15")
    _require_room(turn, turn.vehicle, "L15")
    goods = {**turn.goods, area: without_good(turn.goods[area], colour)}
    if not goods[area]:
        del goods[area]
    return turn._replace(
        goods=goods,
        cargo={**turn.cargo, turn.vehicle: with_good(turn.aboard, colour)},
        actions=actions_after(turn, turn.rules.actions.load),
    )


def _unload(turn: Turn, colour: Colour, area: str) -> Turn:
    _require_aboard(turn, turn.vehicle, colour, "L15")
    turn = turn._replace(
        cargo={**turn.cargo, turn.vehicle: without_good(turn.aboard, colour)},
        actions=actions_after(turn, turn.rules.actions.unload),
    )
    if turn.demands.get(area) == colour:
        return _deliver(turn, area)
    return turn._replace(goods={**turn.goods, area: with_good(turn.goods.get(area, ()), colour)})


def _deliver(turn: Turn, area: str) -> Turn:
    """The good and the disc leave the game (L16), and a bonus card pays more (L21)."""
    demands = dict(turn.demands)
    del demands[area]
    turn = turn._replace(demands=demands)
    if area in turn.cards:
        return _use_card(turn, Earning(Cause.BONUS_DELIVERY, turn.start.income.bonus, area))
    return _earn(turn, Earning(Cause.DELIVERY, turn.start.income.delivery, area))


def _beside(turn: Turn, other: Vehicle) -> Turn:
    if other is turn.vehicle:
        raise Refusal(f"It is your {other}'s turn: name one of your other vehicles.", "L18")
    if other not in turn.player.places:
        raise Refusal(f"You have sold your {other}.", "L18")
    if not turn.board.together(turn.place, place := turn.player.places[other]):
        raise Refusal(
            f"Your {other} at {turn.board.name(place)} is too far away: a transfer needs "
            "one area, or an area on the boat's shore.",
            "L18",
        )
    return turn


def _transfer(turn: Turn, colour: Colour, giver: Vehicle, taker: Vehicle) -> Turn:
    _require_aboard(turn, giver, colour, "L18")
    _require_room(turn, taker, "L18")
    moved = {
        giver: without_good(turn.cargo[giver], colour),
        taker: with_good(turn.cargo[taker], colour),
    }
    return turn._replace(cargo={**turn.cargo, **moved})


def _show(turn: Turn, area: str) -> Turn:
    if area not in turn.cards:
        raise Refusal(f"You hold no bonus card for {turn.board.name(area)}.", "L22")
    if area in turn.demands:
        reason = f"{turn.board.name(area)} still has its disc, so its card cannot be shown yet."
        raise Refusal(reason, "L22")
    return _use_card(turn, Earning(Cause.SHOWN_CARD, turn.start.income.shown, area))


def _sell(turn: Turn) -> Turn:
    if turn.vehicle is Vehicle.PLANE:
        raise Refusal("A plane is never sold: it may rest for nothing.", "L20")
    if turn.actions:
        raise Refusal(f"A {turn.vehicle} that has acted cannot be sold in the same turn.", "L20")
    return _earn(turn, Earning(Cause.SALE, turn.rules.sale))


def _require_rest(turn: Turn) -> None:
    if turn.vehicle is not Vehicle.PLANE:
        reason = f"Only a plane may rest: a {turn.vehicle} must take an action, or be sold."
        raise Refusal(reason, "L20")
    if turn.steps:
        raise Refusal('"rest" is for a turn with no other step: leave it out.', "L20")


def _require_aboard(turn: Turn, vehicle: Vehicle, colour: Colour, rule: str) -> None:
    if colour not in turn.cargo[vehicle]:
        raise Refusal(f"Your {vehicle} carries no {colour} good.", rule)


def _require_room(turn: Turn, vehicle: Vehicle, rule: str) -> None:
    if len(turn.cargo[vehicle]) >= (hold := turn.rules.holds.of(vehicle)):
        raise Refusal(f"Your {vehicle} is full: it holds {counted(hold, 'good')}.", rule)


def _earn(turn: Turn, earning: Earning) -> Turn:
    return turn._replace(earnings=(*turn.earnings, earning))


def _use_card(turn: Turn, earning: Earning) -> Turn:
    cards = tuple(card for card in turn.cards if card != earning.area)
    return _earn(turn._replace(cards=cards), earning)
