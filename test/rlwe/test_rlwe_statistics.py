"""The noise and the failure rates, from fixed seeds. Every implementation gives ref's bytes."""

import math
from itertools import islice

import numpy as np
import pytest
from scipy.stats import binomtest, chisquare

from latticebench.measure.trial import seeded
from latticebench.schemes.rlwe.model import SCHEMES, keystream

LEVEL = 0.001


def noise(host, polys):
    """Signed samples, a polynomial a row."""
    n, q = host.model.n, host.model.q
    streams = (
        host.call("sample_many", [200 * n], seeded(f"noise {seed}", 16), 100)[1]
        for seed in range(polys // 100)
    )
    values = np.frombuffer(b"".join(streams), np.int16).reshape(polys, n)
    return (values + q // 2) % q - q // 2


def gaussian_fit(samples, s):
    """The p-value of a chi-squared test, with the values beyond 18 counted as 18."""
    values = np.arange(-60, 61)
    weights = np.bincount(values.clip(-18, 18) + 18, np.exp(-math.pi * values**2 / s**2))
    counts = np.bincount(samples.ravel().clip(-18, 18) + 18, minlength=len(weights))
    return chisquare(counts, weights / weights.sum() * samples.size).pvalue


def test_the_noise_is_gaussian_and_uncorrelated(host):
    samples, s = noise(host, 8000), float(host.model.s)
    assert gaussian_fit(samples, s) > LEVEL
    assert gaussian_fit(samples, 1.005 * s) < LEVEL
    flat = samples.ravel()
    assert abs(np.corrcoef(flat[1:], flat[:-1])[0, 1]) < 4 / math.sqrt(flat.size)


def swap_with_any(values, stream):
    """The common shuffle that is not uniform."""
    for i, byte in enumerate(islice(stream, len(values))):
        values[i], values[byte] = values[byte], values[i]


def uniform_fit(shuffle, n):
    """The p-value for where the values of each eighth end up."""
    stream, counts = keystream(bytes(16)), np.zeros((8, 8))
    for _ in range(300):
        values = list(range(n))
        shuffle(values, stream)
        np.add.at(counts, (np.array(values) * 8 // n, np.arange(n) * 8 // n), 1)
    return chisquare(counts.ravel(), ddof=14).pvalue


@pytest.mark.parametrize("scheme", ["RLWE-256", "RLWE-512"])
def test_the_shuffle_is_uniform(scheme):
    assert uniform_fit(SCHEMES[scheme].shuffle, SCHEMES[scheme].n) > LEVEL


def test_a_biased_shuffle_is_noticed():
    assert uniform_fit(swap_with_any, 256) < LEVEL


def test_messages_fail_at_the_documented_rate(host):
    n, failures, trials = host.model.n, 0, 10_000
    for seed in range(trials):
        message = seeded(f"message {seed}", n // 8)
        _, pk, sk = host.call("lb_rlwe_keygen", [2 * n, 2 * n], seeded(f"keygen {seed}", 16))
        _, ct = host.call("lb_rlwe_encrypt", [4 * n], pk, message, seeded(f"encrypt {seed}", 16))
        failures += host.call("lb_rlwe_decrypt", [n // 8], ct, sk) != (0, message)
    rate = {256: 0.0092, 512: 0.026}[n]
    assert binomtest(failures, trials, rate).pvalue > LEVEL
    assert max(binomtest(failures, trials, rate * factor).pvalue for factor in (0.5, 2)) < LEVEL
