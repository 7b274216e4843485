"""`baseline`."""

from typing import Annotated

import typer

from latticebench import paths
from latticebench.errors import UsageError


def command(
    render_only: Annotated[
        bool, typer.Option("--render-only", help="Measure nothing; render what results/ holds.")
    ] = False,
) -> None:
    """In a checkout: measure every cell into results/, then render reports/ and the headline."""
    from latticebench.baseline import checkout
    from latticebench.catalog.cells import built_in
    from latticebench.cli.commands.run import run_and_print
    from latticebench.measure.settings import Settings

    if paths.INSTALLED:
        raise UsageError("the baseline belongs to a checkout; use `run --all` and `report`")
    results = []
    if not render_only:
        # Real time depends on the computer and its load, so it has no baseline.
        recipes = [recipe for recipe in built_in() if recipe.target.method != "timed"]
        results = run_and_print(recipes, Settings(), paths.BASELINE, leaks=True)
        checkout.keep_only(paths.PROJECT, results)
    print(checkout.render(paths.PROJECT))
    raise typer.Exit(any(result.status == "failed" for result in results))
