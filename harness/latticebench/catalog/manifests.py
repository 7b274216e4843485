"""Manifests: the TOML files that describe the implementations under impls/."""

import os
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from latticebench.catalog.recipe import Recipe
from latticebench.errors import UsageError
from latticebench.names import Cell, matches
from latticebench.validation import first_fault


@cache
def _located(folder: Path, name: str) -> Path:
    """Every cell of a manifest asks for the same few paths."""
    return Path(os.path.normpath(folder / name))


class _Scope(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    targets: list[str] = ["*"]
    schemes: list[str] = ["*"]

    def covers(self, cell: Cell) -> bool:
        """Whether this applies to the cell's target and scheme."""
        return matches(cell.target, self.targets) and matches(cell.scheme, self.schemes)


class Part(_Scope):
    """Changes to a recipe."""

    sources: list[str] = []
    common: list[str] = []
    include: list[str] = []
    defines: list[str] = []
    flags: list[str] = []
    interfaces: list[str] = []
    operations: list[str] = []
    without: list[str] = []
    requires: list[str] = []
    entries: dict[str, str] = {}
    notes: dict[str, str] = {}

    def apply(self, recipe: Recipe, folder: Path) -> Recipe:
        """The recipe with this part's changes; its paths are relative to `folder`."""
        dropped = {
            *self.without,
            *(_located(folder, name).stem for name in self.sources + self.common),
        }

        def paths(old: tuple[Path, ...], new: list[str]) -> tuple[Path, ...]:
            kept = (path for path in old if path.stem not in dropped)
            return (*kept, *(_located(folder, name) for name in new))

        def names(old: tuple[str, ...], new: list[str]) -> tuple[str, ...]:
            return tuple(dict.fromkeys([*(n for n in old if n not in self.without), *new]))

        return replace(
            recipe,
            sources=paths(recipe.sources, self.sources),
            common=paths(recipe.common, self.common),
            include=tuple(dict.fromkeys([*recipe.include, *paths((), self.include)])),
            defines=names(recipe.defines, self.defines),
            flags=(*recipe.flags, *self.flags),
            interfaces=names(recipe.interfaces, self.interfaces),
            operations=names(recipe.operations, self.operations),
            requires=names(recipe.requires, self.requires),
            entries=recipe.entries | self.entries,
            notes=recipe.notes | self.notes,
        )


class Manifest(_Scope):
    """One implementation, for some targets and schemes."""

    path: Path
    name: str
    description: str
    base: str | None = None
    part: list[Part] = []

    def apply(self, recipe: Recipe) -> Recipe:
        """The base's recipe, turned into this implementation's."""
        recipe = replace(recipe, implementation=self.name, description=self.description)
        for part in self.part:
            if part.covers(recipe.cell):
                recipe = part.apply(recipe, self.path.parent)
        return recipe


def read_manifest(path: Path) -> Manifest:
    """One manifest; a faulty one is named, with the field."""
    try:
        return Manifest(path=path, **tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except ValidationError as error:
        raise UsageError(f"{path}: {first_fault(error)}") from error
    except (ValueError, TypeError) as error:
        raise UsageError(f"{path}: {error}") from error
