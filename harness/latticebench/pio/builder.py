"""Gives SCons the build steps, and PlatformIO its targets."""

import os
import pickle
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from latticebench.build.steps import STEPS_VARIABLE, Step
from latticebench.errors import CellError, UsageError


def as_action(env: Any, label: str, work: Callable[[], object]) -> Any:
    """An SCons action that fails with a plain message, or when `work` returns False."""

    def action(target: Any, source: Any, env: Any) -> int:
        try:
            return int(work() is False)
        except (CellError, UsageError) as error:
            print(f"Error: {error}", file=sys.stderr, flush=True)
            return 1

    return env.Action(action, strfunction=lambda *_: label)


def _run(step: Step) -> None:
    step.failure.unlink(missing_ok=True)
    try:
        step.action()
    except CellError as error:
        step.failure.write_bytes(pickle.dumps(error))
        raise


def add_steps(env: Any, steps: Iterable[Step]) -> list[Any]:
    """The SCons nodes of the steps' outputs. `fs.File` takes a name as it is, `$` and all."""
    nodes = []
    for step in {step.output: step for step in steps}.values():
        node = env.fs.File(str(step.output))
        inputs = [env.fs.File(str(path)) for path in step.inputs]
        action = as_action(env, step.label, lambda step=step: _run(step))  # type: ignore[misc]
        # The step's own signature decides; SCons would hash the Python closure.
        action.get_presig = lambda *_: b""
        env.Command(node, env.Value(step.signature), action)
        env.Depends(node, inputs)
        # Another process may be using the old file, so SCons must not remove it first.
        env.Precious(node)
        nodes.append(node)
    return nodes


def configure(env: Any) -> None:
    """Build the harness's list of steps or, for a plain `pio`, the cell of platformio.ini."""
    if STEPS_VARIABLE in os.environ:
        env.Default(add_steps(env, pickle.loads(Path(os.environ[STEPS_VARIABLE]).read_bytes())))
        return
    from latticebench.pio.project import add_targets

    try:
        add_targets(env)
    except (CellError, UsageError) as error:
        print(f"Error: {error}", file=sys.stderr)
        env.Exit(1)
