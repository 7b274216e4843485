"""`profile`."""

from pathlib import Path
from typing import Annotated

import typer

from latticebench.cli.options import CellOptions, VariantOptions
from latticebench.console import say
from latticebench.paths import OUT


def command(
    cells: CellOptions,
    variants: VariantOptions,
    operation: Annotated[
        list[str] | None,
        typer.Option(help="Operations or kernels; repeatable.", show_default="no kernels"),
    ] = None,
    top: Annotated[int, typer.Option(help="Functions to list; 0 for all.", min=0)] = 20,
    out: Annotated[
        Path, typer.Option(help="The folder for the flame graphs.", show_default="out/profiles")
    ] = OUT / "profiles",
) -> None:
    """Show each function's own and total time and the share spent hashing; draw flame graphs."""
    from latticebench.dashboard.flamegraph import write_flame_graph
    from latticebench.measure.runner import metered, run_cells
    from latticebench.presentation.choosing import choose_operations
    from latticebench.terminal.profile import table

    recipes = metered(cells.or_quick(), variants)
    chosen = choose_operations(operation or ["*"], [n for r in recipes for n in r.operations])
    out.mkdir(parents=True, exist_ok=True)
    results = run_cells(recipes, *variants)
    by_cell = {recipe.cell: recipe for recipe in recipes}
    for result in results:
        recipe = by_cell[result.plain_cell]
        for name in recipe.operations if operation else recipe.entries:
            if name in chosen and name in result.profiles:
                print(table(result, name, top), flush=True)
                say(f"Flame graph: {write_flame_graph(result, name, out)}")
                print()
    raise typer.Exit(any(result.status == "failed" for result in results))
