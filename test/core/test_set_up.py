"""`doctor` and bare `./bench`, on machines where an emulator is there and does not work."""

import os
import shutil

import pytest

from latticebench import cli
from latticebench.catalog import cells
from latticebench.catalog.targets import targets
from latticebench.errors import UsageError
from latticebench.measure import set_up
from latticebench.results.store import load_folders
from latticebench.toolbox import qemu
from latticebench.toolbox.tools import Tool
from support import bench, recipe

EMULATOR = "qemu-system-aarch64"
# As a QEMU that was built without plugins: its help lists the option all the same.
WITHOUT_PLUGINS = """case "$*" in *-plugin*)
    echo 'plugin interface not enabled in this build' >&2; exit 1;;
esac"""


def path_with_emulator(folder, script):
    """A PATH on which the script runs before the real emulator does."""
    (folder / EMULATOR).write_text(f'#!/bin/sh\n{script}\nexec {shutil.which(EMULATOR)} "$@"\n')
    (folder / EMULATOR).chmod(0o755)
    return {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def test_doctor_fails_where_the_meter_does_not_load(tmp_path):
    done = bench("doctor", "--target", "arm64", env=path_with_emulator(tmp_path, WITHOUT_PLUGINS))
    (line,) = (line for line in done.stdout.splitlines() if "BROKEN" in line)
    assert (done.returncode, line.split()[0]) == (2, "meter")
    assert "plugin interface not enabled" in line


def test_a_meter_that_miscounts_fails_its_trial(monkeypatch):
    set_up.try_meter(targets()["arm64"])
    monkeypatch.setattr(set_up, "INSTRUCTIONS", range(200, 210))
    with pytest.raises(UsageError, match="counts 102 instructions"):
        set_up.try_meter(targets()["arm64"])


def test_a_target_whose_tools_cannot_be_installed_stops_no_other(monkeypatch, capfd):
    def without_apt(tools):
        if Tool("qemu-system-arm", EMULATOR) in tools:
            raise UsageError("please install it")

    monkeypatch.setattr(set_up, "ensure", without_apt)
    chosen = [recipe(target, "RLWE-256", "ref") for target in ("arm64", "stm32f407")]
    assert set_up.set_up(chosen) == (chosen[1:], ["arm64"])
    assert "Skipping arm64: please install it" in capfd.readouterr().err
    with pytest.raises(UsageError, match="no target"):
        set_up.set_up(chosen[:1])


@pytest.mark.exhaustive
def test_the_bare_command_skips_a_target_whose_meter_does_not_load(tmp_path, monkeypatch, capfd):
    chosen = [recipe(target, "RLWE-256", "ref") for target in ("arm64", "stm32f407")]
    monkeypatch.setattr(cells, "quick", lambda: chosen)
    monkeypatch.setattr(cli, "OUT", tmp_path)
    monkeypatch.setenv("PATH", path_with_emulator(tmp_path, WITHOUT_PLUGINS)["PATH"])
    assert cli.application()([], standalone_mode=False) == 0
    (result,) = load_folders([tmp_path / "results"])
    assert (result.target, result.status) == ("stm32f407", "ok")
    said = capfd.readouterr().err
    assert "plugin interface not enabled" in said and "could not be set up: arm64" in said


@pytest.mark.parametrize(
    ("version", "claimed"),
    [("7.2.22", None), ("10.2.0", None), ("11.0.1", None), ("11.1.4", "7")],
)
def test_the_meter_is_told_of_the_newest_interface(monkeypatch, version, claimed):
    monkeypatch.setattr(qemu, "version_line", lambda _: f"QEMU emulator version {version} (1:9)")
    assert qemu.environment([EMULATOR, "-plugin", "meter"]).get("LB_QEMU_INTERFACE") == claimed


@pytest.mark.parametrize("target", ["native", "artix7"])
def test_clangs_cxx_does_not_pass_for_gccs(tmp_path, monkeypatch, target):
    """With clang and without g++, Debian has a `c++`. It cannot link Verilator's library, and `cc`
    still cannot compile C++."""
    refusal = 'case "$*" in *-xc++*) exit 1;; esac'
    for name in ("cc", "c++", "lscpu", "verilator", "yosys"):
        (tmp_path / name).write_text(f"#!/bin/sh\n{refusal if name == 'cc' else ''}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert [tool.package for tool in targets()[target].tools if not tool.present()] == ["g++"]
