"""The gate's test of timed figures, against SciPy's."""

import random

import pytest
from scipy.stats import mannwhitneyu

from latticebench.gate.mann_whitney import p_value


@pytest.mark.parametrize("levels", [3, 10**9], ids=["ties", "no ties"])
@pytest.mark.parametrize("shift", [-0.4, 0, 0.4, 2])
@pytest.mark.parametrize(
    ("m", "n", "method"),
    [
        *((m, n, "exact") for m, n in [(1, 1), (1, 9), (7, 3), (10, 10), (50, 50)]),
        *((m, n, "asymptotic") for m, n in [(51, 50), (2, 51), (300, 200)]),
    ],
)
def test_the_p_value_is_scipys(m, n, method, shift, levels):
    rng = random.Random(1)
    larger = [rng.randrange(levels) + int(shift * levels) for _ in range(m)]
    smaller = [rng.randrange(levels) for _ in range(n)]
    expected = mannwhitneyu(larger, smaller, alternative="greater", method=method).pvalue
    assert p_value(larger, smaller) == pytest.approx(expected, rel=1e-6, abs=0)


def test_equal_samples_are_no_evidence():
    assert p_value([5] * 60, [5] * 60) == 1
