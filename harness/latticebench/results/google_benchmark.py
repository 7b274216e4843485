"""Reads the JSON that Google Benchmark writes."""

import json
import math
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from latticebench.errors import UsageError
from latticebench.results.schema import Figure
from latticebench.validation import first_fault

NANOSECONDS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}


class Context(BaseModel):
    """What the library says of the computer."""

    host_name: str | None = None
    cpu_scaling_enabled: bool = False


class _Row(BaseModel):
    model_config = ConfigDict(strict=True)

    name: str
    run_name: str | None = None
    run_type: Literal["iteration", "aggregate"] = "iteration"
    aggregate_name: str | None = None
    real_time: float | None = None
    time_unit: Literal["ns", "us", "ms", "s"] = "ns"
    cycles: float | None = None
    label: str = ""
    error_occurred: bool = False
    error_message: str = "no reason given"
    skipped: bool = False
    skip_message: str = "no reason given"


class _File(BaseModel):
    context: Context = Context()
    benchmarks: list[_Row]


@dataclass(frozen=True)
class Timing:
    """One benchmark's repetitions, per iteration. `cycles` is the user counter of that name."""

    ns: list[float]
    cycles: list[float]
    labels: frozenset[str] = frozenset()

    def figures(self, operation: str) -> list[Figure]:
        """Cycles appear only if they were counted: they are never worked out from the time."""
        return [
            Figure(operation=operation, metric=metric, method="timed", samples=list(samples))
            for metric, samples in (("ns", self.ns), ("cycles", self.cycles))
            if samples
        ]


@dataclass(frozen=True)
class Report:
    """Benchmarks by name: those that were measured, and for the others the reason why not."""

    context: Context
    timings: dict[str, Timing] = field(default_factory=dict)
    unmeasured: dict[str, str] = field(default_factory=dict)


def read(content: str | bytes, source: str) -> Report:
    """Parse a report. `source` names it in errors."""
    try:
        # The standard library's parser takes the bare NaN and Infinity that the library writes.
        file = _File.model_validate(json.loads(content))
    except ValidationError as error:
        fault = first_fault(error)
        raise UsageError(f"{source} is not Google Benchmark's JSON: {fault}") from error
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{source} is not JSON ({error})") from error

    groups: dict[str, list[_Row]] = {}
    for row in file.benchmarks:
        groups.setdefault(row.run_name or row.name, []).append(row)
    report = Report(file.context)
    for name, rows in groups.items():
        outcome = _timing(rows)
        if isinstance(outcome, Timing):
            report.timings[name] = outcome
        else:
            report.unmeasured[name] = outcome
    return report


def _timing(rows: list[_Row]) -> Timing | str:
    """One bad repetition spoils them all, since the rest would be a biased sample."""
    for row in rows:
        if row.error_occurred:
            return f"it failed: {row.error_message}"
        if row.skipped:
            return f"it was skipped: {row.skip_message}"
    # A report may hold only aggregates. Its median is then the one sample.
    samples = [row for row in rows if row.run_type == "iteration"]
    samples = samples or [row for row in rows if row.aggregate_name == "median"]
    if not samples:
        return "it has neither repetitions nor a median"
    ns = _measurements([r.real_time and r.real_time * NANOSECONDS[r.time_unit] for r in samples])
    if not ns:
        return "a time is missing, negative or not finite"
    labels = frozenset(row.label for row in samples if row.label)
    return Timing(ns, _measurements([row.cycles for row in samples]), labels)


def _measurements(values: list[float | None]) -> list[float]:
    """All the values if each is a measurement, or else none."""
    good = [round(v, 3) for v in values if v is not None and math.isfinite(v) and v >= 0]
    return good if len(good) == len(values) else []
