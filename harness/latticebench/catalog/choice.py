"""The cells that a command line asks for."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from latticebench.catalog.cells import built_in, pick, pick_one, quick
from latticebench.catalog.recipe import Recipe
from latticebench.errors import UsageError
from latticebench.names import Selection


class Choice(NamedTuple):
    """A selection, among the built-in cells and those of `--external`."""

    selection: Selection
    external: Sequence[Path] = ()
    symmetric: Sequence[Path] = ()

    @property
    def given(self) -> bool:
        """Whether the user chose anything."""
        return any(self.selection) or bool(self.external)

    def _candidates(self) -> list[Recipe]:
        if not self.external:
            if self.symmetric:
                raise UsageError("--symmetric is for the implementations of --external")
            return built_in()
        from latticebench.catalog.external import external_recipes

        # This computer is no processor to compare on, unless it is asked for.
        recipes = [
            recipe
            for recipe in external_recipes(self.external, self.symmetric)
            if self.selection.targets or recipe.target.method != "timed"
        ]
        if self.selection.implementations:
            recipes = sorted([*built_in(), *recipes], key=lambda recipe: recipe.cell)
        return recipes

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
