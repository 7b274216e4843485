"""SCons decides what to build, and with which commands. Whether an output is current, though, is
judged as in every other build: SCons's own scanner guesses at includes, it trusts dates, and its
signature of a command leaves out the folders."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from latticebench.build.tools import run_tool
from latticebench.build.tracking import Step, make
from latticebench.errors import CellError, UsageError

# The step for a command's words and its output.
StepFor = Callable[[list[str], Path], Step]

_TRACKED = (".o", ".elf")


def reported(work: Callable[[], object]) -> int:
    """An action's status: 1 if `work` returns False, or fails, which is said in a plain message."""
    try:
        return 1 if work() is False else 0
    except (CellError, UsageError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr, flush=True)
        return 1


def _show(line: str) -> None:
    """In one write, since several threads build."""
    print(f"{line}\n", end="", flush=True)


def _words(shell: str, arguments: Sequence[str]) -> list[str]:
    """The shell itself undoes the quoting that SCons made for it."""
    return run_tool([shell, "-c", f"printf '%s\\0' {' '.join(arguments)}"]).split("\0")[:-1]


def track(env: Any, step_for: StepFor) -> None:
    """For an environment, and those that are later cloned from it. Its commands for objects and
    programs must start as `PROGRAM -o OUTPUT`."""
    stock_spawn = env["SPAWN"]
    # Outputs that may depend on a file which their tool did not name.
    unsure: list[Path] = []

    def decide(dependency: Any, target: Any, earlier: Any, repository: Any = None) -> bool:
        if not target.get_abspath().endswith(_TRACKED):
            return bool(dependency.get_csig() != getattr(earlier, "csig", None))
        # SCons is to hand over the command in any case, and to leave the old output alone.
        target.set_precious()
        return True

    def announce(line: str, targets: Any, sources: Any, env: Any) -> None:
        """A tracked step announces itself, if it runs."""
        if not (line.startswith(("Compiling", "Linking")) and line.endswith(_TRACKED)):
            _show(line)

    def run(shell: str, arguments: list[str]) -> None:
        program, _, output, *rest = _words(shell, arguments)
        step = step_for([program, *rest], Path(output).absolute())
        linking = step.output.suffix == ".elf"
        line = f"{'Linking' if linking else 'Compiling'} {output}"
        if not make(step, lambda _: _show(line), again=linking and bool(unsure)).complete:
            unsure.append(step.output)

    def spawn(shell: str, escape: Any, program: str, arguments: list[str], variables: Any) -> int:
        if arguments[1:2] == ["-o"] and arguments[2].rstrip('"').endswith(_TRACKED):
            return reported(lambda: run(shell, arguments))
        return int(stock_spawn(shell, escape, program, arguments, variables))

    env.Replace(SPAWN=spawn, PRINT_CMD_LINE_FUNC=announce)
    env.Decider(decide)
