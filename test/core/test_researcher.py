"""A researcher changes one assembly loop, and puts its effect into a paper beside a rival's row."""

import shutil

import pytest

from latticebench.paths import PROJECT
from latticebench.results.store import load_folders
from support import bench

CELL = ("--target", "stm32f407", "--scheme", "FrodoKEM-640-AES", "--impl", "m4-fast")
RIVAL = """target,scheme,implementation,operation,metric,value,source
stm32f407,FrodoKEM-640-AES,Rival & Co,keygen,cycles,"41,000,000",Their paper
"""


@pytest.mark.exhaustive
def test_from_an_edit_to_a_latex_table(tmp_path):
    copy = tmp_path / "checkout"
    for name in ("harness", "impls", "reports/templates", "results/published"):
        shutil.copytree(PROJECT / name, copy / name)
    shutil.copy(PROJECT / "results/model-error.csv", copy / "results")

    def run(*arguments):
        own = {"PYTHONPATH": str(copy / "harness"), "LATTICEBENCH_WORK": str(copy / ".pio")}
        return bench(*arguments, cwd=tmp_path, env=own)

    assert run("run", *CELL, "--out", "before").returncode == 0
    loop = copy / "impls/m4asm/frodo/dot.S"
    loop.write_text(
        loop.read_text().replace("    push.w {out", "    .rept 40; isb; .endr\n    push.w {out")
    )
    assert run("run", *CELL, "--out", "after").returncode == 0
    before, after = (load_folders([tmp_path / name])[0] for name in ("before", "after"))
    assert after.figure("keygen", "cycles").value > before.figure("keygen", "cycles").value

    verdict = run("compare", "before", "after", "--limit", "0%")
    assert verdict.returncode == 1
    assert "lb_m4_dot" in verdict.stdout.replace("\\", "")

    (tmp_path / "rival.csv").write_text(RIVAL)
    assert run("import", "rival.csv", "--out", "rival").returncode == 0
    wish = ("--operation", "keygen", "--metric", "cycles", "--baseline", "Rival*")
    assert run("report", "after", "rival", "--out", "paper", *wish).returncode == 0
    (table,) = (tmp_path / "paper").rglob("custom*.tex")
    assert r"Rival \& Co" in table.read_text() and r"\textbf" in table.read_text()
