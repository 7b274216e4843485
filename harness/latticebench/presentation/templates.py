"""The Jinja2 templates of reports/templates/."""

from functools import cache

import jinja2

from latticebench import paths
from latticebench.presentation import escaping


def template(name: str, **values: object) -> str:
    """One template, filled in. HTML is escaped by itself; Markdown and LaTeX by their filters."""
    return _environment(name.endswith(".tex.j2")).get_template(name).render(values)


@cache
def _environment(latex: bool) -> jinja2.Environment:
    """LaTeX templates use <% %> and << >>, since braces are LaTeX's own."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(paths.TEMPLATES),
        autoescape=jinja2.select_autoescape(["html.j2"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(markdown=escaping.markdown, latex=escaping.latex)
    return environment.overlay("<%", "%>", "<<", ">>", "<#", "#>") if latex else environment
