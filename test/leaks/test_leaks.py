"""The leak test on real images: planted leaks of each kind on each processor, and our own code."""

import json
import shutil
from pathlib import Path

import pytest

from latticebench.build.images import build
from latticebench.measure.leaks.search import find_leaks, measure_with_leaks
from latticebench.measure.runner import run_cells
from latticebench.measure.settings import Settings
from latticebench.paths import WORK
from support import PROCESSORS, bench, external, mutant, recipe

TOY = Path(__file__).with_name("toy")
VARIANTS = {"sound": "", "table": "-DTABLE", "leaky": "-DMEMCMP -DTABLE -DDIVISION -DONE_BIT"}
XMEGA = "atxmega128a1"


def planted(kind):
    lines = (TOY / "kem.c").read_text().splitlines()
    return f"kem.c:{next(n for n, line in enumerate(lines, 1) if f'planted: {kind}' in line)}"


@pytest.fixture(scope="module")
def toys(worker_id):
    """In the same place every time, so that builds are reused."""
    root = WORK / "fixtures" / f"leaks {worker_id}" / "toy"
    for name, macros in VARIANTS.items():
        shutil.copytree(TOY, root / name, dirs_exist_ok=True)
        (root / name / "config.mk").write_text(f"CPPFLAGS += {macros}\n")
    return root


@pytest.fixture(scope="module", params=PROCESSORS)
def target(request):
    return request.param


@pytest.fixture(scope="module")
def tested(toys, target):
    recipes = external(target, toys)
    results = run_cells(recipes, Settings(fresh=True), measure=measure_with_leaks)
    assert [result.problem for result in results] == [None] * len(VARIANTS)
    return {result.implementation: result.leaks for result in results}


def leaks_of(cell, secrets=None):
    return find_leaks(cell, build(cell, Settings().build), Settings(), secrets)


def test_constant_time_code_is_clean(tested):
    assert (tested["sound"].verdict, tested["sound"].findings) == ("clean", [])
    assert tested["sound"].secrets == {"encaps": 16, "decaps": 16}


def test_secret_index(tested, target):
    (finding,) = tested["table"].findings
    assert (finding.kind, finding.operation, finding.function) == ("address", "encaps", "look_up")
    assert (finding.callers[-1], finding.line) == ("crypto_kem_enc", planted("address"))
    assert tested["table"].verdict == ("addresses only" if target == XMEGA else "leaks")


def test_memcmp(tested):
    findings = [finding for finding in tested["leaky"].findings if finding.operation == "decaps"]
    assert any(f.kind == "branch" and "memcmp" in f.function for f in findings)
    assert all(f.callers[1:3] == ["crypto_kem_dec", "differ"] for f in findings if f.line is None)


def test_division(tested, target):
    findings = tested["leaky"].findings
    if target == XMEGA:
        assert any(f.kind == "branch" and "divmod" in f.function for f in findings)
    else:
        (finding,) = (finding for finding in findings if finding.kind == "instruction")
        assert (finding.function, finding.line) == ("divide", planted("instruction"))


def test_secret_branch_is_blamed_and_not_what_it_calls(tested):
    findings = [finding for finding in tested["leaky"].findings if finding.kind == "branch"]
    assert planted("branch") in [finding.line for finding in findings]
    assert "encrypt" not in [finding.function for finding in findings]


def test_two_secrets_flip_every_bit(toys):
    leaks = bench("leaks", "--external", toys / "leaky", "--target", "arm64", "--secrets", 2)
    assert leaks.returncode == 1
    assert "arm64 toy leaky: leaks (secrets: encaps 2, decaps 2)" in leaks.stdout
    assert f"branch in crypto_kem_enc at {planted('branch')}" in leaks.stdout
    assert "decaps: lb_kem_decaps > crypto_kem_dec > differ > " in leaks.stdout


def test_clean_exits_with_0(toys):
    leaks = bench("leaks", "--external", toys / "sound", "--target", "stm32f407")
    assert leaks.returncode == 0
    assert leaks.stdout == "stm32f407 toy sound: clean (secrets: encaps 16, decaps 16)\n"


def test_an_address_on_the_xmega_is_a_finding_but_constant_time(toys):
    leaks = bench("leaks", "--external", toys / "table", "--target", XMEGA)
    assert leaks.returncode == 1
    assert "does not affect timing" in leaks.stdout
    assert "counts as constant time" in leaks.stdout


def test_run_stores_the_outcome(toys, tmp_path):
    cell = ("--external", toys / "table", "--target", "arm64")
    assert bench("run", *cell, "--leaks", "--out", tmp_path).returncode == 0
    stored = json.loads((tmp_path / "arm64" / "toy" / "table.json").read_text())
    assert [finding["line"] for finding in stored["leaks"]["findings"]] == [planted("address")]


@pytest.mark.exhaustive
def test_a_remembered_finding_follows_its_line(tmp_path):
    folder = shutil.copytree(TOY, tmp_path / "toy" / "moved")
    source = "#define TABLE\n" + (TOY / "kem.c").read_text()
    lines = []
    for comment in ("", "/* One more line. */\n"):
        (folder / "kem.c").write_text(comment + source)
        cells = external("stm32f407", folder)
        (result,) = run_cells(cells, Settings(), measure=measure_with_leaks)
        lines.append(int(result.leaks.findings[0].line.split(":")[1]))
    assert lines[1] == lines[0] + 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--target", "native"), "no meter watches native"),
        (("--target", "stm32f407", "--port", "nowhere"), "no meter can watch a real board"),
        (("--secrets", "1"), "secrets"),
    ],
)
def test_wrong_calls(arguments, message):
    leaks = bench("leaks", *arguments)
    assert (leaks.returncode, leaks.stdout) == (2, "")
    assert message in leaks.stderr


def test_frodo_is_clean_until_it_compares_with_memcmp(tmp_path):
    cell = recipe("arm64", "FrodoKEM-640-AES", "neon-fast")
    assert leaks_of(cell, 4).verdict == "clean"
    start = "    uint8_t difference = 0;\n"
    early_exit = f"{start}    if (!memcmp(a, b, length)) return 0;\n"
    findings = leaks_of(mutant(cell, tmp_path, "secrets.c", start, early_exit), 2).findings
    assert {finding.operation for finding in findings} == {"decaps"}
    assert any("memcmp" in finding.function for finding in findings)


def test_the_sampler_is_reported_and_the_look_up_reduction_is_constant_time():
    findings = leaks_of(recipe(XMEGA, "RLWE-256", "avr-lut"), 4).findings
    assert ("branch", "lb_rlwe_sample") in {(f.kind, f.function) for f in findings}
    assert {(f.kind, f.affects_timing) for f in findings if "ntt" in f.function} == {
        ("address", False)
    }
