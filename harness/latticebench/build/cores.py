"""The three hardware cores of an FPGA cell."""

from pathlib import Path
from typing import NamedTuple

from latticebench.catalog.recipe import Recipe
from latticebench.catalog.schemes import Frodo

# The values of the design's parameters, as lb_frodo_core.sv lists them.
OPERATIONS = {"keygen": 0, "encaps": 1, "decaps": 2}
VERSIONS = {"round1": 1, "ephemeral": 2, "salted": 3}
GENERATORS = {"AES": 1, "SHAKE": 2, "Trivium": 3}

# A manifest's macro with this prefix is also a parameter of the design.
PREFIX = "LB_FPGA_"


class Core(NamedTuple):
    """A top module with its parameters. Each module is in a file of its name, in one folder."""

    top: Path
    parameters: dict[str, int]

    @property
    def files(self) -> list[Path]:
        """The modules, and what they include."""
        return sorted(path for path in self.top.parent.iterdir() if path.suffix in (".sv", ".svh"))

    @property
    def verilator_arguments(self) -> list[str]:
        """What makes Verilator read this core, when it is run in the top module's folder: 5.006
        cuts a source's path at its first space."""
        values = (f"-G{name}={value}" for name, value in self.parameters.items())
        return ["-Wall", *values, self.top.name]


def cores(recipe: Recipe) -> dict[str, Core]:
    """By operation. Only decapsulation is masked, so a masked cell shares its other cores."""
    scheme, (top,) = recipe.scheme, recipe.sources
    assert isinstance(scheme, Frodo)
    macros = (macro.removeprefix(PREFIX).split("=") for macro in recipe.defines)
    shared = {
        "N": scheme.n,
        "VERSION": VERSIONS[scheme.version],
        "GEN": GENERATORS[scheme.generator],
        **{name: int(value) for name, value in macros},
    }
    return {
        name: Core(
            top, shared | {"OPERATION": number} | ({} if name == "decaps" else {"MASKED": 0})
        )
        for name, number in OPERATIONS.items()
    }
