import json
import math

import pytest

from latticebench.errors import UsageError
from latticebench.results import google_benchmark


def row(**fields):
    return {"name": "encaps", "run_type": "iteration", "real_time": 2, "time_unit": "us"} | fields


def aggregate(kind, time):
    named = {"name": f"encaps_{kind}", "run_name": "encaps", "aggregate_name": kind}
    return row(run_type="aggregate", real_time=time, **named)


def read(*rows):
    return google_benchmark.read(json.dumps({"context": {}, "benchmarks": rows}), "times.json")


def metrics(*rows):
    figures = read(*rows).timings["encaps"].figures("encaps")
    assert {figure.method for figure in figures} == {"timed"}
    return {figure.metric: figure.samples for figure in figures}


def test_repetitions_are_the_samples_and_aggregates_are_not():
    rows = row(cycles=6e3), row(real_time=0.003, time_unit="ms", cycles=9e3), aggregate("cv", 0.2)
    assert metrics(*rows) == {"ns": [2000, 3000], "cycles": [6000, 9000]}


def test_a_report_of_aggregates_gives_its_median():
    assert metrics(aggregate("mean", 9), aggregate("median", 4)) == {"ns": [4000]}


@pytest.mark.parametrize("second", [row(), row(cycles=math.nan), row(cycles=-1)])
def test_cycles_come_only_from_a_counter_that_every_repetition_has(second):
    assert metrics(row(cycles=6e3), second) == {"ns": [2000, 2000]}


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (row(error_occurred=True, error_message="no key"), "failed: no key"),
        (row(skipped=True, skip_message="no AES"), "skipped: no AES"),
        (row(real_time=math.nan), "not finite"),
        (row(real_time=math.inf), "not finite"),
        (row(real_time=1e308, time_unit="s"), "not finite"),
        (row(real_time=-1), "negative"),
        (row(real_time=None), "missing"),
    ],
)
def test_one_bad_repetition_leaves_no_measurement_and_spoils_no_other(bad, reason):
    report = read(row(), bad, row(name="decaps"))
    assert list(report.timings) == ["decaps"]
    assert reason in report.unmeasured["encaps"]


def test_a_complexity_fit_is_no_measurement():
    fit = {"name": "sort_BigO", "run_name": "sort", "run_type": "aggregate", "big_o": "N"}
    assert list(read(fit).unmeasured) == ["sort"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"benchmarks": [', "not JSON"),
        (b"\xff\xfe\xfd", "not JSON"),
        ("[]", "the top level"),
        ("{}", "benchmarks"),
        (json.dumps({"benchmarks": [row(time_unit="cycles")]}), "time_unit"),
        (json.dumps({"benchmarks": [row(real_time="2")]}), "real_time"),
    ],
)
def test_another_kind_of_file_is_refused_by_name(content, cause):
    with pytest.raises(UsageError, match=f"times.json .*{cause}"):
        google_benchmark.read(content, "times.json")
