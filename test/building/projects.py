"""A user's own PlatformIO project, and a plain `pio` in it."""

import os
import shutil
import subprocess

from latticebench.paths import PLATFORM
from latticebench.results.store import load_folders
from support import PIO, pio_environment

EXAMPLE = PLATFORM / "examples/own-kem"
ONE_ENVIRONMENT = f"""
[platformio]
core_dir = .pio/core
[env:m4]
platform = symlink://{PLATFORM}
board = stm32f407
test_framework = custom
"""


def own_project(folder, options=""):
    """A copy of the example with one environment, which has these further options."""
    project = folder / "my kem"
    shutil.copytree(EXAMPLE, project, ignore=shutil.ignore_patterns(".pio", "out"))
    configure(project, options)
    return project


def configure(project, options):
    (project / "platformio.ini").write_text(f"{ONE_ENVIRONMENT}{options}\n")


def pio_process(project, *arguments, env=None):
    """It shares our work folder, for the meters and Unity, and nothing else."""
    ours = ("PLATFORMIO_CORE_DIR", "PLATFORMIO_WORKSPACE_DIR", "PYTHONPATH")
    environment = {name: value for name, value in pio_environment().items() if name not in ours}
    return subprocess.Popen(
        [*PIO, *arguments],
        cwd=project,
        env=environment | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def pio(project, *arguments, env=None, status=0):
    """What it printed, once it has ended with the status."""
    process = pio_process(project, *arguments, env=env)
    text = process.communicate()[0]
    assert process.returncode == status, text
    return text


def benchmarked(project, *arguments):
    """The project's results after `pio run -t upload -t benchmark`, by their variant."""
    pio(project, "run", "-t", "upload", "-t", "benchmark", *arguments)
    return {result.variant: result for result in load_folders([project / "out/results"])}


def with_program(folder, name, script):
    """An environment whose PATH starts with a shell script of that name."""
    (folder / "bin").mkdir(exist_ok=True)
    (folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / "bin" / name).chmod(0o755)
    return {"PATH": f"{folder / 'bin'}:{os.environ['PATH']}"}
