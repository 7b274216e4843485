"""No kill leaves a process behind, and nothing but the work folder is written to."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from building.projects import own_project, pio_process
from core.manual import copy_checkout
from support import TOY, bench, pio_environment, toy_kem

MARK = "LATTICEBENCH_TEST_MARK"


def marked(value):
    """The names of the living processes that have the mark in their environment."""
    names = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            if f"{MARK}={value}\0".encode() in (folder / "environ").read_bytes():
                names.append((folder / "comm").read_text().strip())
        except OSError:
            continue
    return names


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def kill_and_wait(process, mark):
    process.kill()
    process.wait()
    wait_until(lambda: not marked(mark), 20)


def endless_header(folder):
    """A compiler that opens this pipe waits for ever. Returns whether one has."""
    os.mkfifo(folder / "pipe.h")

    def opened():
        try:
            os.open(folder / "pipe.h", os.O_WRONLY | os.O_NONBLOCK)
        except OSError:
            return False
        return True

    return opened


@pytest.mark.parametrize("during", ["build", "measurement"])
def test_sigkill_leaves_neither_a_compiler_nor_an_emulator(tmp_path, during):
    folder = tmp_path / "toy" / "m4"
    if during == "build":
        reached = endless_header(toy_kem(folder, top='#include "pipe.h"'))
    else:
        toy_kem(folder, mask="for (volatile int i = 1; i;) {}")

        def reached():
            return any(name.startswith("qemu") for name in marked(tmp_path)) and not time.sleep(1)

    arguments = ["run", "--external", folder, "--target", "stm32f407", "--out", tmp_path / "out"]
    environment = pio_environment() | {MARK: str(tmp_path)}
    process = subprocess.Popen([sys.executable, "-m", "latticebench", *arguments], env=environment)
    wait_until(reached)
    assert len(marked(tmp_path)) > 2
    kill_and_wait(process, tmp_path)


def test_nor_does_a_kill_of_pio(tmp_path):
    project = own_project(tmp_path)
    reached = endless_header(project / "src")
    (project / "src/more.c").write_text('#define NAME "pipe.h"\n#include NAME\n')
    process = pio_process(project, "run", env={MARK: str(tmp_path)})
    wait_until(reached)
    kill_and_wait(process, tmp_path)


def test_a_run_writes_nothing_into_the_checkout(tmp_path):
    checkout = copy_checkout(tmp_path / "checkout")

    def snapshot():
        return {path: path.stat().st_ctime_ns for path in (checkout, *checkout.rglob("*"))}

    before = snapshot()
    own = {"PYTHONPATH": str(checkout / "harness"), "PYTHONDONTWRITEBYTECODE": "1"}
    own["LATTICEBENCH_WORK"] = str(tmp_path / "work")
    arguments = ("--external", TOY, "--target", "stm32f407", "--out", tmp_path / "out")
    done = bench("run", *arguments, env=own, cwd=checkout)
    assert done.returncode == 0, done.stderr
    assert snapshot() == before
