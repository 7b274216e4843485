"""Handing steps to PlatformIO."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable

from filelock import FileLock

from latticebench.build.steps import STEPS_VARIABLE, Step
from latticebench.files import write_atomically
from latticebench.paths import PROJECT, WORK
from latticebench.processes import child

# Not the build folder of a plain `pio`, which wipes its own whenever platformio.ini changes.
BUILD = WORK / "cells"

PIO = (sys.executable, "-m", "platformio")

# A board needs no entry in platformio.ini to be built this way. If PlatformIO saw the Unity
# suites, it would go to its registry for Unity.
_CONFIG = """
[platformio]
test_dir = no-tests
[env:{target}]
platform = symlink://harness/platform
"""


def pio_environment() -> dict[str, str]:
    """PlatformIO's settings: nothing sent out, and nothing written outside the work folder."""
    return os.environ | {
        "PLATFORMIO_SETTING_ENABLE_TELEMETRY": "no",
        "PLATFORMIO_DISABLE_UPGRADE_CHECK": "true",
        "PLATFORMIO_CORE_DIR": str(WORK / "core"),
        "PLATFORMIO_WORKSPACE_DIR": str(WORK),
        "LATTICEBENCH_WORK": str(WORK),
    }


def _run(target: str, steps: Iterable[Step], on_step: Callable[[str], None]) -> str:
    file, config = (BUILD / target / name for name in ("steps.pickle", "steps.ini"))
    file.write_bytes(pickle.dumps(list(steps)))
    config.write_text(_CONFIG.format(target=target))
    own = {
        STEPS_VARIABLE: str(file),
        "SCONSFLAGS": "--keep-going",
        "PLATFORMIO_BUILD_DIR": str(BUILD),
    }
    lines = []
    with child(
        [*PIO, "run", "--disable-auto-clean", "--project-conf", config],
        cwd=PROJECT,
        env=pio_environment() | own,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        for line in process.stdout or ():
            lines.append(line.decode(errors="replace"))
            if lines[-1].startswith(("Compiling", "Linking", "Building")):
                on_step(lines[-1].strip())
        process.wait()
    return "".join(lines)


def _install_platform(target: str) -> None:
    """PlatformIO's first run does this, so that one must have the work folder to itself."""
    marker = WORK / "core" / "project"
    with FileLock(WORK / "platform.lock"):
        if not marker.exists() or marker.read_bytes() != bytes(PROJECT):
            # A work folder that was copied with its tree still links to the original's platform.
            for link in WORK.glob("core/platforms/*.pio-link"):
                link.unlink()
            _run(target, (), print)
            write_atomically(marker, bytes(PROJECT))


def run_steps(target: str, steps: Iterable[Step], on_step: Callable[[str], None]) -> str:
    """Run the steps that are out of date, going on past failures. Returns PlatformIO's output."""
    with FileLock(BUILD / target / "lock"):
        _install_platform(target)
        return _run(target, steps, on_step)
