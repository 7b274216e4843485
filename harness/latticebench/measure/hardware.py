"""What an FPGA cell must pass besides its known answers, and its figures."""

from latticebench.build.design import designs
from latticebench.catalog.recipe import Recipe
from latticebench.device.device import Device
from latticebench.errors import CellError
from latticebench.measure.synthesis import resources
from latticebench.measure.trial import Trial
from latticebench.results.schema import Figure

TRANSFER = "transfer_cycles"


def disturb(device: Device, stalls: int, reset_at: int) -> None:
    """From now on, stall each port on `stalls` of 256 clocks and, unless `reset_at` is 0, reset the
    core that many clocks into another operation before each real one."""
    device.run("disturb", {"stalls": bytes([stalls]), "reset": reset_at.to_bytes(4, "little")})


def cycle_figures(trial: Trial, recipe: Recipe) -> list[Figure]:
    """Every run, whatever its key, and accepted or rejected, must have taken the same clocks."""
    found = []
    for operation in recipe.operations:
        counts = {(run.count, run.reply.figures[TRANSFER]) for run in trial.runs[operation]}
        if len(counts) > 1:
            message = f"it took different (computing, transfer) cycles: {sorted(counts)}"
            raise CellError("variable time", message, operation=operation)
        ((computing, transfer),) = counts
        found += [
            Figure(operation=operation, metric=metric, method="simulated", samples=[n], note=note)
            for metric, n, note in (
                ("cycles", computing, recipe.notes.get(operation)),
                (TRANSFER, transfer, None),
            )
        ]
    trial.passed("equal cycles for all inputs")
    return found


def hardware_figures(trial: Trial, recipe: Recipe) -> list[Figure]:
    """The cycles of a cell that gave the right answers."""
    found = cycle_figures(trial, recipe)
    trial.checks.remove("misaligned buffers")  # a stream has no alignment
    if trial.thorough:
        disturb(trial.device, stalls=100, reset_at=int(found[0].value) // 2)
        recipe.scheme.checks.verify(Trial(trial.device), recipe.scheme)
        trial.passed("stalls, and a reset in mid-operation")
    return found


def resource_figures(recipe: Recipe) -> list[Figure]:
    """The estimates for each of a cell's cores."""
    return [
        Figure(operation=operation, metric=metric, method="estimated", samples=[value])
        for operation, design in designs(recipe).items()
        for metric, value in resources(design).items()
    ]
