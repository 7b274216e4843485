"""Results as Markdown, LaTeX and HTML: the papers' tables, every cell, and the dashboard."""

from pathlib import Path

from latticebench.dashboard import site
from latticebench.presentation.model_error import model_error
from latticebench.papers.armed_frodo import tables as armed_frodo
from latticebench.report import cells
from latticebench.report import custom
from latticebench.report import folder
from latticebench.papers.howe2018 import tables as howe2018
from latticebench.papers.howe2019 import tables as howe2019
from latticebench.report import peers
from latticebench.report import price
from latticebench.report import render
from latticebench.papers.seo2020 import tables as seo2020
from latticebench.tables.measured import Measured
from latticebench.tables.model import Page
from latticebench.results.schema import Result


def pages(results: list[Result], wish: custom.Wish | None = None) -> list[Page]:
    """The pages that have something to show."""
    measured = Measured(results)
    subjects = (howe2018, armed_frodo, seo2020, howe2019, peers, price)
    every = [
        *([custom.page(measured, wish)] if wish else []),
        *(subject.page(measured) for subject in subjects),
        *cells.pages(measured),
    ]
    return [page for page in every if page.tables]


def report_files(
    results: list[Result], wish: custom.Wish | None = None, history: Path | None = None
) -> folder.Files:
    """Every file of the report, by relative path. The same results give the same bytes."""
    modelled = any(result.conditions.method == "modelled" for result in results)
    caveats = [model_error()] if modelled else []
    tables = render.files(pages(results, wish), results)
    return {**tables, **site.files(results, history, caveats)}


def write_report(
    results: list[Result], out: Path, wish: custom.Wish | None = None, history: Path | None = None
) -> Path:
    """Write the report into a folder, and return its index.html."""
    folder.write(out, report_files(results, wish, history))
    return out / "index.html"
