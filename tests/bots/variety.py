"""Packs that are valid, but far from the usual."""

from haulage.lab.maps import random_map
from haulage.logistico.pack import Pack

ACTIONS = ("load", "unload", "lane", "flight", "highway", "road")


def odd_pack(chance):
    def pay():
        return chance.choice([0, 5, 9, 14, 30, 1_000_000] if chance.random() < 0.2 else [9, 14])

    costs = [chance.randint(0, 14) for _ in range(chance.choice([2, 5, 9, 9, 21]))]
    rules = {
        "starting_money": chance.choice([-5, 3, 40]),
        "colours": chance.randint(3, 9),
        "bonus_cards": chance.randint(0, 2),
        "rotating_start": chance.random() < 0.5,
        "storage": chance.choice([0, 1, 3, 8]),
        "actions": {action: chance.choice([1, 1, 1, 1, 2, 3, 500]) for action in ACTIONS},
        "costs": costs if chance.random() < 0.2 else sorted(costs),
        "holds": {
            vehicle: chance.choice([0, 1, 2, 4, 99]) for vehicle in ("boat", "plane", "truck")
        },
        "sale": chance.choice([0, 3, 20]),
        "actions_in_debt": chance.choice([0, 3, 3, 30]),
        "last_round_discs": chance.randint(0, 18),
        "income": [
            {"delivery": pay(), "bonus": pay(), "shown": pay()} for _ in range(chance.randint(1, 6))
        ],
    }
    layout = random_map(chance, areas=chance.randint(20, 40), seas=chance.randint(1, 20))
    return Pack.read({"map": layout, "rules": rules})
