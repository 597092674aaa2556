from typing import Annotated

import typer

from haulage.cli.odds import PoolWords
from haulage.cli.output import AsJson, answer


def roll(
    pool: PoolWords,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same roll.")] = None,
    as_json: AsJson = False,
) -> None:
    """Roll a pool of narrative dice."""
    from haulage import dice

    parsed = dice.Pool.parse(" ".join(pool))
    result = dice.roll(parsed, seed)
    answer(
        as_json,
        {"pool": parsed.words, "faces": str(result), "passed": result.passed}
        | {name: getattr(result, name) for name in dice.Outcome._fields},
        parsed.words,
        f"  {result}",
        f"  {'Passes' if result.passed else 'Fails'}, with {result.words}.",
    )
