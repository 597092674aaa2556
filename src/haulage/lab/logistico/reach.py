"""Which vehicles can get to each area, from where the cards start them."""

from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Vehicle


def vehicles_by_area(pack: Pack) -> dict[str, list[Vehicle]]:
    map, board = pack.map, pack.board
    starts = {
        Vehicle.BOAT: [sea for _, sea in map.cards],
        Vehicle.PLANE: list(map.airfields),
        Vehicle.TRUCK: [area for area, _ in map.cards],
    }
    serving: dict[str, list[Vehicle]] = {area: [] for area in map.areas}
    for vehicle, places in starts.items():
        reached: set[str] = set()
        for place in places:
            if place not in reached:
                reached.update(board.routes(vehicle, place))
        for area in {area for place in reached for area in board.reach(place)}:
            serving[area].append(vehicle)
    return serving


def cut_off(pack: Pack) -> list[str]:
    """The areas that no vehicle can get to."""
    return [area for area, vehicles in vehicles_by_area(pack).items() if not vehicles]
