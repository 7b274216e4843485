"""Running many cells: on all cores, with progress, and keeping each result as it comes."""

import os
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from latticebench import processes
from latticebench.build.image import Image
from latticebench.build.images import build
from latticebench.catalog.recipe import Recipe
from latticebench.console import messages, say
from latticebench.errors import CellError, UsageError
from latticebench.measure.cache import cached
from latticebench.measure.cases import cases_of
from latticebench.measure.cell import check_settings, measure_cell, with_resources, without_figures
from latticebench.measure.conditions import conditions
from latticebench.measure.settings import Settings
from latticebench.results import store
from latticebench.results.schema import Result
from latticebench.toolbox.tools import ensure

Measure = Callable[[Recipe, Image, Settings], Result]

# Cells built at a time: enough to repay PlatformIO's start, few enough for early results.
BATCH = 24


def measure_once(recipe: Recipe, image: Image, settings: Settings) -> Result:
    """`measure_cell`, unless this very image has been measured before."""
    return cached("figures", recipe, image, settings, lambda: measure_cell(recipe, image, settings))


def prepare(recipes: Sequence[Recipe], settings: Settings) -> None:
    """Refuse impossible settings, and install what is missing."""
    for recipe in recipes:
        check_settings(recipe, settings)
    if settings.access.port and len(recipes) > 1 and not settings.access.programmer:
        raise UsageError("a board holds one image: choose one cell, or add --upload")
    if settings.build.compiler and not shutil.which(settings.build.compiler):
        raise UsageError(f"the compiler {settings.build.compiler} is not on PATH")
    ensure(tool for recipe in recipes for tool in recipe.target.tools)
    for recipe in recipes:
        conditions(recipe, settings)  # fetches the emulator, if need be, before any thread starts


def metered(recipes: Sequence[Recipe], settings: Settings) -> list[Recipe]:
    """Those that a meter can watch, which profiles and the leak test need."""
    if settings.access.port:
        raise UsageError("no meter can watch a real board: leave out --port")
    if chosen := [recipe for recipe in recipes if recipe.target.meter]:
        return chosen
    raise UsageError(f"no meter watches {recipes[0].target.name}: choose an emulated processor")


def _check_folder(out: Path, recipes: Sequence[Recipe]) -> None:
    """Find out now, not after the work, that a result could not be saved."""
    out.mkdir(parents=True, exist_ok=True)
    for recipe in recipes:
        if (path := store.path_of(out, recipe.cell)).exists():
            store.load(path)


def run_cells(
    recipes: Sequence[Recipe],
    settings: Settings,
    out: Path | None = None,
    *,
    jobs: int | None = None,
    measure: Measure = measure_once,
) -> list[Result]:
    """Build, verify and measure. A failure is a result like any other, and stops no other cell."""
    prepare(recipes, settings)
    if out:
        _check_folder(out, recipes)
    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    status = TextColumn("{task.description}", markup=False)
    progress = Progress(*columns, status, console=messages, transient=True, redirect_stdout=False)
    task = progress.add_task("", total=len(recipes))

    def finish(recipe: Recipe, built: Image | CellError) -> Result:
        if isinstance(built, CellError):
            result = without_figures(recipe, settings, built)
        else:
            result = with_resources(measure(recipe, built, settings), recipe, settings)
        if processes.stopping() and result.status != "ok":
            raise KeyboardInterrupt
        if out:
            store.save(out, result)
        progress.advance(task)
        done = int(progress.tasks[0].completed)
        say(f"[{done}/{len(recipes)}] {recipe.cell}: {result.problem or 'ok'}")
        return result

    workers = 1 if settings.access.port else jobs or len(os.sched_getaffinity(0))
    futures: list[Future[Result]] = []
    timed: list[tuple[Recipe, Image | CellError]] = []
    with progress, ThreadPoolExecutor(workers) as pool:
        try:
            pool.submit(cases_of, recipes[0].scheme)  # while PlatformIO starts on another core
            for name, group in groupby(recipes, key=lambda recipe: recipe.target.name):
                cells = list(group)
                say(f"Building for {name}")
                for batch in (cells[i : i + BATCH] for i in range(0, len(cells), BATCH)):
                    images = build(
                        batch, settings.build, lambda s: progress.update(task, description=s)
                    )
                    for recipe, built in zip(batch, images, strict=True):
                        if recipe.target.method == "timed":
                            timed.append((recipe, built))
                        else:
                            futures.append(pool.submit(finish, recipe, built))
            progress.update(task, description="Measuring")
            results = [future.result() for future in futures]
            # Real time is taken with nothing else of ours running.
            results += [finish(recipe, built) for recipe, built in timed]
        except KeyboardInterrupt:
            processes.stop_all()
            raise
        finally:
            pool.shutdown(cancel_futures=True)
    return sorted(results, key=lambda result: result.cell)
