"""The CSV that the benchmarks of the harness print."""

import csv
import os
import sys

from latticebench.measure.timing import machine

_writer = csv.writer(sys.stdout, lineterminator="\n")


def header() -> None:
    """Once, before the rows."""
    _writer.writerow(["what", "value", "unit", "method", "machine"])


def row(what: str, value: float, unit: str) -> None:
    """Printed at once, since some rows take long."""
    computer = f"{machine()}, {len(os.sched_getaffinity(0))} cores"
    _writer.writerow([what, f"{value:.{2 if value < 10 else 0}f}", unit, "timed", computer])
    sys.stdout.flush()
