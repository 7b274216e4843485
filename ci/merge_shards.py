"""Joins the shards of measure_sides.py into one folder of the same shape, if no cell is missing.

Timed cells are left out, since shards run on unlike machines.
"""

import argparse
import json
from pathlib import Path

import sides
from latticebench.console import exit_with, say
from latticebench.errors import UsageError
from latticebench.files import write_atomically
from latticebench.results.store import save


def main() -> int:
    """Both sides are checked before anything is written."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shards", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    if options.out.exists() and any(options.out.iterdir()):
        raise UsageError(f"{options.out} is not empty")
    found = {side: sides.load(options.shards, side) for side in (sides.BASE, sides.NEW)}
    for side, results in found.items():
        if any(sides.listing(shard, side).exists() for shard in options.shards):
            exact = [result for result in results if result.conditions.method != "timed"]
            for result in exact:
                save(options.out / side, result)
            cells = [result.plain_cell._asdict() for result in exact]
            write_atomically(sides.listing(options.out, side), json.dumps(cells))
            say(f"Cells in {options.out / side}: {len(exact)}")
    return 0


if __name__ == "__main__":
    exit_with(main)
