"""Names for services that track a figure by its name alone."""

from latticebench.presentation.escaping import one_line
from latticebench.results.schema import Figure, Result


def series_name(result: Result, figure: Figure, *more: str) -> str:
    """TARGET/SCHEME/IMPLEMENTATION/OPERATION (METHOD). With the method in the name, a model's
    figures and a board's never share a series."""
    parts = (*result.cell, figure.operation, *more)
    path = "/".join(one_line(part).replace("%", "%25").replace("/", "%2F") for part in parts)
    return f"{path} ({figure.method})"
