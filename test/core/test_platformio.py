"""Plain `pio`, in a copy of the project under a path with spaces."""

import os
import shutil
import subprocess

import pytest

from latticebench.paths import PROJECT
from support import PIO, PROCESSORS, pio_environment


def test_upload_then_benchmark(tmp_path):
    project = tmp_path / "my project"
    for name in ("harness", "impls", "test/unity", "results/published"):
        shutil.copytree(PROJECT / name, project / name)
    shutil.copy(PROJECT / "platformio.ini", project)
    quiet = {k: v for k, v in pio_environment().items() if "TELEMETRY" in k or "UPGRADE" in k}
    own = {
        k: v
        for k, v in os.environ.items()
        if not k.startswith(("PLATFORMIO", "LATTICE", "PYTHONPATH"))
    }

    def pio(*arguments):
        done = subprocess.run(
            [*PIO, "run", *arguments], cwd=project, env=own | quiet, capture_output=True, text=True
        )
        return done.returncode, done.stdout + done.stderr

    status, text = pio("-e", "atxmega128a1", "-t", "benchmark")
    assert (status, "nothing has been uploaded" in text) == (1, True)
    assert pio("-t", "upload")[0] == 0
    status, text = pio("-t", "benchmark")
    assert status == 0, text
    assert sorted(path.name for path in (project / "out/results").iterdir()) == sorted(PROCESSORS)
    assert "cycles, modelled" in text and "m4-howe" in text

    with (project / "impls/ref/frodo/kem.c").open("a") as source:
        source.write("int lb_edited;\n")
    status, text = pio("-e", "stm32f407", "-t", "benchmark")
    assert (status, "stale" in text) == (1, True)


@pytest.mark.parametrize("target", PROCESSORS)
def test_pio_test(target, tmp_path):
    # Tests run side by side, and PlatformIO takes no lock on its build folder.
    environment = pio_environment() | {"PLATFORMIO_BUILD_DIR": str(tmp_path)}
    command = [*PIO, "test", "-e", target, "-f", "test_secrets"]
    done = subprocess.run(command, cwd=PROJECT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "4 succeeded" in done.stdout
