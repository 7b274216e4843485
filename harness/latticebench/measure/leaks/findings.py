"""From a site of a trace to a finding that names its place in the sources."""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from latticebench.build.image import Image
from latticebench.build.tools import run_tool
from latticebench.catalog.recipe import Recipe
from latticebench.measure.leaks.traces import Site
from latticebench.names import printable
from latticebench.paths import PROJECT
from latticebench.results.schema import Finding

# Few enough for any command line.
_ADDRESSES_AT_A_TIME = 2000


class _Frame(NamedTuple):
    function: str
    line: str | None


def _line(recipe: Recipe, text: str) -> str | None:
    """FILE:LINE without any folder of this computer."""
    if not (found := re.match(r"(.+):([1-9]\d*)", text)):
        return None
    path = Path(found[1])
    root = next((r for r in (recipe.folder, PROJECT) if r and path.is_relative_to(r)), None)
    return printable(f"{path.relative_to(root or path.parent)}:{found[2]}")


def _frames(recipe: Recipe, image: Image, addresses: list[int]) -> dict[int, list[_Frame]]:
    """For each address: its function, then each into which that is inlined."""
    tool = recipe.target.core.program("addr2line")
    frames: dict[int, list[_Frame]] = defaultdict(list)
    for start in range(0, len(addresses), _ADDRESSES_AT_A_TIME):
        some = map(hex, addresses[start : start + _ADDRESSES_AT_A_TIME])
        command = [tool, "--addresses", "--functions", "--inlines", f"--exe={image.elf}", *some]
        lines = iter(run_tool(command).splitlines())
        for text in lines:
            if text.startswith("0x"):
                address = int(text, 16)
            else:
                frames[address].append(_Frame(text, _line(recipe, next(lines))))
    return frames


def findings(
    recipe: Recipe, image: Image, operation: str, sites: Collection[Site]
) -> list[Finding]:
    """One for each kind, source line and chain of callers, however often the line was unrolled."""
    frames = _frames(recipe, image, sorted({site.pc for site in sites}))
    found: dict[object, Finding] = {}
    for site in sites:
        inner, *outer = frames[site.pc]
        inlined = [frame.function for frame in (inner, *outer)][:-1]
        *callers, function = (*site.chain, *reversed(inlined))
        found[site.kind, function, inner.line, *callers] = Finding(
            kind=site.kind,
            operation=operation,
            function=function,
            callers=callers,
            line=inner.line,
            affects_timing=site.kind != "address" or recipe.target.core.has_cache,
        )
    return list(found.values())
