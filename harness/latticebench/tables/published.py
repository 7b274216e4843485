"""Other people's figures: a paper's own, or those of results/published/."""

import csv
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Self

from latticebench import paths
from latticebench.catalog.apis import apis
from latticebench.presentation.model_error import model_error
from latticebench.results.schema import Conditions
from latticebench.tables.annotated import AnnotatedFigure, FigureOrGap
from latticebench.tables.model import NO_FIGURE, Note

FOLDER = paths.BASELINE / "published"
KEM_OPERATIONS = tuple(apis()["kem"].operations)

_HOW = {
    "board": "measured on a board by its authors",
    "modelled": "modelled for this project with a prototype of its meter, not by its authors",
    "counted": "counted for this project with a prototype of its meter, not by its authors",
}


class Cited:
    """Some rows of a paper's figures.csv, or of peers.csv."""

    def __init__(self, rows: Iterable[dict[str, Any]]) -> None:
        self.rows = list(rows)

    def __bool__(self) -> bool:
        return bool(self.rows)

    def only(self, **columns: str) -> Self:
        """The rows that have these values."""
        return type(self)(row for row in self.rows if columns.items() <= row.items())

    def split(self, *columns: str) -> list[Self]:
        """Groups that agree in these columns, in the file's order."""
        keys = dict.fromkeys(tuple(row[column] for column in columns) for row in self.rows)
        return [self.only(**dict(zip(columns, key, strict=True))) for key in keys]

    def text(self, column: str) -> str:
        """What the first row has in a column."""
        return str(self.rows[0][column])

    def get(self, **columns: str) -> FigureOrGap:
        """The one figure that has these values, if there is one."""
        found = self.only(**columns)
        if not found:
            return NO_FIGURE
        (row,) = found.rows
        clock = f"{row['clock_mhz']} MHz" if row["clock_mhz"] else ""
        setting = "; ".join(filter(None, [row["platform"], clock, row["compiler"]]))
        text = f"Published, in its source's {row['where']}: {setting}."
        if row["method"] != "published":
            text = f"{row['implementation']}, {row['where']}, {_HOW[row['method']]}: {setting}."
        notes = [Note(text, tuple(filter(None, [row["source"], row["original"]])))]
        if row["note"]:
            notes.append(Note(row["note"]))
        if row["method"] == "modelled":
            notes.append(Note(model_error(row["target"])))
        conditions = Conditions(
            method=row["method"],
            compiler=row["compiler"] or None,
            clock_hz=int(row["clock_mhz"]) * 10**6 if clock else None,
        )
        value = float(row["value"]) if "." in row["value"] else int(row["value"])
        return AnnotatedFigure(
            value, row["metric"], row["target"], row["scheme"], conditions, (*notes,)
        )


@cache
def read_figures(path: Path) -> Cited:
    """Every row of a file of published figures."""
    with path.open(encoding="utf-8", newline="") as file:
        return Cited(csv.DictReader(file))


def peers(target: str) -> Cited:
    """Other implementations on one of our targets."""
    return read_figures(FOLDER / "peers.csv").only(target=target)
