"""The cells that a command line asks for."""

from typing import NamedTuple

from latticebench.catalog.cells import built_in, pick, pick_one, quick
from latticebench.catalog.recipe import Recipe
from latticebench.errors import UsageError
from latticebench.names import Selection


class Choice(NamedTuple):
    """A selection among the built-in cells."""

    selection: Selection

    @property
    def given(self) -> bool:
        """Whether the user chose anything."""
        return any(self.selection)

    def recipes(self) -> list[Recipe]:
        """All that match; with no selection, every cell."""
        return pick(built_in(), self.selection)

    def one(self) -> Recipe:
        """The only one that matches."""
        return pick_one(built_in(), self.selection)

    def or_quick(self, *, everything: bool = False) -> list[Recipe]:
        """All that match; with no selection, the quick cells unless `everything` is asked for."""
        if everything and self.given:
            raise UsageError("give either --all or a selection")
        return self.recipes() if self.given or everything else quick()
