"""`list`."""

import json
from typing import Annotated

import typer

from latticebench.cli.options import CellOptions


def command(
    cells: CellOptions,
    as_json: Annotated[bool, typer.Option("--json", help="As an array of objects.")] = False,
) -> None:
    """List the cells: each is one target, scheme and implementation."""
    chosen = [recipe.cell for recipe in cells.recipes()]
    if as_json:
        print(json.dumps([cell._asdict() for cell in chosen], indent=1))
        return
    target_width, scheme_width, _ = (max(map(len, names)) for names in zip(*chosen, strict=True))
    for target, scheme, implementation in chosen:
        print(f"{target:{target_width}}  {scheme:{scheme_width}}  {implementation}")
