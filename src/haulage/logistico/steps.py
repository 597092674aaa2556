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
    if turn.closed:
        raise Refusal(f'Nothing may follow "{turn.steps[-1]}": it ends the turn.', "L20")
    match step:
        case Go():
            return _go(turn, step)
        case Load():
            return _load(turn, step)
        case Unload():
            return _unload(turn, step)
        case Give():
            return _transfer(turn, step, turn.vehicle, step.vehicle)
        case Take():
            return _transfer(turn, step, step.vehicle, turn.vehicle)
        case Show():
            return _show(turn, step)
        case Sell():
            return _sell(turn, step)
        case Rest():
            return _rest(turn, step)
        case _:
            assert_never(step)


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
    for seat, player in enumerate(turn.start.players):
        if player.places.get(turn.vehicle) == place and seat != turn.seat:
            return player
    return None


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


def _go(turn: Turn, step: Go) -> Turn:
    place, links = turn.board.find(step.place), turn.board.links(turn.vehicle, turn.place)
    if place not in links:
        raise Refusal(_no_way(turn, place), "L13")
    return turn.after(step, actions_after(turn, links[place]), place)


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


def _load(turn: Turn, step: Load) -> Turn:
    colour, area = step.colour, _served_area(turn, step.area, "L15")
    if colour not in turn.goods.get(area, ()):
        raise Refusal(f"There is no {colour} good at {turn.board.name(area)}.", "L15")
    _require_room(turn, turn.vehicle, "L15")
    goods = {**turn.goods, area: without_good(turn.goods[area], colour)}
    if not goods[area]:
        del goods[area]
    cargo = {**turn.cargo, turn.vehicle: with_good(turn.aboard, colour)}
    return turn.after(step, actions_after(turn, turn.rules.actions.load), cargo=cargo, goods=goods)


def _unload(turn: Turn, step: Unload) -> Turn:
    colour, area = step.colour, _served_area(turn, step.area, "L15")
    _require_aboard(turn, turn.vehicle, colour, "L15")
    cargo = {**turn.cargo, turn.vehicle: without_good(turn.aboard, colour)}
    actions = actions_after(turn, turn.rules.actions.unload)
    if turn.demands.get(area) == colour:
        return _deliver(turn.after(step, actions, cargo=cargo), area)
    goods = {**turn.goods, area: with_good(turn.goods.get(area, ()), colour)}
    return turn.after(step, actions, cargo=cargo, goods=goods)


def _deliver(turn: Turn, area: str) -> Turn:
    """Deliver a good: it leaves with the disc (L16), and a bonus card pays more (L21)."""
    demands = dict(turn.demands)
    del demands[area]
    turn = turn._replace(demands=demands)
    if area in turn.cards:
        return _use_card(turn, Earning(Cause.BONUS_DELIVERY, turn.start.income.bonus, area))
    return _earn(turn, Earning(Cause.DELIVERY, turn.start.income.delivery, area))


def _require_beside(turn: Turn, other: Vehicle) -> None:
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


def _transfer(turn: Turn, step: Give | Take, giver: Vehicle, taker: Vehicle) -> Turn:
    colour = step.colour
    _require_beside(turn, step.vehicle)
    _require_aboard(turn, giver, colour, "L18")
    _require_room(turn, taker, "L18")
    moved = {
        giver: without_good(turn.cargo[giver], colour),
        taker: with_good(turn.cargo[taker], colour),
    }
    return turn.after(step, turn.actions, cargo={**turn.cargo, **moved})


def _show(turn: Turn, step: Show) -> Turn:
    area = _served_area(turn, step.area, "L22")
    if area not in turn.cards:
        raise Refusal(f"You hold no bonus card for {turn.board.name(area)}.", "L22")
    if area in turn.demands:
        reason = f"{turn.board.name(area)} still has its disc, so its card cannot be shown yet."
        raise Refusal(reason, "L22")
    earning = Earning(Cause.SHOWN_CARD, turn.start.income.shown, area)
    return _use_card(turn.after(step, turn.actions), earning)


def _sell(turn: Turn, step: Sell) -> Turn:
    if turn.vehicle is Vehicle.PLANE:
        raise Refusal("A plane is never sold: it may rest for nothing.", "L20")
    if turn.actions:
        raise Refusal(f"A {turn.vehicle} that has acted cannot be sold in the same turn.", "L20")
    return _earn(turn.after(step, turn.actions), Earning(Cause.SALE, turn.rules.sale))


def _rest(turn: Turn, step: Rest) -> Turn:
    if turn.vehicle is not Vehicle.PLANE:
        reason = f"Only a plane may rest: a {turn.vehicle} must take an action, or be sold."
        raise Refusal(reason, "L20")
    if turn.steps:
        raise Refusal('"rest" is for a turn with no other step: leave it out.', "L20")
    return turn.after(step, turn.actions)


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
