"""What traces say of the sites that a secret reached."""

import pytest

from latticebench.measure.leaks.grading import Site, Summary, Traces

LOOP, LOAD = Site(("f",), 2, "branch"), Site(("f",), 4, "address")
ELSEWHERE = Site(("f", "g"), 6, "address")
BOTH_WAYS, ONE_WAY = Summary(8, 1, 10, 20), Summary(8, 1, 10, 10)


def grades(*runs, paired=()):
    traces = Traces()
    for run in runs:
        traces.add(run)
    return traces.grade(list(runs[0]), paired)


@pytest.mark.parametrize(
    "last", [{LOOP: BOTH_WAYS._replace(digest=2)}, {LOOP: BOTH_WAYS._replace(runs=9)}, {}]
)
def test_one_run_that_differs_is_a_leak(last):
    alike = {LOOP: BOTH_WAYS}
    assert grades(alike, alike, last, alike, paired=[LOOP]) == {LOOP: "differs"}


@pytest.mark.parametrize(
    ("summary", "paired", "grade"),
    [(BOTH_WAYS, [LOOP], "dismissed"), (BOTH_WAYS, [], "rare"), (ONE_WAY, [LOOP], "rare")],
)
def test_only_a_loop_between_two_secrets_is_dismissed_with_its_addresses(summary, paired, grade):
    run = {LOOP: summary, LOAD: BOTH_WAYS, ELSEWHERE: BOTH_WAYS}
    assert grades(run, run, paired=paired) == {LOOP: grade, LOAD: grade, ELSEWHERE: "rare"}


def test_a_division_needs_no_trace():
    division = Site(("f",), 8, "instruction")
    assert Traces().grade([division], []) == {division: "differs"}
