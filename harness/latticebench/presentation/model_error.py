"""How far the Cortex-M4 model is from board figures; docs/meters.md has the reasoning."""

import csv
from functools import cache

from latticebench import paths

# The model's rules were fitted to this many of pqm4's figures; which ones is not recorded.
FITTED_FIGURES = 39
MANY_RANDOM_BYTES = 1000

_Row = dict[str, str]


@cache
def model_error() -> str:
    """In words, from results/model-error.csv."""
    with (paths.BASELINE / "model-error.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["held_out"] != "no"]
    waiting = [row for row in rows if int(row["random_bytes"]) >= MANY_RANDOM_BYTES]
    alike = [row for row in rows if row not in waiting]
    held_out = len(alike) - min(FITTED_FIGURES, sum(row["held_out"] == "unknown" for row in alike))
    text = (
        f"Against {len(alike)} published board figures (at least {held_out} of them not used to fit"
        f" it), the Cortex-M4 cycle model's error is {_error_range(alike)}."
    )
    if waiting:
        text += (
            f" Against {len(waiting)} more, which include the board's wait for kilobytes of"
            f" random bytes, it is {_error_range(waiting)}."
        )
    return text


def _error_range(rows: list[_Row]) -> str:
    errors = [int(row["modelled"]) / int(row["published"]) - 1 for row in rows]
    return f"{min(errors):+.1%} to {max(errors):+.1%}".replace("-", "\N{MINUS SIGN}")
