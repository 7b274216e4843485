"""Pages as the files of a report, through the templates."""

from latticebench.papers import listing
from latticebench.presentation.templates import template
from latticebench.report.layout import for_print, lay_out
from latticebench.results.schema import Result
from latticebench.tables.model import Page


def files(
    pages: list[Page], results: list[Result], *, link_dashboard: bool = False
) -> dict[str, str | bytes]:
    """The Markdown, LaTeX and HTML of the pages, by relative path."""
    layouts = {table.name: lay_out(table) for page in pages for table in page.tables}
    printed = {table.name: for_print(table) for page in pages for table in page.tables}
    notes = [page.introduction for page in pages]
    notes += [note for layout in layouts.values() for _, some in layout.footnotes for note in some]
    keys = (key for note in notes for key in note.cites)
    cited = listing.bibliography().references(keys, results)
    whole = {"pages": pages, "layouts": layouts, "references": cited, "dashboard": link_dashboard}
    made: dict[str, str | bytes] = {
        "README.md": template("index.md.j2", **whole),
        "tables.html": template("tables.html.j2", **whole),
        "latex/report.tex": template("report.tex.j2", printed=printed, **whole),
        "latex/references.bib": "\n".join(f"{work.bibtex}\n" for work in cited),
    }
    for page in pages:
        made[f"{page.name}.md"] = template("page.md.j2", page=page, layouts=layouts)
        for table in page.tables:
            parts, long = printed[table.name]
            form = "longtable.tex.j2" if long else "table.tex.j2"
            made[f"latex/{table.name}.tex"] = template(form, parts=parts)
        for chart in page.charts:
            made[f"charts/{chart.name}.svg"] = chart.svg
            made[f"latex/{chart.name}.pdf"] = chart.pdf
    return made
