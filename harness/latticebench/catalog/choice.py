"""The cells that a command line asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from latticebench.catalog.cells import built_in, pick, pick_one, quick
from latticebench.catalog.recipe import Recipe
from latticebench.errors import UsageError
from latticebench.names import Selection


def _renamed(recipe: Recipe) -> Recipe:
    """External code that has the names of a built-in cell."""
    return replace(recipe, implementation=f"{recipe.implementation}@external")


@dataclass(frozen=True)
class Choice:
    """A selection, among the built-in cells and those of `--external`."""

    selection: Selection = Selection()  # noqa: RUF009 - a tuple
    external: Sequence[Path] = ()
    symmetric: Sequence[Path] = ()

    @property
    def given(self) -> bool:
        """Whether the user chose anything."""
        return any(self.selection) or bool(self.external)

    @cached_property
    def external_recipes(self) -> list[Recipe]:
        """Every cell of the folders, whatever the selection."""
        from latticebench.catalog.external import external_recipes

        return external_recipes(self.external, self.symmetric)

    def _candidates(self) -> list[Recipe]:
        # A board without an emulator takes part only if it is asked for.
        return [r for r in self._described() if self.selection.targets or r.target.emulator]

    def _described(self) -> list[Recipe]:
        if not self.external:
            if self.symmetric:
                raise UsageError("--symmetric is for the implementations of --external")
            return built_in()
        # This computer is no processor to compare on, unless it is asked for.
        recipes = [
            recipe
            for recipe in self.external_recipes
            if self.selection.targets or not recipe.target.timed
        ]
        if not self.selection.implementations:
            return recipes
        ours = {recipe.cell for recipe in built_in()}
        recipes = [_renamed(recipe) if recipe.cell in ours else recipe for recipe in recipes]
        return sorted([*built_in(), *recipes], key=lambda recipe: recipe.cell)

    def recipes(self) -> list[Recipe]:
        """All that match; with no selection, every cell."""
        return pick(self._candidates(), self.selection)

    def one(self) -> Recipe:
        """The only one that matches."""
        return pick_one(self._candidates(), self.selection)

    def or_quick(self, *, everything: bool = False) -> list[Recipe]:
        """All that match; with no selection, the quick cells unless `everything` is asked for."""
        if everything and any(self.selection):
            raise UsageError("give either --all or a selection")
        return self.recipes() if self.given or everything else quick()
