"""Our optional house rules, under which building still matters late.

They are a change that the lab finds for the goal `building` on the built-in pack, with both fees
one higher, which keeps growth well clear of running away.
"""

from haulage.talathen.dials import RULES
from haulage.talathen.pack import Pack
from haulage.talathen.rules import Rules

NAME = "talathen-house-rules"  # of the built-in pack with them, on the command line
NUMBERS = {
    "investment_price": 0,
    "investment_fee": 7,
    "financing_fee": 2,
    "lowest_price": 0,
    "manufacturing_price": 2,
}


def with_house_rules(pack: Pack) -> Pack:
    return pack.but(rules=Rules.read(pack.rules.written() | NUMBERS))


def as_built_in(pack: Pack) -> Pack:
    """The pack with them, under a name of its own."""
    about = f"With Haulage's own house rules, under which building still matters late. {pack.about}"
    return with_house_rules(pack).but(name=f"{pack.name}, with house rules", about=about)


def differences(pack: Pack) -> list[str]:
    """What they would change in a pack, each as a sentence."""
    labels = {dial.path: dial.label for dial in RULES.values()}
    return [
        f"{labels[f'pack.rules.{name}']} is {value} instead of {getattr(pack.rules, name)}."
        for name, value in NUMBERS.items()
        if value != getattr(pack.rules, name)
    ]
