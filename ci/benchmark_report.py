"""How `report` scales: 200 cells with up to 1,000 commits of history.

The cells are those of a folder of results, repeated under new names as need be. In the history,
a twentieth of the cells change in every figure at each commit; with `--noisy`, all of them do.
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
from latticebench.analysis import history
from latticebench.paths import BASELINE
from latticebench.results import store
from latticebench.results.schema import Result

CELLS = 200
COMMITS = (0, 250, 500, 1000)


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


def _report(folder: Path) -> tuple[float, float, float]:
    """Seconds, processor seconds and peak megabytes of the command, in a process of its own."""
    program = [sys.executable, "-c", "from latticebench.cli import main; main()"]
    arguments = ["report", "results", "--history", "history", "--out", "report"]
    start = time.perf_counter()
    process = subprocess.Popen([*program, *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("report failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def _opening(index: Path) -> tuple[float, float, float]:
    """Seconds until the table is there, the page's own processor seconds in that time, and
    seconds from a click until a cell's history is there."""
    with chromium() as browser:
        page = browser.new_page()
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        start = time.perf_counter()
        page.goto(index.as_uri())
        page.wait_for_selector("#cells tbody tr")
        opened = time.perf_counter()
        metrics = {m["name"]: m["value"] for m in tools.send("Performance.getMetrics")["metrics"]}
        page.click("#cells tbody tr")
        page.wait_for_selector("#detail h3")
        return opened - start, metrics["TaskDuration"], time.perf_counter() - opened


def main(folder: Annotated[Path, typer.Argument()] = BASELINE, noisy: bool = False) -> None:
    """Print time and memory for histories of growing length."""
    results = _cells(folder)
    print(f"{len(results)} cells, {sum(len(result.figures) for result in results):,} figures")
    print("commits  seconds  processor  peak MB  page opens  processor  cell opens")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        for result in results:
            store.save(work / "results", result)
        for first, count in itertools.pairwise((0, *COMMITS)):
            for n in range(first, count):
                results = [
                    _changed(result) if noisy or i % 20 == n % 20 else result
                    for i, result in enumerate(results)
                ]
                commit = history.Commit(id=f"{n:040x}", time=n, subject=f"Commit {n}")
                history.record(work / "history", commit, results)
            seconds, processor, megabytes = _report(work)
            page, busy, cell = _opening(work / "report" / "index.html")
            print(
                f"{count:7}  {seconds:7.1f}  {processor:9.1f}  {megabytes:7.0f}"
                f"  {page:10.2f}  {busy:9.2f}  {cell:10.2f}",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
