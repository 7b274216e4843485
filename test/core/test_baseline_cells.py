"""results/ against today's sources."""

import pytest

from latticebench.catalog.cells import built_in
from latticebench.measure.runner import run_cells
from latticebench.measure.settings import Settings
from latticebench.paths import BASELINE
from latticebench.results.store import load, load_folders, path_of
from support import PROCESSORS


def test_the_baseline_has_every_cell_that_is_not_timed_and_no_failure():
    baseline = load_folders([BASELINE])
    due = [recipe.cell for recipe in built_in() if not recipe.target.timed]
    assert [result.cell for result in baseline] == due
    assert {result.status for result in baseline} == {"ok", "does-not-fit"}


@pytest.mark.exhaustive
@pytest.mark.parametrize("target", PROCESSORS)
def test_every_cell_passes_and_with_the_baselines_tools_gives_its_figures(target):
    for result in run_cells([r for r in built_in() if r.target.name == target], Settings()):
        stored = load(path_of(BASELINE, result.cell))
        assert result.status == stored.status, f"{result.cell}: {result.problem}"
        if result.conditions == stored.conditions:
            found, expected = ((each.figures, each.profiles) for each in (result, stored))
            assert found == expected, f"{result.cell} has moved: run `./bench baseline`"
