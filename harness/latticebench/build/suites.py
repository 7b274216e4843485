"""A Unity suite as one more interface to a cell: the same objects, board and protocol.

Beside a built-in cell's own code goes ref's, with every name prefixed `twin_`.
"""

import os
import re
from dataclasses import replace
from pathlib import Path

from latticebench.build.tracking import digest
from latticebench.catalog.cells import built_in
from latticebench.catalog.recipe import Recipe
from latticebench.catalog.schemes import schemes
from latticebench.files import write_atomically
from latticebench.paths import FIRMWARE, IMPLS, WORK
from latticebench.toolbox.unity import unity_folder

RUNNER = FIRMWARE / "unity"


def suits(recipe: Recipe, suite: str) -> bool:
    """A suite with the folder of a family in its name, as in test_frodo_kernels, is for that family
    alone. External code has no family, and takes every suite of its project."""
    others = {scheme.folder.name for scheme in schemes().values()} - {recipe.scheme.folder.name}
    return recipe.external or others.isdisjoint(re.split("[_/]", suite))


def _twins(recipe: Recipe) -> list[Path]:
    wanted = recipe.cell._replace(implementation="ref")
    if recipe.external or not (ref := next((r for r in built_in() if r.cell == wanted), None)):
        return []
    text = "".join(path.read_text() for path in (IMPLS / "ref").rglob("*.[ch]"))
    names = sorted(set(re.findall(r"\b(?:lb|crypto)_\w+", text)))
    renaming = "".join(f"#define {name} twin_{name}\n" for name in names)
    # The backend's own macros could change ref's types.
    own = (macro.partition("=")[0] for macro in recipe.defines if macro not in ref.defines)
    renaming += "".join(f"#undef {name}\n" for name in own)
    paths = []
    # A driver is no kernel, and its arrays can be too large for an 8-bit compiler.
    for source in (s for s in ref.sources + ref.common if s.stem not in ("kem", "api")):
        paths.append(WORK / "twins" / f"twin_{source.stem}_{digest(source, renaming)}.c")
        content = os.fsencode(f'{renaming}#include "{source}"\n')
        if not paths[-1].exists() or paths[-1].read_bytes() != content:
            write_atomically(paths[-1], content)
    return paths


def with_suite(recipe: Recipe, suite: Path) -> Recipe:
    """The recipe of an image whose only operation, `unity`, runs the suite in a folder."""
    files = [RUNNER / "runner.c", *sorted(suite.glob("*.c")), *_twins(recipe)]
    return replace(
        recipe,
        implementation=f"{recipe.implementation}+{suite.name}",
        interfaces=tuple(str(path.with_suffix("")) for path in files),
        interface_include=(RUNNER, suite.parent, unity_folder()),
        operations=("unity",),
    )
