"""The conditions and provenance that travel with a result."""

import re
import shlex
from functools import cache
from pathlib import Path

from latticebench.catalog.recipe import Recipe
from latticebench.errors import UsageError
from latticebench.git import git
from latticebench.measure import synthesis
from latticebench.measure.settings import Settings
from latticebench.measure.timing import machine
from latticebench.paths import INSTALLED, PROJECT
from latticebench.results.schema import Conditions
from latticebench.toolbox.tools import version_line


def _version(program: str, parts: int) -> str:
    """A program's name and version number, without its packager's revision."""
    line = re.sub(r"\(.*?\)", "", version_line(program))
    number = re.search(r"\d+(\.\d+)+", line)
    name = "clang" if "clang" in line else re.sub("^cc$", "gcc", Path(program).name)
    return " ".join([name, ".".join(number[0].split(".")[:parts])]) if number else line


def conditions(recipe: Recipe, settings: Settings) -> Conditions:
    """How a cell is measured under these settings."""
    target, options, on_board = recipe.target, settings.build, bool(settings.access.port)
    if target.hardware:
        return Conditions(
            method=target.method,
            compiler=_version("yosys", 2),
            flags=synthesis.COMMAND,
            emulator=_version("verilator", 2),
        )
    clock, emulator = options.clock(target), target.emulator_program
    return Conditions(
        method="board" if on_board else target.method,
        compiler=_version(options.compiler or target.compiler, 3),
        flags=shlex.join(options.recorded_flags(target, recipe.flags)),
        clock_hz=clock,
        wait_states=target.wait_states.get(clock or 0),
        ram=target.ram,
        emulator=None if on_board or emulator.startswith("./") else _version(emulator, 2),
        meter=target.meter.name if target.meter and not on_board else None,
        machine=machine() if target.method == "timed" else None,
    )


@cache
def commit(folder: Path | None) -> str | None:
    """The commit of an external folder or else of this checkout, marked if its code has changed."""
    if folder is None and INSTALLED:
        return None
    where = ("--no-optional-locks", "-C", folder or PROJECT)
    try:
        head = git(*where, "rev-parse", "--verify", "HEAD")
        code = ["."] if folder else ["impls", "harness"]
        return head + "-dirty" * bool(git(*where, "status", "--porcelain", "--", *code))
    except (UsageError, FileNotFoundError):  # no repository, or no git
        return None
