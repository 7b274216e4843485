"""Targets: the boards of our platform, and those of the user's own PlatformIO project."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, Field, model_validator

from latticebench.catalog.cores import Core, cores
from latticebench.catalog.timing import Timing
from latticebench.errors import UsageError
from latticebench.paths import BASELINE, FIRMWARE, PLATFORM, own_folder
from latticebench.toolbox.tools import Tool
from latticebench.validation import Record, naming_faults

BOARDS = PLATFORM / "boards"
_METER_TOOLS = [Tool("gcc", "cc"), Tool("libc6-dev", "cc", "stdio.h")]
# What holds for one board only, and not for those that name it as their base.
_NOT_INHERITED = ("quick", "baseline", "model_error", "firmware")


class Programmer(Record):
    """How an image gets onto a real board."""

    tool: Tool
    command: list[str]


class BaselineCells(Record):
    """Some of a board's cells that results/ has, as globs, and the clock that they run at."""

    schemes: list[str]
    implementations: list[str] = ["*"]
    mhz: int | None = None
    flash_cache: bool = True


class _Section(Record):
    """The keys of a board file's `latticebench` section that reach a Target as they are."""

    link_flags: list[str] = []
    # The clocks on offer, each with its flash wait states.
    wait_states: dict[int, int] = {}
    # From the data sheet: the fastest clock for each number of wait states.
    flash_clocks: dict[int, int] = {}
    timing: Timing = Timing()
    ram: str | None = None
    # What `ram` is for an image that needs the slower bank, if the others avoid it.
    all_ram: str | None = None
    # Whether a plain pointer can read flash, so that a key may stay there.
    maps_flash: bool = False
    emulator: list[str] | None = Field(None, min_length=1)
    emulator_files: dict[str, str] = {}
    programmer: Programmer | None = None
    # What `./bench` measures: for each scheme, patterns of implementations.
    quick: dict[str, list[str]] = {}
    baseline: list[BaselineCells] = []


class _Board(_Section):
    """The whole section; docs/reference/extending.md describes it."""

    core: str
    firmware: str | list[str] | None = None
    linker_script: str | None = None
    model_error: str | None = None
    features: list[str] = []
    flags: list[str] = []
    tools: list[Tool] = []
    emulator_options: dict[str, str] = {}

    @model_validator(mode="after")
    def _set_emulator_options(self) -> Self:
        if not self.emulator:
            return self
        for option, value in self.emulator_options.items():
            if option not in self.emulator[:-1]:
                raise ValueError(f"emulator_options: its emulator has no option {option}")
            self.emulator[self.emulator.index(option) + 1] = value
        return self


class _Build(BaseModel):
    f_cpu: str | int | None = None


class _Upload(BaseModel):
    """Under an operating system, both are 0."""

    maximum_ram_size: int = 0
    maximum_size: int = 0


class _File(BaseModel):
    """What we read of a PlatformIO board file."""

    name: str
    build: _Build = _Build()
    upload: _Upload = _Upload()
    latticebench: dict[str, Any]


class Target(_Section):
    """A board with its core. Features, flags and tools are those of both."""

    name: str
    title: str
    core: Core
    # Its board file, after those of its bases.
    files: list[Path]
    # Its firmware. A file replaces one of the same stem in an earlier folder.
    folders: list[Path]
    linker_script: Path | None
    # Figures from silicon beside the model's, as CSV.
    model_error: Path | None
    features: list[str]
    flags: list[str]
    tools: list[Tool]
    # None under an operating system.
    ram_bytes: int | None
    flash_bytes: int | None
    clock_hz: int | None

    @property
    def hardware(self) -> bool:
        """Whether its implementations are designs, which its firmware's test bench simulates."""
        return "systemverilog" in self.features

    @property
    def timed(self) -> bool:
        """Whether its figures are real time on this computer."""
        return self.core.method == "timed"

    @property
    def clock_ranges(self) -> dict[int, int]:
        """The fastest clock for each number of flash wait states: by the data sheet, or without
        one, by the clocks on offer."""
        return self.flash_clocks or self.wait_states

    def wait_states_at(self, clock_hz: int) -> int | None:
        """The fewest that its flash needs; None if the board's file does not give that clock."""
        enough = (waits for top, waits in self.clock_ranges.items() if top >= clock_hz)
        return min(enough, default=None)

    @property
    def emulator_program(self) -> str:
        """The first word of the emulator's command."""
        assert self.emulator, "only a board that has an emulator is emulated"
        return self.emulator[0]


