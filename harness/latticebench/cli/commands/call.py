"""`call`."""

import json
import sys
from typing import Annotated

import typer

from latticebench.cli.options import CellOptions, VariantOptions
from latticebench.errors import UsageError


def command(
    cells: CellOptions,
    variants: VariantOptions,
    operation: Annotated[str, typer.Argument(help="Such as keygen.")],
) -> None:
    """Run one operation on one cell, with JSON of hex strings on standard input and output.

    keygen {coins} -> {pk, sk}; encaps {pk, coins} -> {ct, ss}; decaps {sk, ct} -> {ss};
    encrypt {pk, message, coins} -> {ct}; decrypt {sk, ct} -> {message}.
    """
    from latticebench.measure.call import call

    if len(variants) > 1:
        raise UsageError("choose one variant: give --opt, --compiler and --mhz at most once each")
    print(json.dumps(call(cells.one(), variants[0], operation, sys.stdin.buffer)))
