"""Build steps: the graph that PlatformIO's SCons runs."""

import hashlib
import os
import re
import subprocess
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from latticebench.errors import CellError

# A source can make a compiler run for ever, and that must not hold up the other cells.
TOOL_SECONDS = 100
# Names a file of steps, which the builder then runs in place of platformio.ini's cell.
STEPS_VARIABLE = "LATTICEBENCH_STEPS"


@dataclass(frozen=True)
class Step:
    """Makes `output` from `inputs`. It runs again when an input or the `signature` changes."""

    label: str
    output: Path
    inputs: tuple[Path, ...]
    signature: str
    action: Callable[[], object]

    @property
    def failure(self) -> Path:
        """Where the builder leaves the error of a step that failed."""
        return self.output.with_name(self.output.name + ".failure")


def digest(*parts: object) -> str:
    """A short name for some values."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def run_tool(
    command: Sequence[str | Path], cwd: Path | None = None, seconds: int = TOOL_SECONDS
) -> str:
    """Run a compiler or the like, never through a shell. Its complaints become the error."""
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=seconds,
            env=os.environ | {"LC_ALL": "C"},
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CellError("build error", str(error)) from error
    if done.returncode != 0:
        complaints = (done.stdout + done.stderr).strip()[:4000]
        function = re.search(r"[Ii]n function [`']([^']+)'", complaints)
        message = complaints or f"{command[0]} exited with status {done.returncode}"
        raise CellError("build error", message, function=function[1] if function else None)
    return done.stdout


def _replace_output(command: Sequence[str | Path], output: Path) -> None:
    """Run a command whose output takes the old one's place in one step."""
    unfinished = output.with_name(f"{os.getpid()}-{output.name}")
    run_tool([unfinished if word == output else word for word in command])
    unfinished.replace(output)


def tool_step(
    label: str, output: Path, inputs: Iterable[Path], command: Sequence[str | Path], version: str
) -> Step:
    """A step that runs one command."""
    action = partial(_replace_output, command, output)
    return Step(label, output, tuple(inputs), digest(command, version), action)
