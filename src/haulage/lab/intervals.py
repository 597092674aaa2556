"""How far a measured share may be from the true one."""

from math import sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


def wilson_interval(share: float, trials: int) -> tuple[float, float]:
    """At 95%. Unlike the usual interval, it has some width at a share of 0 or 1."""
    pull = Z**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    spread = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(share, middle - spread)), min(1.0, max(share, middle + spread))
