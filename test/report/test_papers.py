"""A paper is one folder, and nothing else has to know of it."""

import shutil
import sys

import pytest

from latticebench import papers
from latticebench.errors import UsageError
from latticebench.paths import PROJECT
from latticebench.presentation.formatting import TIMES
from latticebench.report.assembly import report_files
from report.samples import M4, result

RESULTS = [result(M4, "FrodoKEM-r1-640-AES", "m4-howe", {"encaps cycles": 3_827_160})]


@pytest.fixture
def new_paper(tmp_path, monkeypatch):
    """The folder of an invented paper, as if it lay among ours."""
    monkeypatch.setattr(papers, "__path__", [*papers.__path__, str(tmp_path)])
    yield shutil.copytree(PROJECT / "test/fixtures/papers/zoe2031", tmp_path / "zoe2031")
    for name in [name for name in sys.modules if "zoe2031" in name]:
        del sys.modules[name]


def test_its_table_figure_and_citation_appear(new_paper):
    files = report_files(RESULTS)
    page, latex = files["zoe-2031.md"], files["latex/zoe-2031-table-1.tex"]
    for text in ("Cycles of encapsulation", "7,654,320", "3,827,160", "0.500"):
        assert text in page and text in latex
    assert f"0.500{TIMES}" in page and r"\[zoe2031\]" in page
    assert r"\cite{zoe2031}" in latex
    assert r"\input{zoe-2031-table-1}" in files["latex/report.tex"]
    assert "Ada Zoe. An Invented Paper. 2031" in files["README.md"]
    assert (new_paper / "references.bib").read_text() in files["latex/references.bib"]


def test_it_stands_where_it_says_and_not_by_its_name(new_paper):
    index = report_files(RESULTS)["README.md"]
    assert index.index("(zoe-2031.md)") < index.index("(howe-2018.md)")


def test_one_key_cannot_name_two_works(new_paper):
    (new_paper / "references.bib").write_text("@misc{howe2018,\n  title = {Another},\n}\n")
    with pytest.raises(UsageError, match="different entry 'howe2018'"):
        report_files(RESULTS)
