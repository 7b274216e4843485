"""Measures the working tree into OUT/new and, on the same machine, its merge base into OUT/base.

Failed cells are results, for the gate to judge. OUT/SIDE.cells lists the cells that are due.
"""

import argparse
import os
import shlex
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from latticebench.console import exit_with, say
from latticebench.errors import UsageError
from latticebench.git import git
from latticebench.paths import PROJECT, WORK
from sides import BASE, NEW, listing
from workflow import export_tree, merge_base


def _bench(tree: Path, external: bool, *words: str, output: Path | None = None) -> None:
    """Our own base is measured by its own harness; another project's, by this one. Both sides
    share one work folder, so an image that has not changed is measured once."""
    command = [str((PROJECT if external else tree) / "bench"), *words]
    environment = os.environ | {"LATTICEBENCH_WORK": str(WORK), "PYTHONPATH": ""}
    done = subprocess.run(
        command, cwd=tree, env=environment, stdout=subprocess.PIPE if output else None
    )
    if done.returncode not in ((0,) if output else (0, 1)):
        raise UsageError(f"`{shlex.join(command)}` ended with status {done.returncode}")
    if output:
        output.write_bytes(done.stdout)


def _measure(tree: Path, side: str, folder: Path | None, options: argparse.Namespace) -> None:
    selection = [f"--target={name}" for name in options.target.replace(",", " ").split()]
    selection += [f"--external={tree / folder}"] if folder else []
    try:
        more = shlex.split(options.run)
    except ValueError as error:
        raise UsageError(f"cannot read the options '{options.run}': {error}") from error
    _bench(tree, bool(folder), "list", "--json", *selection, output=listing(options.out, side))
    run = ["run", *(selection or ["--all"]), *more, f"--out={options.out / side}"]
    _bench(tree, bool(folder), *run)


def _inside(repository: Path, folder: str) -> Path:
    path = Path(os.path.abspath(folder))  # noqa: PTH100 - a link keeps its own name
    if not path.is_relative_to(repository):
        raise UsageError(f"{folder} is outside the repository {repository}")
    return path.relative_to(repository)


def _clear(out: Path) -> None:
    """An earlier run's results must not pass for this one's. Other files stay."""
    out.mkdir(parents=True, exist_ok=True)
    for side in (BASE, NEW):
        if (out / side).exists():
            if not listing(out, side).exists():
                raise UsageError(f"{out / side} is not from an earlier run: choose another --out")
            shutil.rmtree(out / side)
        listing(out, side).unlink(missing_ok=True)


def main() -> int:
    """Run it in the repository to be measured."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=lambda text: Path(text).absolute(), required=True)
    parser.add_argument("--base", default="", help="the branch or commit that this would join")
    parser.add_argument("--folder", help="another project's implementation, or a tree of them")
    parser.add_argument("--target", default="", help="targets, separated by blanks")
    parser.add_argument("--run", default="", help="more options for `run`, as in --run=--leaks")
    options = parser.parse_args()
    if options.folder == "":
        raise UsageError("name the implementation's folder")

    repository = Path(git("rev-parse", "--show-toplevel"))
    folder = _inside(repository, options.folder) if options.folder else None
    base = merge_base(options.base)
    _clear(options.out)
    _measure(repository, NEW, folder, options)
    if base:
        with TemporaryDirectory() as scratch:
            # A folder and its parent name the cell, even if they are the repository and its parent.
            tree = Path(scratch, repository.parent.name, repository.name)
            export_tree(repository, base, tree)
            if (tree / (folder or "bench")).exists():
                say(f"Measuring the merge base, {base}")
                _measure(tree, BASE, folder, options)
            else:
                listing(options.out, BASE).write_text("[]")
    return 0


if __name__ == "__main__":
    exit_with(main)
