import csv
import io

import pytest

from latticebench.exchange.export_csv import render
from latticebench.terminal.summary import print_summary
from report.samples import HOSTILE, M4, failure, invented, result


def rows(results):
    return list(csv.DictReader(io.StringIO(render(results))))


def test_csv_keeps_large_integers_exact_beside_fractions():
    figures = {"keygen cycles": 2**53 + 1, "encaps cycles": [2**32 + 5, 2**32, 2**64], "a ns": 1.5}
    found = rows([result(figures=figures)])
    assert ",".join(found[0]).startswith(
        "target,scheme,implementation,operation,metric,value,method"
    )
    assert [(row["value"], row["min"], row["max"]) for row in found] == [
        ("9007199254740993",) * 3,
        ("4294967301", "4294967296", "18446744073709551616"),
        ("1.5",) * 3,
    ]
    assert (found[0]["method"], found[0]["wait_states"], found[0]["ram"]) == ("modelled", "0", "")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "\t=1", '\r=1,"x"'])
def test_csv_has_no_formula(name):
    (row,) = rows([result(implementation=name, figures={"keygen cycles": 1})])
    assert row["implementation"] == "'" + name.strip()


def test_csv_has_no_row_for_a_failed_cell():
    assert rows([failure()]) == []


@pytest.mark.parametrize("columns", [30, 80])
def test_summary_cuts_nothing_short(capsys, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    cell = invented(M4, "FrodoKEM-r1-976-cSHAKE", "m4-howe")
    print_summary([cell, failure(M4, "RLWE-256", "ref")])
    printed = capsys.readouterr().out
    for figure in cell.figures:
        assert figure.metric == "buffer_bytes" or f"{figure.value:,}" in printed
    assert "RLWE-256 ref: failed: wrong answer: wrong shared secret" in printed
    assert "modelled" in printed
    assert max(len(line) for line in printed.splitlines() if cell.scheme in line) <= 80


def test_summary_prints_names_as_text(capsys):
    print_summary([result(M4, f"[red]{HOSTILE}", "\x1b[2J:smile:", {"keygen cycles": 1})])
    printed = capsys.readouterr().out
    assert f"[red]{HOSTILE}" in printed
    assert "\\x1b[2J:smile:" in printed


def test_summary_prints_remarks(capsys):
    print_summary([result(M4, "toy", "mine", {"keygen cycles": 1}, remarks=["It is odd."])])
    assert "toy mine: It is odd." in capsys.readouterr().out
