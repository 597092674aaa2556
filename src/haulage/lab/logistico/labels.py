"""The labels of a Logistico pack's dials."""

from haulage.core.words import counted
from haulage.lab.label import Label, Route
from haulage.logistico.pack import Pack

SET_UP, ROUNDS, VEHICLES = "The set-up", "Rounds and money", "Vehicles"
COSTS, INCOME = "The cost of a turn", "The income table"
GROUPS = (SET_UP, ROUNDS, VEHICLES, COSTS, INCOME)
RULES = {
    "starting_money": Label(SET_UP, "the starting money"),
    "colours": Label(SET_UP, "the number of colours of goods"),
    "bonus_cards": Label(SET_UP, "the number of bonus cards for each player"),
    "planes_dealt_from": Label(SET_UP, "the number of players from which no card places a plane"),
    "rotating_start": Label(ROUNDS, "whether a different player starts each round"),
    "storage": Label(ROUNDS, "the cost of a good that stays aboard"),
    "sale": Label(ROUNDS, "the price for which an idle boat or truck is sold"),
    "actions_in_debt": Label(ROUNDS, "the most actions in a turn for a player in debt"),
    "last_round_discs": Label(ROUNDS, "the number of discs left for the last round"),
}
ACTIONS = {
    "load": "load a good",
    "unload": "unload a good",
    "lane": "sail a sea lane",
    "flight": "make a flight",
    "highway": "drive a highway",
    "road": "drive a road",
}
COLUMNS = {
    "delivery": "a delivery",
    "bonus": "a delivery with a bonus card",
    "shown": "a bonus card alone",
}


def label(pack: Pack, route: Route) -> Label | None:
    match route[1:]:
        case (str(rule),):
            return RULES.get(rule)
        case "holds", vehicle:
            return Label(VEHICLES, f"the hold of a {vehicle}")
        case "actions", str(deed):
            return Label(VEHICLES, f"the actions that it takes to {ACTIONS[deed]}")
        case "costs", int(actions):
            return Label(COSTS, f"the cost of a turn of {counted(actions, 'action')}")
        case "income", int(row), str(column):
            return Label(INCOME, f"the income for {COLUMNS[column]} in round {row + 1}")
        case "seat_money", int(row), int(seat):
            players = len(pack.rules.seat_money[row])
            return Label(SET_UP, f"the extra money for seat {seat + 1} of {players}")
    return None
