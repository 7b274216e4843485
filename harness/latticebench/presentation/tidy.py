"""Results as one tidy table."""

from collections.abc import Iterable

import pandas as pd

from latticebench.names import Cell
from latticebench.results.schema import Conditions, Provenance, Result

_CONDITIONS = [name for name in Conditions.model_fields if name != "method"]
COLUMNS = [
    *Cell._fields,
    *("operation", "metric", "value", "method", "min", "max", "samples", "note"),
    *_CONDITIONS,
    *Provenance.model_fields,
]


def tidy(results: Iterable[Result]) -> pd.DataFrame:
    """One row for each figure, with its range, method, conditions and provenance.

    Columns hold Python objects, so an integer of any size stays exact; what is unknown is None.
    A cell without figures has no row.
    """
    rows = [
        (
            *result.cell,
            *(figure.operation, figure.metric, figure.value, figure.method),
            *(min(figure.samples), max(figure.samples), len(figure.samples), figure.note),
            *(getattr(result.conditions, name) for name in _CONDITIONS),
            *(value for _, value in result.provenance),
        )
        for result in results
        for figure in result.figures
    ]
    return pd.DataFrame(rows, columns=COLUMNS, dtype=object)
