"""How someone else's code declares `randombytes`.

NIST's length is an `unsigned long long`. The Cortex-M4 and the AVR pass that in other registers
than pqm4's `size_t`, so the harness must define the one that the code calls.
"""

import os
import re
from pathlib import Path

from latticebench.catalog.recipe import sources_in
from latticebench.catalog.supplied import is_left_out

_INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"\n]+)"', re.MULTILINE)
_LENGTH = re.compile(r"\b(?:int|void)\s+randombytes\s*\([^,()]*,([^,()]*)\)")
_WIDE = re.compile(r"\blong\s+long\b|\buint64_t\b")


def _code(path: Path) -> str:
    """Without comments. A source that cannot be read is the compiler's to report."""
    try:
        text = path.read_text(errors="replace") if path.is_file() else ""
    except OSError:
        return ""
    return re.sub(r"/\*.*?\*/|//[^\n]*", " ", text, flags=re.DOTALL)


def randombytes_macros(folder: Path, include: Path) -> list[str]:
    """LB_WIDE_RANDOMBYTES, if a folder's sources and their headers declare it only as NIST does."""
    pending = [path for path in sources_in(folder) if not is_left_out(path)]
    seen, wide = set(), set()
    while pending:
        if (real := os.path.realpath(path := pending.pop())) in seen:
            continue
        seen.add(real)
        text = _code(path)
        wide |= {bool(_WIDE.search(length)) for length in _LENGTH.findall(text)}
        for name in _INCLUDE.findall(text):
            places = (each / name for each in (path.parent, include))
            if header := next(filter(os.path.isfile, places), None):
                pending.append(header)
            elif name == "randombytes.h":  # ours
                wide.add(False)
    return ["LB_WIDE_RANDOMBYTES"] if wide == {True} else []
