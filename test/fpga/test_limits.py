"""The cycles and resources that the cores must keep within."""

import pytest

from fpga.rig import CELLS, install, name, simulated
from latticebench.build.design import designs
from latticebench.catalog.cells import quick
from support import measured

# Howe et al. 2018, Table 4.
PAPER_CYCLES = {
    640: {"keygen": 3_276_800, "encaps": 3_317_760, "decaps": 3_358_720},
    976: {"keygen": 7_620_608, "encaps": 7_683_072, "decaps": 7_745_536},
}
XC7A35T = {"luts": 20_800, "ffs": 41_600, "dsps": 90, "brams": 100}


def most_cycles(cell, operation):
    """For the cells that have a limit."""
    p = cell.scheme
    if p.version == "round1":
        return 1.01 * PAPER_CYCLES[p.n][operation]
    return (230_000 if p.generator == "Trivium" else 240_000) * (p.n / 640) ** 2


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "cell",
    [c for c in CELLS if c.scheme.version == "round1" or "x16" in c.implementation],
    ids=name,
)
def test_cycles(cell):
    install()
    result = simulated(cell)
    assert result.status == "ok", result.problem
    for operation, core in designs(cell).items():
        products = PAPER_CYCLES[cell.scheme.n][operation] / core.parameters["MULTIPLIERS"]
        assert products < result.figure(operation, "cycles").value <= most_cycles(cell, operation)


@pytest.mark.exhaustive
@pytest.mark.parametrize("cell", CELLS, ids=name)
def test_resources(cell):
    install()
    result = measured(cell)
    assert result.status == "ok", result.problem
    for operation, core in designs(cell).items():
        figures = {metric: result.figure(operation, metric) for metric in XC7A35T}
        assert {figure.method for figure in figures.values()} == {"estimated"}
        assert all(0 < figures[metric].value <= room for metric, room in XC7A35T.items())
        assert figures["dsps"].value <= core.parameters["MULTIPLIERS"]


def test_the_quick_selection_has_no_hardware():
    assert not [cell for cell in quick() if cell.target.hardware]
