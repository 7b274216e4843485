"""The one-sided Mann-Whitney U test."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence

_MOST_SAMPLES_FOR_EXACT_TEST = 50


def p_value(larger: Sequence[float], smaller: Sequence[float]) -> float:
    """The chance that `larger` would look at least this much larger, were both from one source."""
    m, n = len(larger), len(smaller)
    # U counts the pairs in which the sample of `larger` wins; a tie counts as half.
    ordered = sorted(smaller)
    u = sum(bisect_left(ordered, x) + bisect_right(ordered, x) for x in larger) / 2
    if max(m, n) <= _MOST_SAMPLES_FOR_EXACT_TEST:
        return sum(_orderings_by_u(m, n)[math.floor(u) :]) / math.comb(m + n, m)

    # The normal approximation, corrected for ties and for continuity.
    ties = sum(count**3 - count for count in Counter([*larger, *smaller]).values())
    variance = m * n / 12 * (m + n + 1 - ties / ((m + n) * (m + n - 1)))
    if variance == 0:  # all samples are equal
        return 1.0
    return math.erfc((u - m * n / 2 - 0.5) / math.sqrt(2 * variance)) / 2


def _orderings_by_u(m: int, n: int) -> list[int]:
    """How many orderings of m and n distinct samples give each U. These are the coefficients of
    the Gaussian binomial: the product of (1 - q^(n+i)) / (1 - q^i) for i from 1 to m."""
    counts = [1] + [0] * (m * n)
    for i in range(1, m + 1):
        for u in reversed(range(n + i, len(counts))):
            counts[u] -= counts[u - n - i]
        for u in range(i, len(counts)):
            counts[u] += counts[u - i]
    return counts
