"""The built-in cells, and choosing among them."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from pathlib import Path

from latticebench.catalog.manifests import Manifest, read_manifest
from latticebench.catalog.recipe import Recipe
from latticebench.catalog.schemes import SCHEMES
from latticebench.catalog.targets import targets
from latticebench.errors import UsageError
from latticebench.names import Cell, Selection, matches
from latticebench.paths import IMPLS


def _resolve(manifests: dict[Cell, Manifest]) -> list[Recipe]:
    started: set[Cell] = set()

    @cache
    def recipe(cell: Cell) -> Recipe:
        manifest = manifests[cell]
        if manifest.base is None:
            return manifest.apply(
                Recipe(targets()[cell.target], SCHEMES[cell.scheme], manifest.name)
            )
        base = cell._replace(implementation=manifest.base)
        if base not in manifests or cell in started:
            raise UsageError(f"{manifest.path}: its base, {base}, is missing or is based on it")
        started.add(cell)
        return manifest.apply(recipe(base))

    return [recipe(cell) for cell in sorted(manifests)]


def read_recipes(folders: Iterable[Path]) -> list[Recipe]:
    """Every cell that the manifests below the folders describe, in order."""
    manifests: dict[Cell, Manifest] = {}
    for path in sorted(path for folder in folders for path in folder.rglob("*.toml")):
        manifest = read_manifest(path)
        cells = (
            Cell(target, scheme, manifest.name) for target, scheme in product(targets(), SCHEMES)
        )
        covered = list(filter(manifest.covers, cells))
        if not covered:
            raise UsageError(f"{path}: its targets and schemes match no cell")
        for cell in covered:
            if manifests.setdefault(cell, manifest) is not manifest:
                raise UsageError(f"{path} and {manifests[cell].path} both describe {cell}")
    return _resolve(manifests)


@cache
def built_in() -> list[Recipe]:
    """The cells of impls/."""
    return read_recipes([IMPLS])


def pick(recipes: Iterable[Recipe], selection: Selection) -> list[Recipe]:
    """The recipes that a selection chooses."""
    by_cell = {recipe.cell: recipe for recipe in recipes}
    return [by_cell[cell] for cell in selection.pick(by_cell)]


def pick_one(recipes: Iterable[Recipe], selection: Selection) -> Recipe:
    """The only recipe that a selection chooses."""
    first, *others = pick(recipes, selection)
    if others:
        raise UsageError(
            f"choose one cell with --target, --scheme and --impl; {len(others) + 1} match,"
            f" such as {first.cell} and {others[0].cell}"
        )
    return first


def quick() -> list[Recipe]:
    """A few cells of each processor, as its board file lists them."""
    return [
        recipe
        for recipe in built_in()
        if matches(recipe.implementation, recipe.target.quick.get(recipe.scheme.name, []))
    ]
