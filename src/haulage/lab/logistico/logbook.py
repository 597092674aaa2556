"""What a refereed game's log tells: each vehicle's books, the cards, and the traffic."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from haulage.lab.tally import Key, Ratio
from haulage.logistico.events import Cause, Paid, TurnTaken, turns_taken
from haulage.logistico.game import Game
from haulage.logistico.notation import Give, Go, Load, Sell, Take
from haulage.logistico.pieces import Vehicle

DELIVERIES = (Cause.DELIVERY, Cause.BONUS_DELIVERY)
ENTRIES = ("earned", "actions", "storage", "net", "deliveries", "loads", "handovers", "sold")


def logbook(game: Game) -> dict[Key, float | Ratio]:
    books: dict[Key, float] = defaultdict(int)
    for key, amount in _entries(game):
        books[key] += amount
    start, end = game.view(played=0), game.view()
    players, map = len(end.players), end.pack.map
    row: dict[Key, float | Ratio] = {"discs left": len(end.demands)}
    for vehicle in (vehicle.value for vehicle in Vehicle):
        costs = books["actions", vehicle] + books["storage", vehicle]
        books["net", vehicle] = books["earned", vehicle] - costs
        row |= {(entry, vehicle): books[entry, vehicle] / players for entry in ENTRIES}
        row["sold in round", vehicle] = Ratio(books["sold in", vehicle], books["sold", vehicle])
    if cards := sum(player.card_count for player in start.players):
        uses = ("card delivered", "card shown", "card income")
        row |= {use: books[use] / cards for use in uses}
    arrivals = Counter(
        end.pack.board.find(step.place)
        for turn in turns_taken(game.log())
        for step in turn.move.steps
        if isinstance(step, Go)
    )
    row |= {("arrivals", place): arrivals[place] for place in map.areas + map.seas}
    return row | {("delivered", area): area not in end.demands for area in start.demands}


def _entries(game: Game) -> Iterator[tuple[Key, int]]:
    """All players' earnings and costs, each under the vehicle whose turn it was."""
    rules, log = game.view().pack.rules, game.log()
    for played, (entry, turn) in enumerate(zip(log, turns_taken(log), strict=True), 1):
        yield from _steps(turn, entry.round)
        payments = [event for event in entry.events if isinstance(event, Paid)]
        for paid in payments:
            yield from _payment(paid, turn.vehicle.value, rules.income[entry.round - 1].delivery)
        if any(paid.cause is Cause.STORAGE for paid in payments):
            for player in game.view(played=played).players:
                for vehicle, goods in player.cargo.items():
                    yield ("storage", vehicle.value), rules.storage * len(goods)


def _steps(turn: TurnTaken, round: int) -> Iterator[tuple[Key, int]]:
    vehicle = turn.vehicle.value
    for step in turn.move.steps:
        match step:
            case Load():
                yield ("loads", vehicle), 1
            case Give():
                yield ("handovers", vehicle), 1
            case Take(_, giver):
                yield ("handovers", giver.value), 1
            case Sell():
                yield ("sold", vehicle), 1
                yield ("sold in", vehicle), round


def _payment(paid: Paid, vehicle: str, plain_delivery: int) -> Iterator[tuple[Key, int]]:
    if paid.cause is Cause.ACTIONS:
        yield ("actions", vehicle), -paid.amount
    elif paid.cause is not Cause.STORAGE:
        yield ("earned", vehicle), paid.amount
    if paid.cause in DELIVERIES:
        yield ("deliveries", vehicle), 1
    if paid.cause is Cause.BONUS_DELIVERY:
        yield "card delivered", 1
        yield "card income", paid.amount - plain_delivery
    if paid.cause is Cause.SHOWN_CARD:
        yield "card shown", 1
        yield "card income", paid.amount
