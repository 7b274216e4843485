"""From a cell's checked runs to its figures."""

import statistics
from collections.abc import Mapping, Sequence

from latticebench.build.image import Image
from latticebench.catalog.recipe import Recipe
from latticebench.device.case import PAINTS
from latticebench.device.device import Run
from latticebench.device.session import Flag
from latticebench.errors import CellError
from latticebench.measure.timing import timed_samples
from latticebench.measure.trial import Trial
from latticebench.results.schema import Figure, Method

# An operation X_overhead is X's wrapper around nothing. Its time is taken off X's.
OVERHEAD = "_overhead"


def _median_run(runs: list[Run]) -> Run:
    median = statistics.median_low(run.count for run in runs)
    return next(run for run in runs if run.count == median)


def _times(trial: Trial, recipe: Recipe, operation: str) -> Mapping[str, Sequence[float]]:
    samples, timed = trial.samples[operation], recipe.target.timed
    overhead = None
    if trial.offers(operation + OVERHEAD):
        buffers = trial.device.operations[operation + OVERHEAD]
        zeros = {buffer.name: bytes(buffer.size) for buffer in buffers}
        overhead = trial.device.run(operation + OVERHEAD, zeros, benchmark=timed)
    if timed:
        return timed_samples(operation, samples[0], overhead)
    if any(run.count == 0 for run in samples):
        raise CellError("no count", "the device's cycle counter does not run", operation=operation)
    less = overhead.count if overhead else 0
    return {recipe.target.core.metric: [max(0, run.count - less) for run in samples]}


def _operation_samples(trial: Trial, recipe: Recipe, operation: str) -> dict[str, Sequence[float]]:
    runs, samples = trial.runs[operation], trial.samples[operation]
    if len(runs) < len(PAINTS) or not samples:
        raise CellError("unverified", "too few cases check it", operation=operation)
    buffers = trial.device.operations[operation]
    metrics: dict[str, Sequence[float]] = {
        **_times(trial, recipe, operation),
        "stack_bytes": [max(run.reply.stack_bytes for run in runs)],
    }
    if operation in recipe.entries:
        metrics["buffer_bytes"] = [sum(b.size for b in buffers if not b.flags & Flag.STREAM)]
    if not recipe.external:  # which streams only its coins
        metrics |= {m: [run.reply.figures[m] for run in samples] for m in samples[0].reply.figures}
    if scratch := [b.size for b in buffers if b.name == "scratch" and b.flags & Flag.STREAM]:
        metrics["scratch_bytes"] = scratch
    return metrics


def figures(trial: Trial, recipe: Recipe, image: Image, method: Method) -> list[Figure]:
    """Every operation's metrics, then the image's sizes."""
    found = [
        Figure(
            operation=operation,
            metric=metric,
            method=method,
            samples=list(samples),
            note=recipe.notes.get(operation) if metric == recipe.target.core.metric else None,
        )
        for operation in trial.device.operations
        if not operation.endswith(OVERHEAD)
        for metric, samples in _operation_samples(trial, recipe, operation).items()
    ]
    sizes = {
        "flash_bytes": image.sizes[-1].flash_bytes,
        "static_ram_bytes": image.sizes[-1].static_ram_bytes,
        "scheme_flash_bytes": image.scheme_flash_bytes,
    }
    return found + [
        Figure(operation="all", metric=metric, method=method, samples=[size])
        for metric, size in sizes.items()
    ]


def profiles(trial: Trial) -> dict[str, dict[str, int]]:
    """For each operation, the profile of its median run."""
    readings = {name: _median_run(runs).reading for name, runs in trial.samples.items() if runs}
    return {name: reading.profile() for name, reading in sorted(readings.items()) if reading}
