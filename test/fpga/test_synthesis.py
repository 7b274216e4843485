"""Counting and caching, on a design small enough to know the answer."""

import pytest

from fpga.rig import install
from latticebench.build.design import Design
from latticebench.errors import CellError
from latticebench.measure import synthesis

pytestmark = pytest.mark.exhaustive

APART = """module lb_keccak (input logic clk, input logic [5:0] a, output logic y);
  always_ff @(posedge clk) y <= ^a;
endmodule
"""
TOP = """module top #(parameter int COPIES = 1) (
    input logic clk, input logic [17:0] a, output logic [COPIES-1:0] y, output logic [15:0] p);
  for (genvar i = 0; i < COPIES; i++) lb_keccak copy (.clk(clk), .a(a[6*i+:6]), .y(y[i]));
  assign p = a[15:0] * a[17:2];
endmodule
"""


@pytest.fixture
def design(tmp_path, monkeypatch):
    install()
    monkeypatch.setattr(synthesis, "CACHE", tmp_path / "cache")

    def write(folder, top):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "lb_keccak.sv").write_text(APART)
        (tmp_path / folder / "top.sv").write_text(top)
        return tmp_path / folder / "top.sv"

    return write


def test_modules_add_up_and_only_content_decides_what_is_cached(design):
    def entries():
        return sum(path.suffix != ".lock" for path in synthesis.CACHE.iterdir())

    top, three = design("first", TOP), {"luts": 3, "ffs": 3, "dsps": 1, "brams": 0}
    assert synthesis.resources(Design(top, {"COPIES": 3})) == three
    assert (
        synthesis.resources(Design(design("moved", "// A comment\n" + TOP), {"COPIES": 3})) == three
    )
    assert entries() == 2
    assert synthesis.resources(Design(top, {"COPIES": 2}))["ffs"] == 2
    assert synthesis.resources(Design(design("new", TOP.replace(" * ", " & ")), {}))["dsps"] == 0
    assert entries() == 4


@pytest.mark.parametrize(
    ("statement", "message"),
    [("assign p = ;", "syntax error"), ("always_latch if (clk) p = a[15:0];", "no metric counts")],
)
def test_what_cannot_be_counted_is_an_error(design, statement, message):
    top = design("faulty", TOP.replace("assign p = a[15:0] * a[17:2];", statement))
    with pytest.raises(CellError, match=message):
        synthesis.resources(Design(top, {}))
