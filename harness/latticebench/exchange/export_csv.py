"""`export --format csv`: one row for each figure."""

from latticebench.presentation import escaping
from latticebench.presentation.figures import in_order
from latticebench.presentation.tidy import tidy
from latticebench.results.schema import Result


def render(results: list[Result]) -> str:
    """The tidy table as CSV. Cells without figures have no row."""
    rows = tidy(in_order(results))
    return rows.map(_field).to_csv(index=False, lineterminator="\n")


def _field(value: object) -> str:
    """Numbers are written here, since pandas would pass a mixed column through floats."""
    if isinstance(value, str):
        return escaping.spreadsheet(value)
    return "" if value is None else repr(value)