def hertz(f_cpu: str | int) -> int:
    """A clock as PlatformIO writes it, such as `16000000L`."""
    digits = str(f_cpu).strip().upper().rstrip("UL")
    if not digits.isdecimal():
        raise UsageError(f"f_cpu '{f_cpu}' is no number of hertz, such as 16000000L")
    return int(digits)


def _content(path: Path) -> Any:
    with naming_faults(path):
        return json.loads(path.read_bytes())


def _located(path: Path, key: str, name: str, folders: list[Path]) -> Path:
    """The first of the folders' entries that has a name."""
    for folder in folders:
        if (folder / name).exists():
            return folder / name
    raise UsageError(f"{path}: {key}: there is no {name} in {' or '.join(map(str, folders))}")


def _listed(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else names


def _chain(path: Path, later: tuple[Path, ...] = ()) -> dict[Path, dict[str, Any]]:
    """The `latticebench` sections of a board's bases, and then its own."""
    with naming_faults(path):
        section = _File.model_validate(_content(path)).latticebench
    if (name := section.pop("base", None)) is None:
        return {path: section}
    base = _located(path, "base", f"{name}.json", [BOARDS, path.parent])
    if base in (path, *later):
        raise UsageError(f"{path}: its base, {name}, is based on it")
    return _chain(base, (path, *later)) | {path: section}


def _model_error(path: Path, named: str | None) -> Path | None:
    if named:
        return path.parent / named
    return BASELINE / "model-error" / f"{path.stem}.csv" if path.parent == BOARDS else None


def read_target(path: Path) -> Target:
    """One board file; a faulty one is named, with the field."""
    sections = _chain(path)
    *bases, own = sections.values()
    inherited = {k: v for section in bases for k, v in section.items() if k not in _NOT_INHERITED}
    with naming_faults(path):
        file, board = _File.model_validate(_content(path)), _Board.model_validate(inherited | own)
    if not (core := cores().get(board.core)):
        raise UsageError(f"{path}: core: '{board.core}' is none of {', '.join(cores())}")
    folders = [
        _located(each, "firmware", name, [each.parent, FIRMWARE / "boards"])
        for each, section in sections.items()
        for name in _listed(section.get("firmware") or [])
    ]
    if not folders:
        raise UsageError(f"{path}: it needs a `firmware` folder, or a `base` that has one")
    script, places = board.linker_script, [path.parent, *reversed(folders)]
    keys = {key: getattr(board, key) for key in _Section.model_fields}
    if path.parent != BOARDS and "armv6-m" in core.features:
        # A user's Cortex-M may have its flash at 0. See `move_discarded_code` in build/elf.py.
        # Ours ask for this only if they need it: with some scripts, binutils 2.44 aborts under it.
        keys["link_flags"] = [*board.link_flags, "-Wl,--emit-relocs"]
    return Target(
        **keys,
        name=path.stem,
        title=file.name,
        core=core,
        files=list(sections),
        folders=folders,
        linker_script=_located(path, "linker_script", script, places) if script else None,
        model_error=_model_error(path, board.model_error),
        features=core.features + board.features,
        flags=core.flags + board.flags,
        tools=core.tools + board.tools + (_METER_TOOLS if core.meter else []),
        ram_bytes=file.upload.maximum_ram_size or None,
        flash_bytes=file.upload.maximum_size or None,
        clock_hz=hertz(file.build.f_cpu) if file.build.f_cpu else None,
    )


def _own_boards() -> list[Path]:
    """A project's boards for other platforms are none of our business."""
    folder = own_folder("boards")
    paths = sorted(folder.glob("*.json")) if folder else []
    return [path for path in paths if b'"latticebench"' in path.read_bytes()]


@cache
def targets() -> dict[str, Target]:
    """Every target, by name."""
    paths = {path.stem: path for path in BOARDS.glob("*.json")}
    for path in _own_boards():
        if paths.setdefault(path.stem, path) != path:
            raise UsageError(f"{path} has the name of a built-in board: give it one of its own")
    return {name: read_target(paths[name]) for name in sorted(paths)}
