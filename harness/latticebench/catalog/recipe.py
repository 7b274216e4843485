"""What a cell is built from."""

from dataclasses import dataclass, field
from pathlib import Path

from latticebench.catalog.schemes import Scheme
from latticebench.catalog.targets import Target
from latticebench.names import Cell

SUFFIXES = (".c", ".s", ".S")


def sources_in(folder: Path) -> list[Path]:
    """The C and assembly files directly in a folder."""
    return sorted(p for p in folder.iterdir() if p.suffix in SUFFIXES and p.name[0] != ".")


@dataclass(frozen=True)
class Recipe:
    """A cell with its manifests applied; docs/extending.md describes the fields."""

    target: Target
    scheme: Scheme
    implementation: str
    description: str = ""
    sources: tuple[Path, ...] = ()
    common: tuple[Path, ...] = ()
    include: tuple[Path, ...] = ()
    defines: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    interfaces: tuple[str, ...] = ()
    operations: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    entries: dict[str, str] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    # Header folders for the interfaces alone.
    interface_include: tuple[Path, ...] = ()
    # The folder of an external implementation.
    external: Path | None = None

    @property
    def cell(self) -> Cell:
        """Its names."""
        return Cell(self.target.name, self.scheme.name, self.implementation)
