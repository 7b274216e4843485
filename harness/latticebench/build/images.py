"""Bringing images up to date, by handing their steps to PlatformIO."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence

from filelock import FileLock

from latticebench.build.image import Image
from latticebench.build.options import BuildOptions
from latticebench.build.plan import Plan
from latticebench.build.steps import Step
from latticebench.build.testbench import planner_for
from latticebench.catalog.recipe import Recipe
from latticebench.errors import CellError, UsageError
from latticebench.paths import PROJECT, WORK
from latticebench.processes import child

# Names a file of steps, which the builder then runs in place of platformio.ini's cell.
STEPS_VARIABLE = "LATTICEBENCH_STEPS"

# If PlatformIO saw the Unity suites, it would go to its registry for Unity.
_STEPS_CONFIG = """
[platformio]
test_dir = no-tests
[env:{target}]
platform = symlink://harness/platform
"""

PIO = (sys.executable, "-m", "platformio")


def pio_environment() -> dict[str, str]:
    """PlatformIO's settings: nothing sent out, and nothing written outside the work folder."""
    return os.environ | {
        "PLATFORMIO_SETTING_ENABLE_TELEMETRY": "no",
        "PLATFORMIO_DISABLE_UPGRADE_CHECK": "true",
        "PLATFORMIO_CORE_DIR": str(WORK / "core"),
        "PLATFORMIO_WORKSPACE_DIR": str(WORK),
        "LATTICEBENCH_WORK": str(WORK),
    }


def _forget_other_platform() -> None:
    """A work folder that was copied with its tree still links to the original's platform."""
    marker = WORK / "core" / "project"
    if not marker.exists() or marker.read_bytes() != bytes(PROJECT):
        for link in WORK.glob("core/platforms/*.pio-link"):
            link.unlink()
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.write_bytes(bytes(PROJECT))


def run_steps(
    target: str, steps: Iterable[Step], on_step: Callable[[str], None] = lambda label: None
) -> str:
    """Run the steps that are out of date, going on past failures. Returns PlatformIO's output."""
    with FileLock(WORK / "build.lock"):
        _forget_other_platform()
        file = WORK / "steps.pickle"
        file.write_bytes(pickle.dumps(list(steps)))
        # A board needs no entry in platformio.ini to be built this way.
        config = WORK / "steps.ini"
        config.write_text(_STEPS_CONFIG.format(target=target))
        command = [*PIO, "run", "--disable-auto-clean", "--project-conf", str(config)]
        extra = {STEPS_VARIABLE: str(file), "SCONSFLAGS": "--keep-going"}
        lines = []
        with child(
            command,
            cwd=PROJECT,
            env=pio_environment() | extra,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            for line in process.stdout or ():
                lines.append(line.decode(errors="replace"))
                if lines[-1].startswith(("Compiling", "Linking", "Building")):
                    on_step(lines[-1].strip())
            process.wait()
    return "".join(lines)


def current_image(plan: Plan) -> Image | None:
    """The plan's image, if it is built and nothing has changed since."""
    path = plan.steps[-1].output
    image = Image.model_validate_json(path.read_bytes()) if path.exists() else None
    built = image and image.fingerprint == plan.fingerprint
    return image if built and all(step.output.exists() for step in plan.steps) else None


def _failure(plan: Plan, output: str) -> CellError:
    for step in plan.steps:
        if step.failure.exists():
            error: CellError = pickle.loads(step.failure.read_bytes())
            return error
    raise UsageError(f"PlatformIO could not build:\n{output[-3000:]}")


def build(
    recipes: Sequence[Recipe],
    options: BuildOptions,
    on_step: Callable[[str], None] = lambda label: None,
) -> list[Image | CellError]:
    """For each recipe, all of one target: its current image, or why there is none."""
    planner = planner_for(recipes[0].target, options)
    outcomes: dict[int, Image | CellError] = {}
    stale: dict[int, Plan] = {}
    for index, recipe in enumerate(recipes):
        try:
            plan = planner.plan(recipe)
        except CellError as error:
            outcomes[index] = error
            continue
        if image := current_image(plan):
            outcomes[index] = image
        else:
            stale[index] = plan
    if stale:
        steps = {step.output: step for plan in stale.values() for step in plan.steps}
        output = run_steps(planner.target.name, steps.values(), on_step)
        for index, plan in stale.items():
            outcomes[index] = current_image(plan) or _failure(plan, output)
    return [outcomes[index] for index in range(len(recipes))]


def build_one(recipe: Recipe, options: BuildOptions) -> Image:
    """One image, or its error raised."""
    (outcome,) = build([recipe], options)
    if isinstance(outcome, CellError):
        raise outcome
    return outcome
