"""Cells, and choosing among names as a user types them."""

import difflib
import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from latticebench.errors import UsageError

# A function or source file whose name has one of these is hashing: symmetric cryptography.
HASHING = re.compile(r"keccak|sponge|shake|fips202|sha_?\d|aes|trivium|sp800", re.IGNORECASE)


class Cell(NamedTuple):
    """One target, scheme and implementation."""

    target: str
    scheme: str
    implementation: str

    def __str__(self) -> str:
        return " ".join(self)


def matches(name: str, patterns: Iterable[str]) -> bool:
    """Whether a pattern is the name, or a glob that covers it, in any letter case."""
    name = name.casefold()
    return any(name == p.casefold() or fnmatchcase(name, p.casefold()) for p in patterns)


def choose(kind: str, patterns: Sequence[str], names: Iterable[str]) -> set[str]:
    """The names that the patterns match; all of them if there are no patterns."""
    known = set(names)
    for pattern in patterns:
        if not any(matches(name, [pattern]) for name in known):
            folded = {name.casefold(): name for name in sorted(known)}
            near = difflib.get_close_matches(pattern.casefold(), folded, n=3, cutoff=0.3)
            hint = "did you mean " + " or ".join(folded[name] for name in near) + "?"
            hint = hint if near else "there are: " + (", ".join(folded.values()) or "none")
            raise UsageError(f"no {kind} matches '{pattern}'; {hint}")
    return {name for name in known if not patterns or matches(name, patterns)}


class Selection(NamedTuple):
    """The patterns of `--target`, `--scheme` and `--impl`."""

    targets: Sequence[str] = ()
    schemes: Sequence[str] = ()
    implementations: Sequence[str] = ()

    def pick(self, cells: Iterable[Cell]) -> list[Cell]:
        """The cells chosen, in their given order. Choosing none is an error."""
        cells = list(cells)
        allowed = [
            choose(kind, patterns, (cell[i] for cell in cells))
            for i, (kind, patterns) in enumerate(zip(Cell._fields, self, strict=True))
        ]
        chosen = [c for c in cells if all(n in ok for n, ok in zip(c, allowed, strict=True))]
        if not chosen:
            asked = " with ".join(" or ".join(patterns) for patterns in self if patterns)
            raise UsageError(f"no cell combines {asked}; `list` shows the cells")
        return chosen
