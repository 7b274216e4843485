import pytest

from latticebench.errors import UsageError
from latticebench.names import Selection
from latticebench.presentation import formatting
from latticebench.report.assembly import report_files
from latticebench.report.custom import TableOptions
from latticebench.report.layout import for_print
from latticebench.results.schema import Conditions, Provenance
from report.reading import footnotes, table, texts
from report.samples import ARM64, CONDITIONS, M4, failure, invented, result

X, DASH = formatting.TIMES, formatting.DASH
SCHEME = "FrodoKEM-640-AES"


def cell(name, cycles, scheme=SCHEME, **more):
    return result(M4, scheme, name, {"encaps cycles": cycles, "encaps stack_bytes": 900}, **more)


def own(results, **options):
    return table(results, "custom", TableOptions(options.pop("selection", Selection()), **options))


def bold(found):
    return [e.text for block in found.blocks for row in block for e in row if e.bold]


def test_units_best_and_ratios():
    results = [cell("ref", 120_000_000), cell("mine", 30_456_789), failure(M4, SCHEME, "worse")]
    found = own(results, metrics=["CYCLES"], baseline="ref")
    assert found.columns[1].group == "cycles (millions)"
    assert texts(found) == [
        ["ref", "120.0", f"1.00{X}"],
        ["mine", "30.46", f"0.254{X}"],
        ["worse", "failed", DASH],
    ]
    assert bold(found) == ["30.46"]
    assert "Unlike" not in footnotes(found) and f"Scheme: {SCHEME}." in footnotes(found)


def test_a_baseline_in_each_scheme():
    results = [cell("ref", 8), cell("a", 4), cell("ref", 90, "Z"), cell("a", 9, "Z")]
    found = own(results, metrics=["cycles"], baseline="ref")
    assert [row[3] for row in texts(found)] == [
        f"{r}{X}" for r in ("1.00", "0.500", "1.00", "0.100")
    ]
    assert bold(found) == ["4", "9"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"clock_hz": 168_000_000}, "different clocks"),
        ({"wait_states": 5}, "different wait states"),
        ({"flags": "-Os"}, "compilers or flags"),
        ({"compiler": None}, "one compiler is not stated"),
        ({"method": "board"}, "board against modelled"),
    ],
)
def test_unlike_conditions_are_noted(change, words):
    other = cell("other", 5, conditions=CONDITIONS[M4].model_copy(update=change))
    assert words in footnotes(own([cell("ref", 10), other], baseline="ref"))


def test_an_imported_row_takes_part_with_its_source():
    prior = cell(
        "m4",
        20,
        "frodokem640aes",
        conditions=Conditions(method="published"),
        provenance=Provenance(source="Their paper, 100% {real"),
    )
    options = TableOptions(Selection(), baseline="m4")
    found = table([cell("mine", 10), prior], "custom", options)
    assert texts(found)[0][2:4] == ["10", f"0.500{X}"]
    assert "modelled against published; salted against unsalted" in footnotes(found)
    assert r"Their paper, 100\% (real" in report_files([prior], options)["latex/references.bib"]


def test_a_rivals_row_decides_the_columns_and_its_one_stack_meets_our_deepest():
    ours = result(
        M4, SCHEME, "mine", {"keygen cycles": 1, "encaps cycles": 10, "all flash_bytes": 7}
    )
    ours = ours.model_copy(update={"figures": [*ours.figures, cell("", 0).figures[1]]})
    rival = result(M4, SCHEME, "rival", {"encaps cycles": 20, "all stack_bytes": 1800})
    found = own([ours, rival], baseline="rival")
    assert [column.head for column in found.columns[1:]] == ["encaps", "ratio", "deepest", "ratio"]
    assert texts(found)[0] == ["mine", "10", f"0.500{X}", "900", f"0.500{X}"]


def test_columns_by_other_words():
    results = [invented(M4, SCHEME, "ref"), invented(M4, "RLWE-256", "ref")]
    found = own(results, operations=["DEC, Key generation"], metrics=["stack"])
    assert [(column.head, column.group[:5]) for column in found.columns[2:]] == [
        (name, "stack") for name in ("decaps", "decrypt", "keygen")
    ]


def test_a_ratio_stays_beside_its_figure_and_only_a_wide_table_spans_two_columns():
    results = [invented(M4, SCHEME, name) for name in ("ref", "mine")]
    parts = for_print(own(results, operations=["*"], metrics=["*"], baseline="ref")).parts
    assert len(parts) > 1
    assert [part.heads[1].entry.text for part in parts].count("ratio") == 0
    for operations, start in ((["keygen"], "{table}"), (["*"], "{table*}")):
        options = TableOptions(Selection(), operations, ["cycles"], "ref", label="tab:mine")
        text = report_files(results, options)["latex/custom.tex"]
        assert f"\\begin{start}" in text and "\\label{tab:mine}" in text


def test_cycles_and_instructions_share_no_ratio():
    counted = result(ARM64, SCHEME, "neon", {"encaps instructions": 5})
    found = own([cell("ref", 10), counted], metrics=["cycles", "instructions"], baseline="ref")
    assert texts(found) == [[M4, "ref", "10", DASH], [ARM64, "neon", DASH, "5"]]


def test_a_zero_baseline_gives_no_ratio():
    assert texts(own([cell("ref", 0), cell("a", 1)], baseline="ref"))[1] == [
        "a",
        "1",
        "900",
        f"1.00{X}",
    ]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"metrics": ["cyles"]}, "no metric matches 'cyles'; did you mean cycles"),
        ({"operations": ["encpas"]}, "did you mean encaps"),
        ({"label": "a}b"}, "only letters"),
        ({"baseline": "reff"}, "did you mean ref"),
        ({"baseline": "*"}, "matches 2 rows"),
        ({"selection": Selection(implementations=["x"])}, "no implementation matches"),
    ],
)
def test_wrong_options_are_named(options, words):
    with pytest.raises(UsageError, match=words):
        own([cell("ref", 1), cell("a", 1)], **options)


@pytest.mark.parametrize(
    ("metric", "values", "shown"),
    [
        ("ns", [1_500_000, 9e9], "1.500 ms"),
        ("ns", [0, 0.5], "0 ns"),
        ("flash_bytes", [20_480], "20.00 KiB"),
        ("stack_bytes", [90_000, 900], "90,000 bytes"),
        ("cycles", [9_999_999, 2**40], "10.00 millions"),
    ],
)
def test_units_suit_the_least_figure(metric, values, shown):
    unit = formatting.unit_for(metric, values)
    assert f"{unit.show(values[0])} {unit.name}" == shown
