"""Running many cells: on all cores, with progress, and keeping each result as it comes."""

from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from latticebench import processes
from latticebench.build.image import Image
from latticebench.build.images import build
from latticebench.catalog.recipe import Recipe
from latticebench.console import messages, say
from latticebench.errors import CellError, UsageError
from latticebench.measure.cache import cached
from latticebench.measure.cell import Measure, measure_cell, result_of, without_figures
from latticebench.measure.jobs import Job, jobs_for, prepare
from latticebench.measure.provenance import commit
from latticebench.measure.settings import Settings
from latticebench.results.destination import Destination
from latticebench.results.schema import Result


def measure_once(recipe: Recipe, image: Image, settings: Settings) -> Result:
    """`measure_cell`, unless this very image has been measured before."""
    return cached("figures", recipe, image, settings, lambda: measure_cell(recipe, image, settings))


def metered(recipes: Sequence[Recipe], variants: Sequence[Settings]) -> list[Recipe]:
    """Those that a meter can watch, which profiles and the leak test need."""
    if any(settings.access.port for settings in variants):
        raise UsageError("no meter can watch a real board: leave out --port")
    if chosen := [recipe for recipe in recipes if recipe.target.core.meter]:
        return chosen
    raise UsageError(f"no meter watches {recipes[0].target.name}: choose an emulated processor")


class _Run:
    """The jobs of one run, each from its sources to its stored result."""

    def __init__(self, total: int, destination: Destination | None, measure: Measure) -> None:
        self.destination, self.measure, self.total = destination, measure, total
        columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        status = TextColumn("{task.description}", markup=False)
        self.progress = Progress(
            *columns, status, console=messages, transient=True, redirect_stdout=False
        )
        self.task = self.progress.add_task("", total=total)

    def _show(self, text: str) -> None:
        self.progress.update(self.task, description=text)

    def do(self, job: Job) -> Result:
        """Build, measure and store."""
        recipe, settings = job
        try:
            image = build(recipe, settings.build, self._show)
        except CellError as error:
            result = without_figures(recipe, settings, error)
            result = result.with_provenance(commit=commit(recipe, None))
        else:
            self._show(f"Measuring {recipe.cell}")
            result = result_of(job, image, self.measure)
        if self.destination:
            result = self.destination.keep(result, recipe.folder)
        self.progress.advance(self.task)
        done = int(self.progress.tasks[0].completed)
        say(f"[{done}/{self.total}] {result.cell}: {result.problem or 'ok'}")
        return result


def run_cells(
    recipes: Sequence[Recipe],
    *variants: Settings,
    out: Path | None = None,
    workers: int | None = None,
    measure: Measure = measure_once,
) -> list[Result]:
    """Build, verify and measure each cell in each variant. A failure is a result like any other,
    and stops no other cell."""
    jobs = jobs_for(recipes, variants)
    prepare(jobs)
    run = _Run(len(jobs), Destination(out) if out else None, measure)
    if run.destination:
        for recipe in recipes:  # find out now, not after the work, that a file is damaged
            run.destination.namesakes(recipe.cell)
    one_board = any(settings.access.port for settings in variants)
    with run.progress, processes.on_all_cores(1 if one_board else workers) as pool:
        futures: list[Future[Result]] = [
            pool.submit(run.do, job) for job in jobs if not job.recipe.target.timed
        ]
        recipes[0].scheme.checks  # noqa: B018 - loaded while the first image is built
        results = processes.outcomes(futures)
        # Real time is taken with nothing else of ours running.
        results += [run.do(job) for job in jobs if job.recipe.target.timed]
    return sorted(results, key=lambda result: result.cell)
