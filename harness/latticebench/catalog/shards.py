"""Splitting cells into parts that take about equally long, for separate machines."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from latticebench.catalog.recipe import Recipe
from latticebench.errors import UsageError


def cost(recipe: Recipe) -> int:
    """A rough rank of how long a cell takes. It rests on the catalog alone, so that machines agree
    on it; an error in it does little harm, since cells of equal cost are dealt out in turn."""
    return recipe.scheme.cost * (16 if recipe.target.hardware else 1)


class Shard(NamedTuple):
    """One of several parts, numbered from 1."""

    number: int
    total: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """From `I/N`."""
        match = re.fullmatch(r"\s*([0-9]{1,6})\s*/\s*([0-9]{1,6})\s*", text)
        if not match or not 1 <= int(match[1]) <= int(match[2]):
            raise UsageError(f"--shard '{text}' is not I/N with I from 1 to N, such as 1/4")
        return cls(int(match[1]), int(match[2]))

    def of(self, recipes: Sequence[Recipe]) -> list[Recipe]:
        """This part's recipes, in their given order. The costliest cell that is left always goes to
        the part with the least so far."""
        loads = [0] * min(self.total, len(recipes))
        chosen = set()
        for recipe in sorted(
            recipes, key=lambda r: (-cost(r), r.target.name, r.implementation, r.scheme.name)
        ):
            part = loads.index(min(loads))
            loads[part] += cost(recipe)
            if part + 1 == self.number:
                chosen.add(recipe.cell)
        return [recipe for recipe in recipes if recipe.cell in chosen]
