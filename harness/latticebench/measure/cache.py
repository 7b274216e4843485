"""Emulated figures are exact, so the very same image need not be measured twice."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from latticebench.build.image import Image
from latticebench.build.steps import digest
from latticebench.catalog.recipe import Recipe
from latticebench.files import write_atomically
from latticebench.measure.conditions import commit, conditions
from latticebench.measure.settings import Settings
from latticebench.paths import PACKAGE, WORK
from latticebench.results.schema import Result


@cache
def _harness_hash() -> str:
    """Of the code and data that decide what a result says."""
    folders = (PACKAGE / name for name in ("device", "measure", "models", "results"))
    paths = (p for folder in folders for p in folder.rglob("*") if p.suffix in (".py", ".json"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths))).hexdigest()


def _path(kind: object, recipe: Recipe, image: Image, settings: Settings) -> Path:
    key = digest(
        kind,
        _harness_hash(),
        hashlib.sha256(image.meter.read_bytes()).hexdigest() if image.meter else None,
        replace(image, folder=Path(), meter=None, fingerprint=""),
        (recipe.cell, recipe.target.emulator, recipe.scheme, recipe.notes),
        (conditions(recipe, settings), settings.thorough),
    )
    return WORK / "measured" / f"{key}.json"


def cached(
    kind: object, recipe: Recipe, image: Image, settings: Settings, measure: Callable[[], Result]
) -> Result:
    """What `measure` gives. Failures, boards and timed runs are never remembered."""
    if conditions(recipe, settings).method in ("board", "timed"):
        return measure()
    path = _path(kind, recipe, image, settings)
    if path.exists() and not settings.fresh:
        known = Result.model_validate_json(path.read_bytes())
        provenance = known.provenance.model_copy(update={"commit": commit(recipe.external)})
        return known.model_copy(update={"provenance": provenance})
    result = measure()
    if result.status == "ok":
        write_atomically(path, result.model_dump_json())
    return result
