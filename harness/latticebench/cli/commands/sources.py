"""`sources`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from latticebench.catalog.choice import Choice
from latticebench.cli.options import SelectionOptions


def command(
    selection: SelectionOptions,
    copy_to: Annotated[
        Path | None, typer.Option("--copy", help="Copy the files here, with a Makefile fragment.")
    ] = None,
) -> None:
    """List, as JSON, the files and flags that build one cell into your own firmware."""
    from latticebench.build.standalone import copy, standalone
    from latticebench.paths import IMPLS

    files = standalone(Choice(selection).one())
    if copy_to:
        copy(files, copy_to)
    print(json.dumps({"folder": str(copy_to or IMPLS), **files._asdict()}, indent=1))
