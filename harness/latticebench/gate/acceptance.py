"""Regressions that are meant."""

import shlex
from fractions import Fraction
from typing import NamedTuple, Self

from latticebench.errors import UsageError
from latticebench.gate.changes import Change
from latticebench.gate.limits import is_worse, percentage
from latticebench.names import matches

# Accepting a slower cell must not hide that it also went wrong.
_ONLY_BY_NAME = ("fails", "leaks", "conditions")


class Acceptance(NamedTuple):
    """Words that a change must all have among its names, and the most that it may worsen."""

    text: str
    words: list[str]
    ceiling: Fraction | None

    @classmethod
    def parse(cls, text: str) -> Self:
        """From such as `m4-fast encaps cycles 3%`."""
        try:
            words = shlex.split(text)
        except ValueError as error:
            raise UsageError(f"cannot read the acceptance '{text}': {error}") from error
        if not words:
            raise UsageError("an acceptance needs words, such as 'm4-fast encaps cycles'")
        ceilings = [percent for percent in map(percentage, words) if percent is not None]
        names = [word for word in words if percentage(word) is None]
        return cls(text, names, min(ceilings, default=None))

    def covers(self, change: Change) -> bool:
        """Whether this accepts the change."""
        if not change.is_regression:
            return False
        if change.kind in _ONLY_BY_NAME and change.kind not in map(str.casefold, self.words):
            return False
        moved = change.movement
        if self.ceiling is not None and (
            not moved or is_worse(change.metric, moved.old, moved.new, self.ceiling)
        ):
            return False
        metrics = change.metric, change.metric.removesuffix("_bytes")
        names = [change.kind, *change.cell, change.operation, *metrics]
        return all(any(matches(name, [word]) for name in names) for word in self.words)
