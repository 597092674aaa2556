"""The exact distribution of a sum of dice, as a convolution of integer weights.

Forty dice fall in up to 12**40 ways, far past 64 bits. So axis 0 of the array holds each weight's
digits in base 2**56, which leaves room to multiply by a die's sides before carrying. The other
axes are the quantities being summed, each counted from its lowest possible value.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

DIGIT_BITS = 56
Sums = tuple[int, ...]
Digits = NDArray[np.int64]


def convolve(dice: Sequence[Sequence[Sums]], quantities: int) -> dict[Sums, int]:
    """In how many ways each total comes up. A die is given as what each of its sides adds."""
    digits: Digits = np.ones((1,) * (1 + quantities), dtype=np.int64)
    lowest = np.zeros(quantities, dtype=np.int64)
    # The dice that widen the array most come last, so that it stays small for longest.
    for sides in sorted(dice, key=len):
        floor = np.min(sides, axis=0)
        lowest += floor
        digits = _carry(_add_die(digits, Counter(map(tuple, (sides - floor).tolist()))))
    possible = digits.any(axis=0)
    weights = np.zeros(int(possible.sum()), dtype=object)
    for digit in digits[::-1]:
        weights = (weights << DIGIT_BITS) + digit[possible].astype(object)
    totals = zip(*(np.argwhere(possible) + lowest).T.tolist(), strict=True)
    return dict(zip(totals, weights.tolist(), strict=True))


def _add_die(digits: Digits, shifts: Counter[Sums]) -> Digits:
    sizes = digits.shape[1:]
    wider = np.zeros((len(digits), *np.max(list(shifts), axis=0) + sizes), dtype=np.int64)
    for shift, sides in shifts.items():
        window = (slice(start, start + size) for start, size in zip(shift, sizes, strict=True))
        wider[:, *window] += sides * digits
    return wider


def _carry(digits: Digits) -> Digits:
    if (digits[-1] >> DIGIT_BITS).any():
        digits = np.concatenate([digits, np.zeros_like(digits[:1])])
    for place in range(len(digits) - 1):
        digits[place + 1] += digits[place] >> DIGIT_BITS
        digits[place] &= (1 << DIGIT_BITS) - 1
    return digits
