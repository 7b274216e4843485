"""A Unity suite as one more interface to a cell: the same objects, board and protocol.

Beside the cell's own code goes ref's, with every name prefixed `twin_`.
"""

import re
from dataclasses import replace
from pathlib import Path

from latticebench.build.steps import digest
from latticebench.catalog.cells import built_in
from latticebench.catalog.recipe import Recipe
from latticebench.catalog.schemes import SCHEMES
from latticebench.files import write_atomically
from latticebench.paths import IMPLS, PROJECT, WORK
from latticebench.toolbox.unity import unity_folder

SUITES = PROJECT / "test" / "unity"


def suites_for(recipe: Recipe) -> list[str]:
    """A suite whose name has a family of schemes is for that family; the others are for all."""
    others = {scheme.family for scheme in SCHEMES.values()} - {recipe.scheme.family}
    names = sorted(path.name for path in SUITES.glob("test_*/"))
    return [name for name in names if others.isdisjoint(name.split("_"))]


def _twins(recipe: Recipe) -> list[Path]:
    ref = next(r for r in built_in() if r.cell == recipe.cell._replace(implementation="ref"))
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
        if not paths[-1].exists():
            write_atomically(paths[-1], f'{renaming}#include "{source}"\n')
    return paths


def with_suite(recipe: Recipe, suite: Path) -> Recipe:
    """The recipe of an image whose only operation, `unity`, runs the suite in a folder."""
    files = [SUITES / "runner.c", *sorted(suite.glob("*.c")), *_twins(recipe)]
    return replace(
        recipe,
        implementation=f"{recipe.implementation}+{suite.name}",
        interfaces=tuple(str(path.with_suffix("")) for path in files),
        interface_include=(SUITES, unity_folder()),
        operations=("unity",),
    )
