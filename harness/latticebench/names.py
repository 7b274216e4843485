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


def unsalted_name(scheme: str) -> str | None:
    """Our name for what pqm4 and PQClean call frodokem640aes."""
    match = re.fullmatch(r"frodokem(640|976|1344)(aes|shake)", scheme.casefold())
    return f"eFrodoKEM-{match[1]}-{match[2].upper()}" if match else None


def nearest(name: str, known: Iterable[str]) -> list[str]:
    """The known names that someone who typed this one may have meant."""
    folded = {each.casefold(): each for each in sorted(known)}
    if (unsalted := unsalted_name(name)) and unsalted.casefold() in folded:
        return [unsalted]
    return [folded[n] for n in difflib.get_close_matches(name.casefold(), folded, n=3, cutoff=0.5)]


def choose(kind: str, patterns: Sequence[str], names: Iterable[str]) -> set[str]:
    """The names that the patterns match; all of them if there are no patterns."""
    known = set(names)
    for pattern in patterns:
        if not any(matches(name, [pattern]) for name in known):
            near = nearest(pattern, known)
            hint = f"did you mean {' or '.join(near)}?"
            hint = hint if near else f"there are: {', '.join(sorted(known)) or 'none'}"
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
