"""The simulated cores."""

import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from fpga.rig import CELLS, exchange, fpga, mutant, name, simulated
from latticebench.catalog.schemes import schemes
from latticebench.errors import CellError
from latticebench.measure.hardware import cycle_figures, disturb
from latticebench.measure.trial import seeded
from latticebench.paths import BASELINE
from latticebench.results import store
from latticebench.schemes.frodo import model
from support import running

STANDARD = "FrodoKEM-640-SHAKE", "fpga-x16-masked"
TRIVIUM = "FrodoKEM-640-Trivium", "fpga-x16"


def check(device, operation, inputs, outputs):
    reply = device.run(operation, inputs).reply
    assert reply.status == 0
    assert reply.outputs == outputs
    return reply


def assert_as_in_the_baseline(cell, result):
    assert result.status == "ok", result.problem
    baseline = store.load(store.path_of(BASELINE, cell.cell))
    assert result.figures == [f for f in baseline.figures if f.method == "simulated"]


@pytest.mark.parametrize("names", [STANDARD, TRIVIUM], ids=" ".join)
def test_known_answers_in_the_baselines_cycles(names):
    cell = fpga(*names)
    assert_as_in_the_baseline(cell, simulated(cell))


@pytest.mark.exhaustive
@pytest.mark.parametrize("cell", CELLS, ids=name)
def test_every_cell_with_all_rejections_stalls_and_a_reset(cell):
    result = simulated(cell, thorough=True)
    assert_as_in_the_baseline(cell, result)
    assert "stalls, and a reset in mid-operation" in result.checks


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("scheme", "multipliers", "masked"),
    [
        ("eFrodoKEM-640-SHAKE", 2, 0),
        ("FrodoKEM-r1-976-cSHAKE", 16, 1),
        ("FrodoKEM-640-SHAKE", 8, 1),
    ],
)
def test_parameters_that_no_cell_has(scheme, multipliers, masked):
    defines = f"LB_FPGA_MULTIPLIERS={multipliers}", f"LB_FPGA_MASKED={masked}"
    cell = replace(
        fpga(*STANDARD), scheme=schemes()[scheme], implementation="other", defines=defines
    )
    result = simulated(cell)
    assert result.status == "ok", result.problem


def test_stalls_change_no_byte_and_are_not_counted_as_computing():
    cell = fpga(*TRIVIUM)
    with running(cell) as device:
        for operation, case in exchange(cell.scheme, "stalls").items():
            disturb(device, stalls=0, reset_at=0)
            calm = check(device, operation, *case)
            disturb(device, stalls=200, reset_at=0)
            stalled = check(device, operation, *case)
            assert stalled.count == calm.count
            assert stalled.figures["transfer_cycles"] > 3 * calm.figures["transfer_cycles"]


def test_transfer_is_no_more_than_the_words_that_cross_the_ports():
    cell = fpga(*TRIVIUM)
    with running(cell) as device:
        for operation, (inputs, outputs) in exchange(cell.scheme, "transfer").items():
            words = sum(map(len, (inputs | outputs).values())) // 4
            transfer = check(device, operation, inputs, outputs).figures["transfer_cycles"]
            assert words <= transfer <= words + 32  # each string takes a few clocks to start


@pytest.mark.parametrize(
    ("names", "resets"),
    [
        (STANDARD, 2),
        pytest.param(STANDARD, 40, marks=pytest.mark.exhaustive),
        pytest.param(TRIVIUM, 40, marks=pytest.mark.exhaustive),
    ],
)
def test_a_reset_in_mid_operation_leaves_no_trace(names, resets):
    cell, choose = fpga(*names), random.Random(1)
    with running(cell) as device:
        for operation, case in exchange(cell.scheme, "reset").items():
            calm = check(device, operation, *case)
            end = calm.count + calm.figures["transfer_cycles"]
            # The product with A, in the middle, is one step; all the others are near the ends.
            for index in range(resets):
                offset = choose.randrange(1, 30_000)
                disturb(device, stalls=0, reset_at=end - offset // 2 if index % 2 else offset)
                assert check(device, operation, *case).count == calm.count
            disturb(device, stalls=0, reset_at=0)


@pytest.mark.parametrize("names", [STANDARD, TRIVIUM], ids=" ".join)
def test_any_bytes_as_key_and_ciphertext_give_what_software_gives(names):
    cell = fpga(*names)
    p = cell.scheme
    with running(cell) as device:
        for make in (lambda size: seeded("any", size), lambda size: b"\xff" * size):
            sk, ct = make(p.sizes["sk"]), make(p.sizes["ct"])
            check(device, "decaps", {"sk": sk, "ct": ct}, {"ss": model.decaps(p, sk, ct)})


def test_cycles_that_depend_on_the_input_fail_the_cell():
    runs = [
        SimpleNamespace(count=count, reply=SimpleNamespace(figures={"transfer_cycles": 5}))
        for count in (100, 100, 101)
    ]
    with pytest.raises(CellError, match="variable time during keygen"):
        cycle_figures(SimpleNamespace(runs={"keygen": runs}), CELLS[0])


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("&& |nonzero)", "&& &nonzero)", "wrong answer"),
        ("<= words;", "<= words + 20'(rejected_q && `LB_HAS(FINISH));", "variable time"),
        ("out_valid ? result_q : '0;", "result_q;", "error return"),
        ("logic store_valid,", "logic unread, store_valid,", "build error"),
    ],
    ids=["weak comparison", "slower on rejection", "secrets on the port", "lint"],
)
def test_a_faulty_design_gets_no_figures(old, new, kind, tmp_path):
    result = simulated(mutant(fpga(*STANDARD), tmp_path, "lb_frodo_core.sv", old, new))
    assert (result.status, result.problem.kind, result.figures) == ("failed", kind, [])
