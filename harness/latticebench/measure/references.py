"""`--reference`: the implementations whose answers others must give."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from latticebench.build.images import build
from latticebench.catalog.external import external_recipes
from latticebench.catalog.recipe import Recipe
from latticebench.console import say
from latticebench.device.access import Access
from latticebench.errors import CellError, UsageError
from latticebench.measure.jobs import jobs_for, prepare
from latticebench.measure.runner import measure_once
from latticebench.measure.settings import Settings
from latticebench.names import squeezed
from latticebench.results.schema import Result


def _cells(folder: Path, recipes: Sequence[Recipe]) -> list[Recipe]:
    """Of a reference, on each emulated processor that it suits; first on those of the run."""
    try:
        cells = [r for r in external_recipes([folder]) if r.target.emulator and not r.target.timed]
    except UsageError as error:
        raise UsageError(str(error).replace("--external", "--reference")) from error
    if len({cell.folder for cell in cells}) != 1:
        raise UsageError(f"--reference: {folder} is not the folder of one implementation")
    used = {recipe.target.name for recipe in recipes}
    return sorted(cells, key=lambda cell: cell.target.name not in used)


def _scheme_served(reference: Recipe, recipes: Sequence[Recipe]) -> str:
    """The run's scheme of the same name, or else its only one."""
    own, names = squeezed(reference.scheme.name), {r.scheme.name for r in recipes if r.external}
    if own in (schemes := set(map(squeezed, names))):
        return own
    if len(schemes) == 1:
        return schemes.pop()
    raise UsageError(
        f"--reference: {reference.folder} is of the scheme {reference.scheme.name}, and the run's"
        f" external schemes are: {', '.join(sorted(names)) or 'none'}"
    )


def _measured(cells: Sequence[Recipe], settings: Settings) -> Result:
    """On the first processor where it works: portable code often fits only the largest."""
    problems = []
    for cell in cells:
        say(f"Checking the reference, {cell.cell}")
        prepare(jobs := jobs_for([cell], [settings]))
        fitted = jobs[0].settings
        try:
            result = measure_once(cell, build(cell, fitted.build), fitted)
        except CellError as error:
            problems.append(f"{cell.target.name}: {error}")
            continue
        if result.status == "ok":
            return result
        problems.append(f"{cell.target.name}: {result.problem}")
    raise UsageError(f"--reference: {cells[0].folder} fails its own checks on {problems[0]}")


def measure_references(
    folders: Sequence[Path], recipes: Sequence[Recipe], settings: Settings
) -> dict[str, Result]:
    """For each scheme that has one, by its squeezed name, the reference's result."""
    chosen: dict[str, list[Recipe]] = {}
    for folder in dict.fromkeys(folders):
        cells = _cells(folder, recipes)
        if chosen.setdefault(_scheme_served(cells[0], recipes), cells) is not cells:
            raise UsageError(f"--reference: {folder} is the second reference for one scheme")
    emulated = Settings(
        replace(settings.build, clock_hz=None, compiler=None),
        Access(seconds=settings.access.seconds),
    )
    return {scheme: _measured(cells, emulated) for scheme, cells in chosen.items()}
