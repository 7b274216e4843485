"""Targets, read from the platform's board files."""

import json
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from latticebench.paths import FIRMWARE, PLATFORM
from latticebench.toolbox.qemu import with_plugins
from latticebench.toolbox.tools import Tool


class _Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Meter(_Entry):
    """A folder of harness/meters. `name` is a condition: change it when the counts would change."""

    name: str
    folder: str
    flags: list[str] = []
    options: str = ""


class Programmer(_Entry):
    """How an image gets onto a real board."""

    tool: Tool
    command: list[str]


class Target(_Entry):
    """A board file's `latticebench` section, and what PlatformIO's sections say of the chip."""

    name: str
    title: str
    ram_bytes: int | None
    flash_bytes: int | None
    clock_hz: int | None
    metric: str
    method: Literal["modelled", "simulated", "counted", "timed"]
    # The implementations are hardware cores, which the firmware folder's test bench simulates.
    hardware: bool = False
    firmware: str
    # The `uname -m` of computers that can run the cells themselves, under `run --timed`.
    machine: str | None = None
    compiler: str
    objcopy: str | None = None
    flags: list[str] = []
    link_flags: list[str] = []
    linker_script: str | None = None
    # The clocks on offer, each with its flash wait states.
    wait_states: dict[int, int] = {}
    ram: str | None = None
    # Without any, the time of a load or store does not depend on its address.
    has_cache: bool = True
    # Whether a plain pointer can read flash, so that a key may stay there.
    maps_flash: bool = False
    # For each ELF machine, the names of the bits of `lb_outcome.clobbered`.
    saved_registers: dict[str, list[str]] = {}
    meter: Meter | None = None
    emulator: list[str]
    emulator_files: dict[str, str] = {}
    programmer: Programmer | None = None
    tools: list[Tool]
    # Matches assembly or includes that are for this processor alone; None if it runs no C.
    dialect: str | None = None
    # What `./bench` measures: for each scheme, patterns of implementations.
    quick: dict[str, list[str]] = {}

    @property
    def emulator_program(self) -> str:
        """The emulator as this machine can run it."""
        return with_plugins(self.emulator[0]) if "-plugin" in self.emulator else self.emulator[0]

    @property
    def folder(self) -> Path:
        """The board's firmware."""
        return FIRMWARE / "boards" / self.firmware


def _read(path: Path) -> Target:
    board = json.loads(path.read_text())
    upload, clock = board.get("upload", {}), board.get("build", {}).get("f_cpu")
    return Target(
        name=path.stem,
        title=board["name"],
        ram_bytes=upload.get("maximum_ram_size"),
        flash_bytes=upload.get("maximum_size"),
        clock_hz=int(clock.rstrip("L")) if clock else None,
        **board["latticebench"],
    )


@cache
def targets() -> dict[str, Target]:
    """Every target, by name."""
    return {path.stem: _read(path) for path in sorted((PLATFORM / "boards").glob("*.json"))}
