"""The hardware of an FPGA cell: a design for each operation."""

from pathlib import Path
from typing import NamedTuple

from latticebench.catalog.recipe import Recipe

# A manifest's macro with this prefix is also a parameter of the design.
PREFIX = "LB_FPGA_"


class Design(NamedTuple):
    """A top module with its parameters. Each module is in a file of its name, in one folder."""

    top: Path
    parameters: dict[str, int]

    @property
    def files(self) -> list[Path]:
        """The modules, and what they include."""
        return sorted(path for path in self.top.parent.iterdir() if path.suffix in (".sv", ".svh"))

    @property
    def verilator_arguments(self) -> list[str]:
        """What makes Verilator read this design, when it is run in the top module's folder: 5.006
        cuts a source's path at its first space."""
        values = (f"-G{name}={value}" for name, value in self.parameters.items())
        return ["-Wall", *values, self.top.name]


def designs(recipe: Recipe) -> dict[str, Design]:
    """By operation, which the parameter OPERATION numbers from 0. Only decapsulation is masked, so
    a masked cell shares its other designs."""
    (top,) = recipe.sources
    macros = (macro.removeprefix(PREFIX).split("=") for macro in recipe.defines)
    shared = recipe.scheme.design_parameters | {name: int(value) for name, value in macros}
    return {
        name: Design(
            top, shared | {"OPERATION": number} | ({} if name == "decaps" else {"MASKED": 0})
        )
        for number, name in enumerate(recipe.scheme.api.operations)
    }
