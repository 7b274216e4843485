"""How `report` scales: 200 cells with up to 1,000 commits of history.

The cells are those of a folder of results, repeated under new names as need be. In the history,
a twentieth of the cells change in every figure at each commit. `--noisy` adds a history in which
all of them do.
"""

import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from browser import chromium
from latticebench.dashboard import history
from latticebench.paths import BASELINE
from latticebench.results import store
from latticebench.results.schema import Result
from speed_table import header, row

CELLS = 200
COMMITS = (0, 500, 1000)


def _cells(folder: Path) -> list[Result]:
    results = store.load_folders([folder])
    copies = (
        result.model_copy(update={"implementation": f"{result.implementation}-{n}"})
        for n in itertools.count(2)
        for result in results
    )
    return list(itertools.islice(itertools.chain(results, copies), CELLS))


def _changed(result: Result) -> Result:
    figures = [f.model_copy(update={"samples": [f.value + 1]}) for f in result.figures]
    return result.model_copy(update={"figures": figures})


def _report(folder: Path) -> tuple[float, float]:
    """Seconds and peak megabytes of the command, in a process of its own."""
    arguments = ["report", "results", "--history", "history", "--out", "report"]
    command = [sys.executable, "-m", "latticebench", *arguments]
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("report failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def _opening(index: Path) -> tuple[float, float]:
    """Seconds until the table is there, and from a click until a cell's history is."""
    with chromium() as browser:
        page = browser.new_page()
        start = time.perf_counter()
        page.goto(index.as_uri())
        page.wait_for_selector("#cells tbody tr")
        opened = time.perf_counter()
        page.click("#cells tbody tr")
        page.wait_for_selector("#detail h3")
        return opened - start, time.perf_counter() - opened


def _growing_history(work: Path, results: list[Result], one_in: int) -> None:
    for result in results:
        store.save(work / "results", result)
    for first, count in itertools.pairwise((0, *COMMITS)):
        for n in range(first, count):
            results = [
                _changed(result) if i % one_in == n % one_in else result
                for i, result in enumerate(results)
            ]
            commit = history.Commit(id=f"{n:040x}", time=n, subject=f"Commit {n}")
            history.record(work / "history", commit, results)
        case = f"{len(results)} cells, {count} commits that each change {1 / one_in:.0%} of them"
        seconds, megabytes = _report(work)
        page, cell = _opening(work / "report" / "index.html")
        row(f"{case}: the report", seconds, "s")
        row(f"{case}: its memory", megabytes, "MB")
        row(f"{case}: the page opens", page, "s")
        row(f"{case}: a cell opens", cell, "s")


def main(folder: Annotated[Path, typer.Argument()] = BASELINE, noisy: bool = False) -> None:
    """Print time and memory for histories of growing length, as CSV."""
    header()
    for one_in in (20, 1) if noisy else (20,):
        with tempfile.TemporaryDirectory() as name:
            _growing_history(Path(name), _cells(folder), one_in)


if __name__ == "__main__":
    typer.run(main)
