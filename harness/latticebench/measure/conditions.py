"""The conditions that travel with a result."""

import re
import shlex
from pathlib import Path

from latticebench.catalog.recipe import Recipe
from latticebench.measure import synthesis
from latticebench.measure.settings import Settings
from latticebench.measure.timing import machine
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
    target, core, on_board = recipe.target, recipe.target.core, bool(settings.access.port)
    if target.hardware:
        return Conditions(
            method=core.method,
            compiler=_version("yosys", 2),
            flags=synthesis.COMMAND,
            emulator=_version("verilator", 2),
        )
    options = settings.build.for_target(target)
    clock = options.clock_hz or target.clock_hz
    # A program in the emulator's folder is our own, or the image itself.
    named = not on_board and not target.emulator_program.startswith("./")
    return Conditions(
        method="board" if on_board else core.method,
        compiler=_version(options.compiler or core.compiler, 3),
        flags=shlex.join(options.recorded_flags(target, recipe.flags)),
        clock_hz=clock,
        wait_states=target.wait_states.get(clock or 0),
        ram=target.ram,
        emulator=_version(target.emulator_program, 2) if named else None,
        meter=core.meter.name if core.meter and not on_board else None,
        machine=machine() if target.timed else None,
    )
