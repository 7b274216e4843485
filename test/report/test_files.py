import re

import matplotlib
import pytest
from markdown_it import MarkdownIt

from latticebench.errors import UsageError
from latticebench.presentation import escaping
from latticebench.report import folder, render
from latticebench.report.assembly import report_files, write_report
from report import samples
from report.reading import Html
from report.samples import ARM64, HOSTILE, M4, failure, result

FIGURES = {"keygen cycles": 2**53 + 1}


def hostile_files():
    named = result(HOSTILE, HOSTILE, HOSTILE, FIGURES, notes=[HOSTILE])
    return report_files([named, failure(HOSTILE, "b", "c", message=f"{HOSTILE}\nmore")])


def from_markdown(text):
    return Html(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text))


def test_users_text_stays_text_in_markdown_and_html():
    files = hostile_files()
    (page,) = (files[name] for name in files if name.startswith("cells-"))
    for parsed in (from_markdown(page), Html(files["tables.html"])):
        assert parsed.cells[:3] == [HOSTILE, HOSTILE, "9,007,199,254,740,993"]
        assert not parsed.tags & {"img", "em", "code"}
    assert "img" not in from_markdown(files["README.md"]).tags
    assert all(re.fullmatch(r"(\w+/)?[\w-]+\.\w+", name, re.ASCII) for name in files)


def test_markdown_makes_no_link_mention_or_new_row():
    escaped = escaping.markdown("@me https://a.b www.a.b :smile:\n| mul_as _x_")
    assert not re.search(r"@me|://|www\.a|:smile|\n", escaped)
    assert escaped.endswith(r"\| mul_as \_x\_")


@pytest.mark.parametrize("dashboard", [{}, {"index.html": ""}], ids=["tables alone", "whole"])
def test_links_lead_to_files_of_the_report(everything, dashboard):
    files = render.files(everything, [], link_dashboard=bool(dashboard)) | dashboard
    pages = "".join(text for name, text in files.items() if name.endswith((".md", ".html")))
    links = re.findall(r'(?:\]\(|href="|src=")([\w./-]+)[#")]', pages)
    assert len(links) > 50
    assert set(dashboard) <= set(links) <= set(files)


def test_the_same_results_give_the_same_bytes(monkeypatch):
    results = [samples.invented(ARM64, "eFrodoKEM-640-AES", name) for name in ("ref", "neon-armed")]
    first = report_files(results)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    with matplotlib.rc_context({"font.size": 30, "axes.facecolor": "red"}):
        assert report_files(results[::-1]) == first
    assert "latex/armed-frodo-figure-2.pdf" in first


def test_a_new_report_removes_the_old_tables_and_nothing_else(tmp_path):
    write_report([result(ARM64, figures=FIGURES)], tmp_path)
    (tmp_path / "latex" / "mine.tex").write_text("mine")
    assert write_report([result(M4, figures=FIGURES)], tmp_path) == tmp_path / "index.html"
    assert not list(tmp_path.rglob("*arm64*"))
    assert (tmp_path / "latex" / "mine.tex").read_text() == "mine"


def test_someone_elses_readme_is_not_overwritten(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(UsageError, match=r"README\.md is not from an earlier report"):
        write_report([result()], tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_listing_cannot_remove_files_outside_the_folder(tmp_path):
    (outside := tmp_path / "outside").write_text("mine")
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / folder.LISTING).write_text(f"../outside\n{outside}\n")
    folder.write(tmp_path / "out", {"a": "b"})
    assert outside.exists()
