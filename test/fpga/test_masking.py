"""The t-test, and the masked core under it."""

import csv
import io

import numpy as np
import pytest
from scipy import stats

from fpga.rig import exchange, fpga
from latticebench.schemes.frodo import model
from latticebench.schemes.frodo.masking import THRESHOLD, TTest, confirmed_t, welch_t
from support import bench, running


def noise(seed):
    return np.random.default_rng(seed).normal(1000, 20, (200, 5000))


def test_welchs_t_is_scipys():
    expected = stats.ttest_ind(noise(1), noise(2)[:150], equal_var=False).statistic
    assert welch_t(noise(1), noise(2)[:150]) == pytest.approx(expected)


def test_only_a_real_difference_is_flagged():
    fixed = noise(1)
    fixed[:, 123] += 25
    fixed[:100, 456] += 25  # in one half only
    assert list(np.flatnonzero(confirmed_t(fixed, noise(2)) > THRESHOLD)) == [123]


def test_constant_samples_give_a_finite_t():
    t = confirmed_t(np.tile([5.0, 5.0], (40, 1)), np.tile([5.0, 6.0], (40, 1)))
    assert t[0] == 0
    assert THRESHOLD < t[1] < np.inf


@pytest.mark.parametrize(("masks", "verdict"), [("fresh", "leaks"), ("none", "passes")])
def test_a_leak_or_a_blind_test_is_a_finding(masks, verdict):
    assert not TTest("scheme", "implementation", masks, 40, 10, 1.0, 0, verdict).as_expected


@pytest.mark.parametrize(
    ("scheme", "implementation", "verdicts"),
    [
        ("FrodoKEM-640-Trivium", "fpga-x16", {"none": "leaks"}),
        ("FrodoKEM-640-SHAKE", "fpga-x16-masked", {"fresh": "passes", "constant": "leaks"}),
    ],
)
def test_only_fresh_masks_pass(scheme, implementation, verdicts, tmp_path):
    out = tmp_path / "masking.csv"
    done = bench(
        "masking", "--scheme", scheme, "--impl", implementation, "--traces=40", "--out", out
    )
    assert done.returncode == 0, done.stderr
    assert out.read_text() == done.stdout
    rows = csv.DictReader(io.StringIO(done.stdout))
    assert {row["masks"]: row["verdict"] for row in rows} == verdicts


def test_the_trace_covers_both_shares_and_follows_the_seed():
    cell = fpga("FrodoKEM-640-SHAKE", "fpga-x16-masked")
    inputs, _ = exchange(cell.scheme, "trace")["decaps"]
    with running(cell) as device:
        replies = [
            device.run("switching", inputs | {"seed": bytes([n] * 16)}).reply for n in (1, 2)
        ]
    first, second = (np.trim_zeros(model.words(reply.outputs["trace"]), "b") for reply in replies)
    assert len(first) == len(second) > 2 * 64 * 640 // 16
    assert (first != second).mean() > 0.9


def test_other_targets_are_refused():
    done = bench("masking", "--target", "native", "--impl", "ref")
    assert done.returncode == 2
    assert "only for FPGA cells" in done.stderr
