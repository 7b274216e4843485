"""The folder that measure_sides.py writes, in one piece or in shards."""

import json
from pathlib import Path

from latticebench.errors import UsageError
from latticebench.names import Cell
from latticebench.results.schema import Result
from latticebench.results.store import load_folders

BASE, NEW = "base", "new"


def listing(folder: Path, side: str) -> Path:
    """The file that holds what `list --json` printed for a side."""
    return folder / f"{side}.cells"


def load(folders: list[Path], side: str) -> list[Result]:
    """A side's results, from all of the folders. A lost shard must not look like a pass."""
    listings = [listing(folder, side) for folder in folders if listing(folder, side).exists()]
    if not listings and side == BASE:
        return []
    if not listings:
        raise UsageError(f"measure_sides.py has left no results in {', '.join(map(str, folders))}")
    expected = {Cell(**names) for path in listings for names in json.loads(path.read_bytes())}
    filled = [folder / side for folder in folders if any((folder / side).rglob("*.json"))]
    results = load_folders(filled)
    if lost := sorted(expected - {result.plain_cell for result in results}):
        raise UsageError(f"cells of the {side} side have no result: {len(lost)}, such as {lost[0]}")
    return results
