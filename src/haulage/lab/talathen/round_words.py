"""Some rounds of a campaign, in words."""

from collections.abc import Sequence

from haulage.core.words import listed


def round_words(rounds: Sequence[int]) -> str:
    """`round 3`, `rounds 3 and 5` or `rounds 3 to 6`. The rounds are in order."""
    if len(rounds) > 2 and rounds[-1] - rounds[0] == len(rounds) - 1:
        return f"rounds {rounds[0]} to {rounds[-1]}"
    return f"round{'s' * (len(rounds) > 1)} {listed(map(str, rounds))}"
