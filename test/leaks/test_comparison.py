"""Telling the causes of a difference between traces from its effects."""

from latticebench.measure.leaks.search import secrets_for
from latticebench.measure.leaks.traces import Comparison, Site, Summary, Trace

TOP, CALLEE, OTHER = ("top",), ("top", "callee"), ("top", "other")


def trace(calls=1, **sites):
    """Each site is given as kind_pc=(chain, values)."""
    return Trace(
        {TOP: 1, CALLEE: calls, OTHER: 1},
        {
            Site(chain, int(name.split("_")[1]), name.split("_")[0]): Summary(
                len(values), hash(tuple(values)), min(values), max(values)
            )
            for name, (chain, values) in sites.items()
        },
    )


def causes(first, *others):
    comparison = Comparison(first)
    for other in others:
        comparison.add(other)
    return [f"{site.kind}_{site.pc}" for site in comparison.causes()]


def test_equal_traces_are_clean():
    same = trace(branch_1=(TOP, [5, 6]), address_2=(TOP, [7, 8]))
    assert causes(same, same, same) == []


def test_order_matters_and_so_does_the_last_run():
    usual = trace(address_2=(TOP, [7, 8]))
    assert causes(usual, usual, trace(address_2=(TOP, [8, 7]))) == ["address_2"]


def test_a_function_called_more_often_is_not_at_fault():
    def run(turns):
        return trace(
            turns,
            branch_1=(TOP, [0] * turns + [2]),
            branch_3=(TOP, [9] * turns),  # unconditional
            address_4=(TOP, list(range(turns))),
            branch_10=(CALLEE, [8, 8, 12] * turns),
            address_11=(CALLEE, [1, 2] * turns),
        )

    assert causes(run(1), run(2)) == ["branch_1"]


def test_a_callees_own_loop_is_at_fault_beside_its_callers():
    def run(turns):
        return trace(branch_1=(TOP, [turns]), branch_10=(CALLEE, [8] * turns + [12]))

    assert causes(run(1), run(2)) == ["branch_1", "branch_10"]


def test_a_store_that_only_sometimes_runs_is_found_beside_an_unrelated_branch():
    first = trace(branch_1=(CALLEE, [2]))
    second = trace(branch_1=(CALLEE, [4]), address_9=(OTHER, [7]))
    assert causes(first, second) == ["branch_1", "address_9"]


def test_a_division_counts_in_whichever_run_it_occurs():
    division = trace(instruction_5=(TOP, [0]))
    assert causes(division, division) == causes(trace(), division) == ["instruction_5"]


def test_long_operations_meet_fewer_secrets():
    assert [secrets_for(n) for n in (0, 10**6, 25 * 10**6, 10**10)] == [16, 16, 4, 2]
