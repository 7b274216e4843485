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
    from latticebench.catalog.choice import Choice
    from latticebench.cli.commands.run import run_and_print
    from latticebench.measure import baseline_sources
    from latticebench.measure.settings import Settings

    if paths.INSTALLED:
        raise UsageError("the baseline belongs to a checkout; use `run --all` and `report`")
    if not render_only:
        recipes = baseline_sources.baseline_recipes()
        results = run_and_print(Choice(), recipes, [Settings()], paths.BASELINE, leaks=True)
        checkout.keep_only(paths.PROJECT, results)
        if any(result.status == "failed" for result in results):
            raise typer.Exit(1)
        baseline_sources.record(results)
    print(checkout.render(paths.PROJECT))
