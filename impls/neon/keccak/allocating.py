"""Gives straight-line code its registers, and spaces out instructions that depend on each other."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Step(NamedTuple):
    """An instruction. `text` refers to `values` by position; only the first is written."""

    text: str
    values: tuple[str, ...]

    def __str__(self) -> str:
        return self.text.format(*self.values)


def step(text: str, *values: str) -> Step:
    return Step(text, values)


def allocate(
    code: Sequence[Step], fixed: Mapping[str, str], registers: Sequence[str]
) -> list[Step] | None:
    """Replace values by registers, or give None if they do not fit.

    A value that is read before it is written is an input. One named `out...` is an output.
    """
    start: dict[str, int] = {}
    end: dict[str, int] = {}
    for time, (_, values) in enumerate(code):
        for value in values[1:]:
            start.setdefault(value, -1)
        start.setdefault(values[0], time)
        end |= {value: len(code) if value.startswith("out") else time for value in values}

    chosen = dict(fixed)
    for value in sorted(start.keys() - fixed.keys(), key=lambda v: (-end[v], v)):
        taken = {r for v, r in chosen.items() if start[v] < end[value] and start[value] < end[v]}
        free = [register for register in registers if register not in taken]
        if not free:
            return None
        chosen[value] = free[0]
    return [Step(text, tuple(chosen[value] for value in values)) for text, values in code]


def space_out(code: Sequence[Step], distance: int = 3) -> list[Step]:
    """Where an instruction needs one of the last few results, bring another forward if any can."""

    def passes(late: Step, early: Step) -> bool:
        return late.values[0] not in early.values and early.values[0] not in late.values

    def wait(candidate: Step) -> int:
        recent = enumerate(reversed(done[-distance:]))
        return max([distance - i for i, s in recent if s.values[0] in candidate.values[1:]] + [0])

    waiting = list(code)
    done: list[Step] = []
    while waiting:
        ready = [s for i, s in enumerate(waiting) if all(passes(s, e) for e in waiting[:i])]
        done.append(min(ready, key=wait))
        waiting.remove(done[-1])
    return done
