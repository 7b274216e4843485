"""One implementation's files and flags, for firmware that knows nothing of the harness."""

import os
import shlex
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from latticebench.build.includes import Files
from latticebench.build.options import BuildOptions
from latticebench.build.plan import ALWAYS, macros
from latticebench.catalog.recipe import SUFFIXES, Recipe
from latticebench.errors import UsageError
from latticebench.files import write_atomically
from latticebench.paths import IMPLS


class Standalone(NamedTuple):
    """Paths are relative to impls/, or to the folder that the files were copied to."""

    compiler: str
    flags: list[str]
    sources: list[str]
    headers: list[str]

    def makefile(self) -> str:
        """A fragment to include from any Makefile."""
        flags = [
            f"-I$(LB_DIR){f[2:]}" if f.startswith("-I") else shlex.quote(f) for f in self.flags
        ]
        sources = [f"$(LB_DIR){name}" for name in self.sources]
        return (
            "LB_DIR := $(dir $(lastword $(MAKEFILE_LIST)))\n"
            f"LB_CC := {self.compiler}\n"
            + " \\\n    ".join(["LB_CFLAGS :=", *flags])
            + "\n"
            + " \\\n    ".join(["LB_SOURCES :=", *sources])
            + "\nLB_CXXFLAGS := $(filter-out -std=%,$(LB_CFLAGS))"
            + "\nLB_LDFLAGS := -Wl,--gc-sections\n"
        )


def standalone(recipe: Recipe) -> Standalone:
    """Exactly what the measured image is compiled from, less the harness."""
    sources = recipe.sources + recipe.common
    if any(source.suffix not in SUFFIXES for source in sources):
        raise UsageError(f"{recipe.cell} is hardware: docs/fpga.md says how to use its cores")

    def name(path: Path) -> str:
        return os.path.relpath(path, IMPLS)

    files = Files()
    reached = {name(p) for source in sources for p in files.reached_from(source, recipe.include)}
    # An assembler does not look beside the source for what `.include` names.
    folders = [*recipe.include, *(source.parent for source in sources if source.suffix != ".c")]
    flags = [
        "-std=gnu99",
        *BuildOptions().recorded_flags(recipe.target, recipe.flags),
        *ALWAYS,
        *macros(recipe),
        *dict.fromkeys(f"-I{name(folder)}" for folder in folders),
    ]
    names = sorted(map(name, sources))
    return Standalone(recipe.target.compiler, flags, names, sorted(reached - set(names)))


def copy(files: Standalone, folder: Path) -> None:
    """Copy the files, with the licence and latticebench.mk. No other content is overwritten."""
    contents = {name: (IMPLS / name).read_bytes() for name in files.sources + files.headers}
    contents["LICENSE"] = (
        distribution("latticebench").read_text("licenses/LICENSE") or ""
    ).encode()
    contents["latticebench.mk"] = files.makefile().encode()
    for name, content in contents.items():
        if (folder / name).exists() and (folder / name).read_bytes() != content:
            raise UsageError(f"{folder / name} exists and differs: choose an empty folder")
    for name, content in contents.items():
        write_atomically(folder / name, content)
