"""Tables 3 to 7 of the TCHES 2018 paper."""

from collections.abc import Sequence
from pathlib import Path

from latticebench.names import Cell
from latticebench.papers import hardware
from latticebench.tables import beside
from latticebench.tables.annotated import ratio, show, total
from latticebench.tables.measured import Measured
from latticebench.tables.model import NO_FIGURE, Column, Note, Page, Table, labels, row
from latticebench.tables.published import KEM_OPERATIONS, Cited, read_figures

POSITION = 10
FIGURES = read_figures(Path(__file__).with_name("figures.csv"))

_SOURCE = "howe2018"
_M4 = "stm32f407"
_SETS = {f"FrodoKEM-r1-{n}-{a}": (a, n) for a in ("AES", "cSHAKE") for n in (640, 976)}
_IN_HARDWARE = [scheme for scheme in _SETS if scheme.endswith("cSHAKE")]
_OPERATIONS = {
    "mul_sb": "S'B + E''",
    "sample": "SampleMatrix",
    "mul_as": "AS + E",
    "mul_sa": "S'A + E'",
    "keygen": "Keypair",
    "encaps": "Encaps",
    "decaps": "Decaps",
}


def page(measured: Measured) -> Page:
    """The tables for which we have a cell."""
    tables = []
    if measured.has(hardware.TARGET, _IN_HARDWARE, "fpga-x1"):
        title = "FPGA clock cycles"
        tables += [_resources(measured), _by_set(measured, 4, title, hardware.TARGET, ["fpga-x1"])]
    if software := [i for i in ("m4-howe", "m4-fast") if measured.has(_M4, _SETS, i)]:
        tables += [
            _by_set(measured, 5, "Cortex-M4 cycles", _M4, software),
            _by_set(measured, 6, "Cortex-M4 stack in bytes", _M4, software),
            _comparison(measured, software),
        ]
    introduction = Note(
        "Round-1 FrodoKEM on an Artix-7 and a Cortex-M4. fpga-x1 and m4-howe follow the paper's"
        " designs; m4-fast is our own.",
        (_SOURCE,),
    )
    return Page("howe-2018", "Howe et al., TCHES 2018", introduction, tables)


def _name(number: int, title: str) -> tuple[str, str]:
    return f"howe-2018-table-{number}", f"{title} (Howe et al. 2018, Table {number})"


def _resources(measured: Measured) -> Table:
    blocks, others = [], []
    for design in FIGURES.only(where="Table 3").split("scheme", "operation"):
        scheme = design.text("scheme")
        operation = design.text("operation").replace("encrypt", "")
        names = [f"{scheme} {operation}".strip(), design.text("implementation")]
        published = beside.theirs(names, hardware.cited(design))
        if scheme in _SETS:
            cell = Cell(hardware.TARGET, scheme, "fpga-x1")
            blocks.append([published, *hardware.our_rows(measured, cell, design)])
        else:
            others.append(published)
    columns = [*labels("Operation", "Design"), *hardware.COLUMNS]
    notes = [beside.RATIOS, Note("The paper and we count block RAMs of 18 Kb.")]
    return Table(*_name(3, "FPGA resources"), columns, [*blocks, others], notes)


def _by_set(
    measured: Measured, number: int, title: str, target: str, implementations: Sequence[str]
) -> Table:
    """An operation in each block, and the paper's four sets across."""
    built = _IN_HARDWARE if target == hardware.TARGET else list(_SETS)
    blocks = []
    for cited in FIGURES.only(where=f"Table {number}").split("operation"):
        operation, metric = cited.text("operation"), cited.text("metric")
        published = [cited.get(scheme=scheme) for scheme in _SETS]
        block = [beside.theirs([_OPERATIONS[operation], "published"], published)]
        for name in implementations:
            found = [
                measured.get(Cell(target, s, name), operation, metric) if s in built else NO_FIGURE
                for s in _SETS
            ]
            block += beside.ours(["", name], found, published)
        blocks.append(block)
    sets = [Column(f"n = {n}", f"FrodoKEM-r1-{prng}") for prng, n in _SETS.values()]
    columns = [*labels("Operation", "Implementation"), *sets]
    return Table(*_name(number, title), columns, blocks, [beside.RATIOS])


def _comparison(measured: Measured, implementations: Sequence[str]) -> Table:
    def names(cited: Cited, implementation: str) -> list[str]:
        return [cited.text("scheme"), implementation, cited.text("platform"), cited.text("label")]

    blocks = []
    for cited in FIGURES.only(where="Table 7").split("scheme"):
        scheme, published = cited.text("scheme"), cited.get(operation="total")
        block = [row(*names(cited, cited.text("implementation")), show(published), "")]
        for name in implementations if scheme in _SETS else []:
            cell = Cell(_M4, scheme, name)
            found = total([measured.get(cell, o, "cycles") for o in KEM_OPERATIONS])
            block.append(row(*names(cited, name), show(found), ratio(found, published)))
        blocks.append(block)
    columns = [
        *labels("Scheme", "Implementation", "Platform", "Security"),
        *map(Column, ["Cycles", "Ratio"]),
    ]
    title = "Key generation, encapsulation and decapsulation together"
    return Table(*_name(7, title), columns, blocks, [beside.RATIOS])
