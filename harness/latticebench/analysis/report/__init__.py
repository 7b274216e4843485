"""Results as Markdown, LaTeX and HTML."""

from html import escape
from pathlib import Path

from latticebench.analysis.figures import in_order, tidy
from latticebench.files import write_atomically
from latticebench.results.schema import Result


def write_report(results: list[Result], out: Path) -> Path:
    """Write the report into a folder, and return its index.html."""
    table = tidy(in_order(results)).to_html(index=False)
    index = out / "index.html"
    write_atomically(index, f"<!doctype html><title>{escape('latticebench')}</title>{table}")
    return index
