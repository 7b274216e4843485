"""Bringing images up to date."""

import pickle
from collections.abc import Callable, Sequence

from latticebench.build.image import Image
from latticebench.build.options import BuildOptions
from latticebench.build.plan import Plan
from latticebench.build.planners import planner_for
from latticebench.build.platformio import BUILD, run_steps
from latticebench.catalog.recipe import Recipe
from latticebench.errors import CellError, UsageError


def current_image(plan: Plan) -> Image | None:
    """The plan's image, if it is built and nothing has changed since."""
    path = plan.steps[-1].output
    image = Image.load(path.parent) if path.exists() else None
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
    target = recipes[0].target
    planner = planner_for(target, options, BUILD / target.name)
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
        output = run_steps(target.name, steps.values(), on_step)
        for index, plan in stale.items():
            outcomes[index] = current_image(plan) or _failure(plan, output)
    return [outcomes[index] for index in range(len(recipes))]


def build_one(recipe: Recipe, options: BuildOptions) -> Image:
    """One image, or its error raised."""
    (outcome,) = build([recipe], options)
    if isinstance(outcome, CellError):
        raise outcome
    return outcome
