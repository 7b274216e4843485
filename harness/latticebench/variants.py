"""The names of variants: cells that are built or run in another way than the default."""

import hashlib
import re
from collections.abc import Iterable, Sequence

DEFAULT_LEVEL = "3"
_LONGEST_FLAGS = 32


def tag(words: Iterable[str]) -> str:
    """A few digits that stand for words which do not fit into a name."""
    return hashlib.sha256(ascii(list(words)).encode()).hexdigest()[:6]


def _flags(flags: Sequence[str]) -> str:
    spelt = "".join(f"+{flag[1:]}" for flag in flags)
    plain = all(re.fullmatch(r"-[\w=.-]+", flag, re.ASCII) for flag in flags)
    return spelt if plain and len(spelt) <= _LONGEST_FLAGS else f"+flags-{tag(flags)}"


def variant_name(
    compiler: str | None = None,
    level: str = DEFAULT_LEVEL,
    flags: Sequence[str] = (),
    clock_hz: int | None = None,
    others: Iterable[str | None] = (),
) -> str:
    """Such as `clang-Os`, `O3+flto` or `168MHz-board`, from what differs from the default."""
    parts = [compiler]
    if flags or level != DEFAULT_LEVEL:
        parts.append(f"O{level}{_flags(flags)}")
    if clock_hz:
        parts.append(f"{clock_hz / 10**6:g}MHz")
    return "-".join(filter(None, [*parts, *others]))
