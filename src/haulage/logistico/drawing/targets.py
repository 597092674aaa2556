"""Names for what can be pointed at on the board. Ids hold no space, so a space divides them."""

from haulage.logistico.pieces import Colour, Vehicle


def place(place: str) -> str:
    return f"place {place}"


def good(area: str, colour: Colour) -> str:
    return f"good {area} {colour}"


def demand(area: str) -> str:
    return f"demand {area}"


def vehicle(seat: int, vehicle: Vehicle) -> str:
    return f"vehicle {seat} {vehicle}"
