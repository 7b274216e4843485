"""The planner that suits a target."""

from pathlib import Path

from latticebench.build.options import BuildOptions
from latticebench.build.plan import Planner
from latticebench.build.testbench import BenchPlanner
from latticebench.catalog.targets import Target


def planner_for(target: Target, options: BuildOptions, folder: Path) -> Planner:
    """A C compiler's options do not concern hardware."""
    if target.hardware:
        return BenchPlanner(target, BuildOptions(), folder)
    return Planner(target, options, folder)
