"""`leaks`."""

from functools import partial
from typing import Annotated

import typer

from latticebench.cli.options import CellOptions, VariantOptions


def command(
    cells: CellOptions,
    variants: VariantOptions,
    secrets: Annotated[
        int | None,
        typer.Option(
            help="Runs of each operation.",
            show_default="16; fewer for long operations",
            min=2,
            max=10_000,
        ),
    ] = None,
) -> None:
    """Look for branches, addresses and instruction times that depend on secrets.

    It is a test, and not a proof. A finding or a failed cell makes the exit status 1.
    """
    from latticebench.measure.leaks.search import measure_with_leaks
    from latticebench.measure.runner import metered, run_cells
    from latticebench.terminal.leaks import describe

    measure = partial(measure_with_leaks, secrets=secrets)
    results = run_cells(metered(cells.or_quick(), variants), *variants, measure=measure)
    for result in results:
        if result.leaks:
            print(describe(result.cell, result.leaks))
    raise typer.Exit(any(r.status == "failed" or (r.leaks and r.leaks.findings) for r in results))
