"""The SystemVerilog itself: lint, parameters, naming and erasure."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from fpga.rig import CELLS, exchange, fpga, install, name
from latticebench.build.design import designs
from latticebench.paths import FIRMWARE, IMPLS


def lint(core, **changes):
    install()
    arguments = core._replace(parameters=core.parameters | changes).verilator_arguments
    command = ["verilator", "--lint-only", *arguments]
    return subprocess.run(command, cwd=core.top.parent, capture_output=True, text=True)


# Every build lints its cores too; this covers the parts that the default tests never build.
def test_round_1_with_one_multiplier_passes_lint():
    done = lint(designs(fpga("FrodoKEM-r1-976-cSHAKE", "fpga-x1"))["decaps"])
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"N": 1344}, "N must be 640 or 976"),
        ({"GEN": 1}, "GEN must be 2"),
        ({"MULTIPLIERS": 3}, "MULTIPLIERS must be"),
        ({"OPERATION": 3}, "OPERATION must be"),
    ],
)
def test_unsupported_parameters_are_named(changes, message):
    done = lint(designs(CELLS[0])["keygen"], **changes)
    assert done.returncode != 0
    assert message in done.stderr


def test_a_masked_cell_shares_its_keygen_and_encaps():
    plain, masked = (
        designs(fpga("FrodoKEM-640-SHAKE", i)) for i in ("fpga-x16", "fpga-x16-masked")
    )
    assert [operation for operation in plain if plain[operation] != masked[operation]] == ["decaps"]


def assigned(text):
    """The names that non-blocking assignments write."""
    text = re.sub(r"\[[^\]]*\]", "", re.sub(r"//.*", "", text))
    targets = re.findall(r"(?:^|\)|else)\s*(\w+|\{[^}]*\})\s*<=", text, re.MULTILINE)
    return {word for target in targets for word in re.findall(r"\w+", target)}


def test_the_t_test_sees_every_register():
    assert assigned("  if (a) {b_q, c[1]} <= 0;\n  d <= 1;") == {"b_q", "c", "d"}
    names = set().union(*(assigned(path.read_text()) for path in (IMPLS / "fpga").glob("*.sv")))
    assert {name for name in names if not name.endswith("_q")} == {"memory"}


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("cell", "operation"),
    [
        pytest.param(cell, operation, id=f"{name(cell)} {operation}")
        for cell in CELLS
        for operation in ("keygen", "decaps")
        if cell.implementation == "fpga-x16-masked" and cell.scheme.n == 640
    ],
)
def test_an_operation_erases_its_secrets(cell, operation, tmp_path):
    install()
    # Verilator's makefile takes no path with a space, so everything goes into one plain folder.
    core = designs(cell)[operation]
    main = Path(__file__).with_name("leftovers.cpp")
    for path in (*core.files, main, FIRMWARE / "boards/artix7/driver.hpp"):
        shutil.copy(path, tmp_path)
    build = "--cc --exe --build --public-flat-rw --prefix Vcore --Mdir . -CFLAGS -std=c++17"
    command = ["verilator", *build.split(), *core.verilator_arguments, main.name]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    cases = exchange(cell.scheme, "erasure")
    keys, ciphertext = cases["keygen"][1], cases["encaps"][1]
    given = {
        "keygen": cases["keygen"][0]["coins"],
        "decaps": bytes(range(16)) + keys["sk"] + ciphertext["ct"],
    }
    done = subprocess.run(tmp_path / "Vcore", input=given[operation], capture_output=True)
    left = {k: bytes.fromhex(v) for k, v in map(str.split, done.stdout.decode().splitlines())}

    erased = re.compile(r"(secret|sums)_ram.*\.memory|\.(state|copy|seed|[ab])_q")
    assert len([key for key in left if erased.search(key)]) > 10
    assert [key for key, value in left.items() if erased.search(key) and any(value)] == []
    (store,) = (value for key, value in left.items() if re.search(r"store.*\.memory", key))
    assert keys["pk"] in store
    assert not any(store[: store.index(keys["pk"])])
