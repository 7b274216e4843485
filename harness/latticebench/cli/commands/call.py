"""`call`."""

import json
import sys
from typing import Annotated

import typer

from latticebench.cli.options import CellOptions, SettingsOptions


def command(
    cells: CellOptions,
    settings: SettingsOptions,
    operation: Annotated[str, typer.Argument(help="Such as keygen.")],
) -> None:
    """Run one operation on one cell, with JSON of hex strings on standard input and output.

    keygen {coins} -> {pk, sk}; encaps {pk, coins} -> {ct, ss}; decaps {sk, ct} -> {ss};
    encrypt {pk, message, coins} -> {ct}; decrypt {sk, ct} -> {message}.
    """
    from latticebench.measure.call import call

    print(json.dumps(call(cells.one(), settings, operation, sys.stdin.buffer)))
