"""Running a cell's image on many secrets, and comparing what it does."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice

from latticebench.build.image import Image
from latticebench.catalog.recipe import Recipe
from latticebench.device.device import connect
from latticebench.device.meter import Reading
from latticebench.device.session import Inputs
from latticebench.errors import CellError
from latticebench.measure.cache import cached
from latticebench.measure.cell import without_figures
from latticebench.measure.leaks.findings import findings
from latticebench.measure.leaks.inputs import Outputs
from latticebench.measure.leaks.traces import Comparison, Trace
from latticebench.measure.runner import measure_once
from latticebench.measure.settings import Settings
from latticebench.results.schema import Finding, Leaks, Result

MOST_SECRETS = 16
FEWEST_SECRETS = 2
# Between those bounds, an operation meets as many secrets as fit into this many instructions.
INSTRUCTIONS = 100_000_000
# Tracing slows an emulator by up to this factor, and the limit for a hang grows with it.
SLOWDOWN = 5


def secrets_for(instructions: int) -> int:
    """How many secrets an operation of this length meets by default."""
    return max(FEWEST_SECRETS, min(MOST_SECRETS, INSTRUCTIONS // max(instructions, 1)))


def _trace(reading: Reading) -> Trace:
    chains = [tuple(reading.chain(node)) for node in range(len(reading.fields["nodes"]))]
    return Trace.from_report(chains, reading.fields)


def find_leaks(recipe: Recipe, image: Image, settings: Settings, secrets: int | None) -> Leaks:
    """Trace each operation with that many secrets, or with as many as suit its length."""
    met: dict[str, int] = {}
    found: list[Finding] = []

    def run(operation: str, inputs: Inputs) -> tuple[Outputs, Reading]:
        done = device.run(operation, inputs)
        assert done.reading
        return done.reply.outputs, done.reading

    def compare(operation: str, cases: Iterator[Inputs]) -> list[Outputs]:
        first, reading = run(operation, next(cases))
        met[operation] = secrets or secrets_for(reading.fields["instructions"])
        comparison, outputs = Comparison(_trace(reading)), [first]
        for inputs in islice(cases, met[operation] - 1):
            more, reading = run(operation, inputs)
            comparison.add(_trace(reading))
            outputs.append(more)
        found.extend(findings(recipe, image, operation, comparison.causes()))
        return outputs

    access = replace(settings.access, trace=True, seconds=settings.access.seconds * SLOWDOWN)
    with connect(recipe.target, image, access) as device:
        recipe.scheme.api.secrets.exercise(recipe.scheme, device, compare)
    return Leaks(secrets=met, findings=found)


def measure_with_leaks(
    recipe: Recipe, image: Image, settings: Settings, secrets: int | None = None
) -> Result:
    """A cell's result with the leak test's outcome, if its answers are right and it has a meter."""
    result = measure_once(recipe, image, settings)
    if result.status != "ok" or not recipe.target.core.meter or settings.access.port:
        return result

    @cache
    def test() -> Result:
        try:
            return result.model_copy(update={"leaks": find_leaks(recipe, image, settings, secrets)})
        except CellError as error:
            return without_figures(recipe, settings, error, image)

    tested = cached(("leaks", secrets), recipe, image, settings, test)
    if tested.leaks and tested.leaks.findings:
        # An edit can move their source lines and leave the image as it was.
        return cached(("leaks", secrets, image.fingerprint), recipe, image, settings, test)
    return tested
