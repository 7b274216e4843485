"""Gives straight-line code its registers, spilling to the floating-point ones by Belady's rule."""

from collections import defaultdict
from dataclasses import dataclass
from random import Random

SPILLS = [f"s{number}" for number in range(15, 4, -1)]
# For some values, the registers that they get if one of them is free.
Preferred = dict[str, list[str]]


@dataclass
class Step:
    """Instructions that stay together. `text` names its results {0}, {1} ..., then its operands."""

    text: str
    results: list[str]
    operands: list[str]


def attempt(
    steps: list[Step], fixed: dict[str, str], registers: list[str], preferred: Preferred
) -> tuple[list[str], bool]:
    """The instructions, and whether the last step found its operands where `fixed` wants them."""
    uses = defaultdict(list)
    for time, step in reversed(list(enumerate(steps))):
        for value in step.operands:
            uses[value].append(time)
    born = {value: time for time, step in enumerate(steps) for value in step.results}
    held = {value: register for value, register in fixed.items() if value not in born}
    wanted_at = {register: born[value] for value, register in fixed.items() if value in born}
    spilled: dict[str, str] = {}
    places: dict[str, str] = {}
    lines: list[str] = []

    def claim(value: str, keep: list[str]) -> None:
        if len(held) == len(registers):
            victim = max((v for v in held if v not in keep), key=lambda v: uses[v][-1])
            if victim not in spilled:
                spilled[victim] = next(s for s in SPILLS if s not in spilled.values())
                lines.append(f"vmov {spilled[victim]}, {held[victim]}")
            del held[victim]
        held[value] = min(
            (r for r in registers if r not in held.values()),
            key=lambda r: (
                r != fixed.get(value),
                wanted_at.get(r, len(steps)) < uses[value][0],
                r not in preferred.get(value, ()),
            ),
        )

    for step in steps:
        for value in step.operands:
            if value not in held:
                claim(value, step.operands)
                lines.append(f"vmov {held[value]}, {spilled[value]}")
        places = {value: held[value] for value in step.operands}
        # A lone instruction reads before it writes, so it may overwrite an operand.
        early = step.results if "\n" in step.text else []
        for value in early:
            claim(value, step.operands + early)
        for value in step.operands:
            uses[value].pop()
            if not uses[value]:
                del held[value]
                spilled.pop(value, None)
        for value in step.results[len(early) :]:
            claim(value, [])
        lines += step.text.format(*map(held.get, step.results), *places.values()).splitlines()
    return lines, places.items() <= fixed.items()


def allocate(
    steps: list[Step],
    fixed: dict[str, str],
    registers: list[str],
    preferred: Preferred | None = None,
) -> str:
    """The code. `fixed` has the registers of its inputs, and of the last step's operands."""
    random = Random(0)
    for _ in range(10_000):
        shuffled = sorted(registers, key=lambda _: random.random())
        lines, arrived = attempt(steps, fixed, shuffled, preferred or {})
        if arrived:
            return "\n    ".join(lines)
    raise ValueError("no order of the registers leaves the results where they are wanted")
