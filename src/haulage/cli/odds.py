from typing import Annotated

import typer

from haulage.cli.output import AsJson, answer

PoolWords = Annotated[
    list[str],
    typer.Argument(metavar="POOL", help="Such as yygpp, 2y 1g 2p, or 2 proficiency 2 difficulty."),
]


def odds(pool: PoolWords, as_json: AsJson = False) -> None:
    """Give the exact odds of a pool of narrative dice."""
    from haulage import dice

    exact = dice.odds(" ".join(pool))
    chances = {
        "success": exact.success,
        "advantage": exact.advantage,
        "triumph": exact.triumph,
        "despair": exact.despair,
    }
    answer(
        as_json,
        {"pool": exact.pool.words} | {name: float(chance) for name, chance in chances.items()},
        exact.pool.words,
        *(f"  {name:<10}{float(chance):>8.2%}  ({chance})" for name, chance in chances.items()),
    )
