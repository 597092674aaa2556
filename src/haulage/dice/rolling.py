"""Rolling a pool."""

from haulage.core.chance import Chance
from haulage.dice.faces import FACES
from haulage.dice.pool import Pool, as_pool
from haulage.dice.symbols import Roll, showing


def roll(pool: Pool | str, seed: int | None = None) -> Roll:
    return roll_by(Chance.seeded(seed), as_pool(pool))


def roll_by(chance: Chance, pool: Pool) -> Roll:
    """Roll a pool. Each die has its own chance, so adding one changes no other."""
    falls = zip(pool.dice, chance.for_each(pool.dice), strict=True)
    return showing([(die, FACES[die][number % len(FACES[die])]) for die, number in falls])
